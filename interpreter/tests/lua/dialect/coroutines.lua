-- Yields across everything that allows them, and the errors of what does not.
local show, try = ...
local yield = coroutine.yield

local function drain(body)
  local thread = coroutine.create(body)
  for round = 1, 20 do
    show(round, coroutine.resume(thread, round, "extra"))
    show(coroutine.status(thread), debug.traceback(thread))
    if coroutine.status(thread) == "dead" then break end
  end
  show(coroutine.resume(thread))
end

local metatable = {}
for name in ("add unm concat eq lt le index newindex call"):gmatch("%S+") do metatable["__" .. name] = yield end
local a, b = setmetatable({}, metatable), setmetatable({}, metatable)

drain(function() return a + 1, -a, "x" .. a .. b .. "y", a == b, a < b, a >= b, a.key, a(1) end)
drain(function() a.key = 1 end)
drain(function(...) return pcall(function(...) error(yield(...)) end, ...) end)
drain(function() return xpcall(yield, print, 1), xpcall(error, yield) end)
drain(function() for key in yield do if key > 3 then return key end end end)
drain(function() return pcall(table.sort, { 1, 2 }, yield) end)
drain(function() return tostring(setmetatable({}, { __tostring = yield })) end)
drain(function() return yield().x.y end)
drain(yield)
drain(error)
drain(pcall)
drain(function() return coroutine.resume(coroutine.running()) end)
drain(function()
  local outer = coroutine.running()
  return coroutine.wrap(function() return coroutine.status(outer), coroutine.resume(outer) end)()
end)
drain(function() return coroutine.wrap(function() error({}) end)() end)
drain(function() coroutine.wrap(function() coroutine.wrap(error)("inner") end)() end)
drain(function() table.sort({ 1, 2 }, function() show(coroutine.wrap(yield)("inside C")) end) end)

try(function() return (coroutine.resume(1)) end)
try(function() return coroutine.running(), select("#", coroutine.wrap(yield)(unpack({}, 1, 7000))) end)
try(function()
  local thread = coroutine.wrap(function() return select("#", yield(unpack({}, 1, 6000))) end)
  return select("#", coroutine.wrap(thread)()), thread(unpack({}, 1, 7000))
end)
try(function()
  local function walk(depth)
    return coroutine.wrap(function()
      yield(depth)
      if depth > 0 then for value in walk(depth - 1) do yield(value) end end
    end)
  end
  local sum = 0
  for value in walk(150) do sum = sum + value end
  return sum
end)
