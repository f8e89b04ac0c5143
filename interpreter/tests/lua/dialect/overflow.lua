-- Runaway recursion ends in an error, and leaves the state usable.
local show = ...

local object = setmetatable({}, {})
local metatable = getmetatable(object)
function metatable.__index(_, key) return object[key] + 1 end
function metatable.__concat() return object .. "x" .. "y" end
function metatable.__call(_, ...) return 1 + object(...) end

local function plain() return 1 + plain() end
local function variadic(...) return 1 + variadic(...) end
local function protected() error(select(2, pcall(protected)), 0) end

for _, body in ipairs({
  plain, protected, object, function() return object.key end, function() return object .. "" end,
  function() return variadic(unpack({}, 1, 100)) end,
}) do
  -- Whether the message has a position depends on the exact slot at which the stack ends.
  show(select(2, pcall(body)):match("stack overflow$"))
  show(select(2, coroutine.resume(coroutine.create(function() return body() end))):match("stack overflow$"))
end
show(coroutine.wrap(pcall)(plain))
show(coroutine.wrap(xpcall)(plain, debug.traceback))
show(coroutine.wrap(xpcall)(plain, plain))
show(pcall(string.rep, "x", 2 ^ 31 - 1, "y"))
