-- Every operator on every mix of types, as variables and as constants, and the loops.
local show, try = ...

local function traced(label)
  local metatable = {}
  for name in ("add sub mul div mod pow unm len concat eq lt le index newindex call"):gmatch("%S+") do
    metatable["__" .. name] = function(...)
      show(label, name, debug.getinfo(1, "n").name, ...)
      return name ~= "le" and name, "more"
    end
  end
  return metatable
end

local shared, proxy = traced("shared"), newproxy(true)
for name, method in pairs(shared) do getmetatable(proxy)[name] = method end
local onlyLess = { __lt = shared.__lt }
local VALUES = {
  0, -1 / math.huge, 7, -2.5, 1 / 0, 0 / 0, "7", "x", true, false, type, {}, 3LL, 2ULL, proxy, newproxy(proxy),
  setmetatable({}, shared), setmetatable({}, shared), setmetatable({}, traced("other")),
  setmetatable({}, onlyLess), setmetatable({}, onlyLess),
  setmetatable({}, { __add = setmetatable({}, shared), __concat = 5, __index = "text", __call = {} }),
}

local function sweep(source)
  local body, problem = loadstring("local a, b = ... " .. source)
  show(source, problem)
  for first = 0, body and #VALUES or -1 do
    for second = 0, source:find("%f[%w]b%f[%W]") and #VALUES or 0 do
      show(first, second, pcall(body, VALUES[first], VALUES[second]))
    end
  end
end

for operator in ("+ - * / % ^ .. == ~= < <= > >= and or & | ~ << >> ~>>"):gmatch("%S+") do
  for _, form in ipairs({ "a ? b", "a ? 2", "2 ? a", "a ? 'x'", "a ? nil", "a ? true", "not (a ? b)" }) do
    sweep("return " .. form:gsub("?", { ["?"] = operator }))
  end
end
for _, source in ipairs({
  "return -a", "return #a", "return not a", "return ~a", "return 1 .. a .. 'x' .. 2 .. b .. 3",
  "return a.x, a[1], a[b]", "return a(b)", "return (a(b))", "return a:len()", "local t = {} t[a] = b return t[a], t[b]",
  "if type(a) ~= 'table' or getmetatable(a) then a.x = b a[1] = b a[b] = 1 end",
  "for i = a, b do return i end", "for i = 1, 2, a do return i end", "for i = a, 1, b do return i end",
  "for k in a, b do return k end", "local next = a for k in next, b do return k end",
}) do
  sweep(source)
end

try(function()
  local found, count = {}, 0
  for i = 1, 3 do
    for j = 3, 1, -1 do
      if j == 2 then goto continue end
      found[#found + 1] = function() return i * 10 + j end
      ::continue::
    end
  end
  ::again::
  do
    local copy = count
    count, found[#found + 1] = count + 1, function() return copy end
    if count < 3 then goto again end
  end
  for index, get in ipairs(found) do found[index] = get() end
  return unpack(found)
end)

try(function()
  local chain = { depth = 0 }
  for depth = 1, 110 do
    chain = setmetatable({}, { __index = chain, __newindex = chain })
    show(depth, pcall(function() return chain.depth, chain.missing end))
    show(pcall(function() chain.depth = depth end))
  end
end)

try(function()
  local metatable, environment = {}, {}
  local object = setmetatable({}, metatable)
  local before = object.x
  metatable.__index = { x = 1 }
  local added = object.x
  metatable.__index = nil
  local removed = object.x
  metatable.__index = function() return 2 end
  setfenv(loadstring("x = y"), setmetatable(environment, metatable))()
  return before, added, removed, object.x, rawget(environment, "x")
end)

-- The order of numeric keys, and which border `#` finds, depend on how the table grew.
try(function()
  local sparse, order = { 1, nil, 3, nil, unpack({ 5, nil, 7 }, 1, 4) }, {}
  for _, key in ipairs({ -1, 0.5, 100, 1e10, true, false, 9, 10 }) do
    sparse[key] = #sparse
  end
  for key, value in pairs(sparse) do order[#order + 1] = tostring(key) .. "=" .. sparse[key] + value end
  return table.concat(order, " "), #loadstring("return {" .. ("_G,"):rep(3000) .. "}")()
end)
