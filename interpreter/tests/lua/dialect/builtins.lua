-- Each function that the interpreter has its own code for, with every mix of awkward arguments.
local show = ...
local bit = require("bit")

local nan, none = 0 / 0, {}
local VALUES = {
  0, -1 / math.huge, 1, -1, 2, 2.5, -2.5, 3.5, 33, 255, 256, 2 ^ 31, -2 ^ 31 - 1, 2 ^ 32 + 5, 2 ^ 53, 1e300,
  1 / 0, -1 / 0, nan, "3", "0x10", "", "#", "Hello, World", true, false, none, 5LL, -1ULL,
}

local function fresh(value)
  if rawequal(value, none) then return nil end
  return value
end

local function sweep(name, body)
  show(name, pcall(body))
  for _, first in ipairs(VALUES) do
    show(name, first, pcall(body, fresh(first)))
    for _, second in ipairs(VALUES) do
      -- A call in tail position, a plain one and one from `pcall` each take another path.
      show(name, first, second, pcall(body, fresh(first), fresh(second)))
      show(pcall(function() return body(fresh(first), fresh(second)) end))
      show(pcall(function()
        local a, b = body(fresh(first), (fresh(second)))
        return a, b
      end))
    end
  end
end

local function sweepAll(library, names)
  for name in names:gmatch("%S+") do sweep(name, library[name]) end
end

sweepAll(_G, "assert type select tonumber tostring rawequal getmetatable pairs ipairs next pcall xpcall")
sweepAll(math, "abs floor ceil sqrt min max fmod modf frexp ldexp deg")
sweepAll(bit, "tobit bnot bswap lshift rshift arshift rol ror band bor bxor tohex")
sweepAll(string, "byte char sub len lower upper reverse")

-- The C libraries differ in the last digit.
for name in ("log log10 exp sin cos tan asin acos atan atan2 sinh cosh tanh pow"):gmatch("%S+") do
  sweep(name, function(...) return ("%.12g"):format(math[name](...)) end)
end

sweep("sub of text", function(first, last) return (("Hello, World"):sub(first, last)) end)
sweep("byte of text", function(first, last) return ("Hello"):byte(first, last) end)
sweep("format", function(first, second) return ("%d %x"):format(first, second) end)
sweep("min of three", function(first, second) return (math.min(1, first, second)), (math.max(first, 1, second)) end)
sweep("select of three", function(first) return { select(first, "a", "b", "c") }, select(first, "a", "b", "c") end)
sweep("rawget", function(key, other) return (rawget({ 1, 2, [2.5] = 3, [true] = 4, ["#"] = 5, [0] = other }, key)) end)
sweep("next of a list", function(key) return next({ 1, 2, nil, 4 }, key) end)
sweep("iterator", function(index) return ipairs({})({ [0] = 0, 1, 2, [34] = 3 }, index) end)
sweep("insert", function(value, other)
  local list = { 1, 2, nil, nil }
  table.insert(list, value)
  table.insert(list, other)
  return #list, table.remove(list), unpack(list, 1, 5)
end)
sweep("setmetatable", function(shown, other)
  local object = setmetatable({}, { __metatable = shown })
  return getmetatable(object), pcall(setmetatable, object, other)
end)

math.randomseed(42)
show(math.random(), math.random(10), math.random(-5, 5), ("%.0f %.1f"):format(2.5, 0.25))
