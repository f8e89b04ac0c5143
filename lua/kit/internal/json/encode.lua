-- Writes JSON that people can read, and that is the same for the same table.
local utf8 = require("utf8")
local check = require("kit.internal.check")

local MAX_DEPTH = 100
-- A table that is reached by many routes is written once for each, which could go on without end.
local MAX_PIECES = 2 ^ 25
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@class kit.internal.JsonWriter
---@field pieces string[]
---@field count integer
---@field route any[] The keys that lead to the value in hand.
---@field inside table<table, boolean>
---@field nameOf (fun(key: any): string?)?

---@param writer kit.internal.JsonWriter
local function refuse(writer, depth, cause)
  local route = { "data" }
  for index = 1, math.min(depth, 10) do
    local key = writer.route[index]
    route[index + 1] = type(key) == "string" and "." .. key or "[" .. tostring(key) .. "]"
  end
  check.fail("JSON cannot hold %s: %s", table.concat(route), cause)
end

local function put(writer, piece)
  writer.count = writer.count + 1
  writer.pieces[writer.count] = piece
end

local function escape(character)
  return ESCAPES[character] or ("\\u%04x"):format(character:byte())
end

local function quoted(writer, text, depth)
  if not utf8.len(text) then refuse(writer, depth, "it is not UTF-8 text") end
  return '"' .. text:gsub('[%z\1-\31"\\]', escape) .. '"'
end

local function spelt(number)
  -- JSON has no word for infinity, but every reader rounds this to it.
  if math.abs(number) == math.huge then return number > 0 and "1e999" or "-1e999" end
  local text = ("%.14g"):format(number)
  return tonumber(text) == number and text or ("%.17g"):format(number)
end

local function isList(value)
  local count = 0
  for _ in pairs(value) do count = count + 1 end
  for index = 1, count do
    if rawget(value, index) == nil then return false end
  end
  return true
end

local write

local function writeList(writer, list, depth, indent)
  local isTall = type(list[1]) == "table"
  local inner = isTall and indent .. "  " or indent
  local between = isTall and "," .. inner or ", "
  put(writer, isTall and "[" .. inner or "[")
  for index = 1, #list do
    if index > 1 then put(writer, between) end
    writer.route[depth] = index
    write(writer, list[index], depth, inner)
  end
  put(writer, isTall and indent .. "]" or "]")
end

local function writeObject(writer, object, depth, indent)
  local names, keyOf, inner = {}, {}, indent .. "  "
  for key in pairs(object) do
    local name = key
    if writer.nameOf then name = writer.nameOf(key) end
    if type(name) ~= "string" then refuse(writer, depth - 1, "it is no list, and has the key " .. check.show(key)) end
    names[#names + 1], keyOf[name] = name, key
  end
  table.sort(names)
  for index, name in ipairs(names) do
    writer.route[depth] = keyOf[name]
    put(writer, (index > 1 and "," or "{") .. inner .. quoted(writer, name, depth) .. ": ")
    write(writer, object[keyOf[name]], depth, inner)
  end
  put(writer, indent .. "}")
end

function write(writer, value, depth, indent)
  local kind = type(value)
  if kind == "string" then return put(writer, quoted(writer, value, depth)) end
  if kind == "number" and value == value then return put(writer, spelt(value)) end
  if kind == "boolean" then return put(writer, tostring(value)) end
  if kind == "nil" then return put(writer, "null") end
  if kind ~= "table" then refuse(writer, depth, kind == "number" and "it is NaN" or "it is a " .. kind) end
  if writer.inside[value] then refuse(writer, depth, "it is a table that it lies in") end
  if depth == MAX_DEPTH then refuse(writer, depth, "tables are nested more than " .. MAX_DEPTH .. " deep") end
  if writer.count > MAX_PIECES then refuse(writer, 0, "it has over 16 million values") end
  writer.inside[value] = true
  local writeTable = isList(value) and writeList or writeObject
  writeTable(writer, value, depth + 1, indent)
  writer.inside[value] = nil
end

--- Writes a value as JSON. What would not come back the same is an error that says where it is.
---@param value any
---@param nameOf (fun(key: any): string?)? Names the keys of a table that is no list. By default they must be strings.
---@return string
return function(value, nameOf)
  local writer = { pieces = {}, count = 0, route = {}, inside = {}, nameOf = nameOf }
  write(writer, value, 0, "\n")
  return table.concat(writer.pieces)
end
