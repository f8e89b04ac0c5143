-- Varargs, tail calls, protected calls, tracebacks, modules and bytecode.
local show, try = ...

local function count(...) return select("#", ...), ... end
local function two(a, b, ...) return b, a, ... end
local function many(n) return unpack({}, 1, n) end

for n = 0, 5 do
  try(count, many(n))
  try(two, unpack({ 1, 2, 3, 4, 5 }, 1, n))
  try(function(...) return count(0, two(...)), #{ ... }, (...) end, unpack({ 1, 2, 3, 4, 5 }, 1, n))
end
try(function() return (count(count(two(many(5000))))) end)
try(coroutine.wrap(function(...) return (count(..., count(...))) end), many(3000))

local function countDown(n, ...)
  if n == 0 then return debug.traceback("bottom") end
  return countDown(n - 1, ...)
end
try(countDown, 100000, 1, 2)

-- A metamethod may end in a call of a built-in function, which gives no result, one or many, or fails.
for _, builtin in ipairs({ table.insert, getmetatable, assert, pairs, math.floor, function() end }) do
  for _, method in ipairs({ function(a, b) return builtin(a, b) end, function(...) return builtin(...) end }) do
    local value = setmetatable({}, { __add = method, __index = method, __concat = method, __lt = method })
    try(function() return type(value + 1), type(value.field), type(1 .. value .. 2), value < value end)
  end
end

local callable = setmetatable({}, { __call = function(_, ...) return count(...) end })
try(callable, 1, 2)
try(function() return callable(1) end)
try(pcall, pcall, pcall, error, "deep")
try(pcall, nil)
try(xpcall, callable, print, 1, 2, 3)
try(xpcall, nil, debug.traceback)
try(xpcall, error, error)
try(xpcall, error, count, callable)
for level = 0, 3 do
  try(function() error("level", level) end)
  try(function() return error("level", level) end)
end
try(function() return ("x"):rep({}) end)
try(function() local _ = math.floor({}) end)
try(function() return tostring(setmetatable({}, { __tostring = callable })) end)
try(function() return tostring(setmetatable({}, { __tostring = 1 })) end)

local failing = setmetatable({}, { __index = function(_, key) return key.x.y end, __concat = math.floor })
for _, body in ipairs({
  function() return failing.key end,
  function() return "a" .. failing end,
  function() table.sort({ 1, 2, 3 }, function(a) return failing[a] end) end,
  function(...) return (("x"):gsub(".", failing)), ... end,
  function() for _ in function() return failing.key end do show("unreached") end end,
  function() table.foreachi({ 1 }, function() error("each") end) end,
  function() require("no.such.module") end,
}) do
  show((select(2, xpcall(body, debug.traceback)):gsub("\n\tno file[^\n]*", "")))
end

package.preload.plain = function(...) return { ..., debug.traceback(), debug.getinfo(2, "S").what } end
package.preload.silent = function() end
package.preload.failing = function() error("in module", 2) end
package.preload.circular = function() return require("circular") end
package.preload.catching = function() return select(2, pcall(require, "failing")) end
package.preload.yielding = function() return coroutine.isyieldable(), coroutine.yield() end
package.preload.resuming = function() return coroutine.wrap(function() coroutine.yield(5) end)() end
try(function() return unpack(require("plain")) end)
for _, name in ipairs({ "silent", "failing", "failing", "circular", "catching", "yielding", "resuming" }) do
  try(coroutine.wrap(function() return require(name), coroutine.isyieldable() end))
end
try(function() return dofile("describe.lua")(1), debug.getinfo(require).what, debug.getinfo(dofile).what end)
try(function() return (select(2, pcall(dofile, "missing.lua")):match("cannot open")) end)

try(function(...)
  local inner = ...
  return debug.getlocal(1, 1), debug.getlocal(1, -1), debug.setlocal(1, 1, "changed"), inner
end, "given")

local function dumped(x) return x * 2.5 + 1LL, "text", { 1 } end
try(loadstring(string.dump(dumped)), 2)
show(string.dump(dumped, "sd"):byte(1, -1))
