-- What a recording of format 1 was made with, and needs to replay: a sorted `pairs`, and a digest of fewer calls.
local noteCall = require("runtime.session.native").noteInFormat1
local plainPairs, next, type, rawget, rawequal, sort = pairs, next, type, rawget, rawequal, table.sort

local format1 = { note = noteCall }

local DRAWING = {
  "arc", "circle", "draw", "ellipse", "line", "points", "polygon", "print", "printf", "rectangle",
  "rotate", "scale", "setColor", "translate",
}
local WRITING = { "add", "addf", "set", "setf" }
local FILLING = { SpriteBatch = { "add", "set" }, Text = WRITING, TextBatch = WRITING }

---@param owner table?
---@param names string[]
local function noteCalls(owner, names)
  for _, name in ipairs(names) do
    local original = owner and rawget(owner, name)
    if owner and original then
      rawset(owner, name, function(...)
        noteCall(name, ...)
        return original(...)
      end)
    end
  end
end

function format1.watchLove()
  noteCalls(love.graphics, DRAWING)
  for class, names in next, FILLING do noteCalls(debug.getregistry()[class], names) end
end

--- The sorted string keys of tables that were walked lately, with `true` under each of them.
---@type table<table, table>
local known = setmetatable({}, { __mode = "kv" })

---@param subject table
---@return table
local function sortedStrings(subject)
  local strings = {}
  for key in next, subject do
    if type(key) == "string" then strings[#strings + 1] = key end
  end
  sort(strings)
  for index = 1, #strings do strings[strings[index]] = true end
  known[subject] = strings
  return strings
end

--- Numbers come first, then strings, then the rest.
---@param subject table
---@return any[]? keys nil if there are no strings.
local function orderedKeys(subject)
  local strings, stringCount, others = known[subject], 0, 0
  for key in next, subject do
    if type(key) ~= "string" then
      others = others + 1
    else
      stringCount, strings = stringCount + 1, strings and strings[key] and strings
    end
  end
  if stringCount == 0 then return nil end
  if not strings or #strings ~= stringCount then strings = sortedStrings(subject) end
  if others == 0 then return strings end

  local keys = {}
  for key in next, subject do
    if type(key) == "number" then keys[#keys + 1] = key end
  end
  sort(keys)
  for index = 1, stringCount do keys[#keys + 1] = strings[index] end
  for key in next, subject do
    if type(key) ~= "number" and type(key) ~= "string" then keys[#keys + 1] = key end
  end
  return keys
end

---@param subject any
function format1.pairs(subject)
  local keys = type(subject) == "table" and orderedKeys(subject)
  if not keys then return plainPairs(subject) end
  local index = 0
  local function step(other, previous)
    -- Code that keeps the iterator may use it as it would `next`.
    if previous == nil then index = 0 end
    if not rawequal(other, subject) or not rawequal(previous, keys[index]) then return next(other, previous) end
    while true do
      index = index + 1
      local key = keys[index]
      if key == nil then return nil end
      -- The loop may have removed it.
      local value = rawget(subject, key)
      if value ~= nil then return key, value end
    end
  end
  return step, subject, nil
end

return format1
