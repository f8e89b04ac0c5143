-- Completes the name before the cursor. It only reads tables, so none of the game's code runs.
local native = require("tools.native")
local scope = require("tools.console.scope")

local getmetatable, find, match, sub = debug.getmetatable, string.find, string.match, string.sub

local NAME = "[%a_][%w_]*"
--- Only so much of the text is looked at, and of a huge table.
local LONGEST_PATH, MOST_KEYS = 200, 100000
local MOST_ANCESTORS, MOST_LISTED = 20, 80
local KEYWORDS = { "break", "else", "elseif", "false", "function", "local", "repeat", "return", "then", "true", "until",
  "while" }

--- The tables that indexing a value looks in.
---@return table[]
local function layersOf(value)
  local layers = {}
  for _ = 1, MOST_ANCESTORS do
    if type(value) == "table" then layers[#layers + 1] = value end
    local metatable = getmetatable(value)
    value = metatable and rawget(metatable, "__index")
    if type(value) ~= "table" then break end
  end
  return layers
end

local function fieldOf(value, key)
  for _, layer in ipairs(layersOf(value)) do
    if rawget(layer, key) ~= nil then return rawget(layer, key) end
  end
  return nil
end

--- The value of the path that `text` ends in, such as `a.b[1]["c"][i]`.
---@param text string
---@return any
local function resolve(text)
  local owner, key = match(text, "^(.*)%[%s*([^%[%]]-)%s*%]$")
  if owner and key then
    local index = tonumber(key) or select(2, match(key, "^([\"'])(.*)%1$")) or resolve(key)
    return index ~= nil and fieldOf(resolve(owner), index) or nil
  end
  owner, key = match(text, "^(.-)(" .. NAME .. ")$")
  if not (owner and key) then return nil end
  if find(owner, "[^.]%.$") then return fieldOf(resolve(sub(owner, 1, -2)), key) end
  return scope.get(key)
end

--- The names that may follow `before` and begin with `start`, in order.
---@return string[]
local function candidates(before, start)
  local names, seen, mark = {}, {}, match(before, "[^.]([.:])$")
  local function add(name)
    local fits = type(name) == "string" and sub(name, 1, #start) == start and find(name, "^" .. NAME .. "$")
    if fits and not seen[name] and (start ~= "" or not find(name, "^__")) then
      names[#names + 1], seen[name] = name, true
    end
  end
  local layers = mark and layersOf(resolve(sub(before, 1, -2))) or layersOf(_G)
  if not mark then
    layers[#layers + 1], layers[#layers + 2] = scope.locals(native.console.mainScript), scope.helpers
    for _, keyword in ipairs(KEYWORDS) do add(keyword) end
  end
  for _, layer in ipairs(layers) do
    local count = 0
    for key, value in next, layer do
      if mark ~= ":" or type(value) == "function" then add(key) end
      count = count + 1
      if count == MOST_KEYS then break end
    end
  end
  table.sort(names)
  return names
end

---@param text string What is before the cursor.
---@return string rest What all choices go on with.
---@return string? choices A list of them, if there are several.
return function(text)
  local before, start = match(sub(text, -LONGEST_PATH), "^(.-)([%w_]*)$")
  local names = candidates(before, start)
  local first, last, length = names[1] or "", names[#names] or "", #start
  while length < #first and string.byte(first, length + 1) == string.byte(last, length + 1) do length = length + 1 end
  local more = #names > MOST_LISTED and string.format("   ... %d more", #names - MOST_LISTED) or ""
  local choices = table.concat(names, "   ", 1, math.min(#names, MOST_LISTED)) .. more
  return sub(first, #start + 1, length), #names > 1 and choices or nil
end
