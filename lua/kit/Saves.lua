-- Tables in named slots of the save folder, as JSON with a version.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local encode = require("kit.internal.json.encode")
local json = require("kit.json")
local options = require("kit.internal.options")

local MAX_SLOT_BYTES = 64

---@class kit.Saves: kit.Class
---@field folder string In the save folder.
---@field version integer Raise it when the shape of the data changes.
---@field migrate (fun(data: table, from: integer): table?)? Brings data from version `from` to the next one.
---@field _current table<string, string> What each file held when it was last known to be whole and of this version.
---@overload fun(fields?: table): kit.Saves
local Saves = Class:extend({ folder = "saves", version = 1 })
options.declare(Saves, "folder version migrate")

---@param fields table?
function Saves:new(fields)
  Class.new(self, fields)
  check.that(type(self.folder) == "string" and self.folder ~= "", "folder", "a folder's name", self.folder)
  check.whole(self.version, 1, 2 ^ 31 - 1, "version")
  if self.migrate then check.type(self.migrate, "function", "migrate") end
  self._current = {}
end

--- Any name is safe, and two names are two files also on a disk that ignores case.
local function stemOf(slot)
  local name = type(slot) == "number" and slot % 1 == 0 and ("%.0f"):format(slot) or slot
  local isName = type(name) == "string" and #name > 0 and #name <= MAX_SLOT_BYTES
  check.that(isName, "A slot", "a whole number, or a name of up to " .. MAX_SLOT_BYTES .. " bytes", slot)
  return "slot-" .. name:gsub("[^a-z0-9_-]", function(character) return ("%%%02x"):format(character:byte()) end)
end

local function unescape(digits)
  return string.char(tonumber(digits, 16) --[[@as integer]])
end

local function pathOf(saves, slot)
  return saves.folder .. "/" .. stemOf(slot) .. ".json"
end

--- JSON's keys are strings, so a number is written as "[3]", and a string that starts with a bracket gets another.
local function nameOf(key)
  if type(key) == "string" then return key:sub(1, 1) == "[" and "[" .. key or key end
  return (type(key) == "number" or type(key) == "boolean") and "[" .. json.encode(key) .. "]" or nil
end

local function restoreKeys(data)
  local restored = {}
  for name, value in pairs(data) do
    if type(value) == "table" then restoreKeys(value) end
    if type(name) == "string" and name:sub(1, 1) == "[" then
      local key = name:sub(2)
      if key:sub(1, 1) ~= "[" then key = json.decode(name:sub(2, -2)) end
      if key ~= nil and type(key) ~= "table" then restored[key], data[name] = value, nil end
    end
  end
  for key, value in pairs(restored) do data[key] = value end
end

---@return { version: integer, data: table }? save
---@return string? problem
local function parse(text, path)
  local save, problem = json.decode(text, path)
  if problem then return nil, problem end
  local version = type(save) == "table" and save.version
  if not (type(version) == "number" and version % 1 == 0 and version >= 1 and type(save.data) == "table") then
    return nil, path .. ": a save must have a version and data"
  end
  return save
end

---@return table? data
---@return string? problem
local function upgraded(saves, save, path)
  local data = save.data
  if save.version > saves.version then
    return nil, ("%s: it is of version %.0f, from a newer game than this one"):format(path, save.version)
  end
  restoreKeys(data)
  for from = save.version, saves.migrate and saves.version - 1 or 0 do
    local ok, result = pcall(saves.migrate, data, from)
    if not ok then return nil, ("%s: migrating from version %d failed: %s"):format(path, from, result) end
    check.that(result == nil or type(result) == "table", "What migrate returns", "a table or nothing", result)
    data = result or data
  end
  return data
end

---@return string? text Nil if there is no file, or with the reason if it cannot be read.
---@return string? problem
local function contentsOf(path)
  if not love.filesystem.getInfo(path) then return nil end
  local text, problem = love.filesystem.read(path)
  return text --[[@as string?]], not text and tostring(problem) or nil
end

--- A slot's data, brought up to this version. An empty slot gives nil, and an unusable one the reason too.
---@param slot string|integer
---@return table? data
---@return string? problem
function Saves:read(slot)
  local path = pathOf(self, slot)
  local text, unreadable = contentsOf(path)
  if not text then return nil, unreadable end
  local save, problem = parse(text, path)
  if not save then return nil, problem end
  self._current[path] = save.version == self.version and text or nil
  return upgraded(self, save, path)
end

--- Copies a file that is damaged, or of another version, to where it is not written over.
---@return boolean isSafe
---@return string? problem
local function keep(saves, slot, path, text)
  if text == saves._current[path] or (parse(text, path) or {}).version == saves.version then return true end
  local folder, number = saves.folder .. "/kept", 1
  love.filesystem.createDirectory(folder)
  while true do
    local copy = ("%s/%s.%d.json"):format(folder, stemOf(slot), number)
    if not love.filesystem.getInfo(copy) then return love.filesystem.write(copy, text) end
    if love.filesystem.read(copy) == text then return true end
    number = number + 1
  end
end

--- On a full disk, LÖVE leaves half a file. The old one fits where it was.
---@return boolean isWritten
---@return string? problem
local function replace(path, text, old)
  local ok, problem = love.filesystem.write(path, text)
  if ok or contentsOf(path) == old then return ok, problem end
  if old then love.filesystem.write(path, old) else love.filesystem.remove(path) end
  return false, problem
end

--- Replaces a slot's data. What a save cannot hold, such as a function, is an error that changes nothing.
---@param slot string|integer
---@param data table
---@return boolean saved
---@return string? problem
function Saves:write(slot, data)
  local path = pathOf(self, slot)
  check.type(data, "table", "The data")
  local text = ('{"version": %d, "data": %s}\n'):format(self.version, encode(data, nameOf))
  love.filesystem.createDirectory(self.folder)
  local old, problem = contentsOf(path)
  local ok = not problem
  if old then ok, problem = keep(self, slot, path, old) end
  if ok then ok, problem = replace(path, text, old) end
  if not ok then return false, problem end
  self._current[path] = text
  return true
end

--- Empties a slot.
---@param slot string|integer
---@return boolean isEmpty
function Saves:delete(slot)
  local path = pathOf(self, slot)
  self._current[path] = nil
  return love.filesystem.remove(path) or not love.filesystem.getInfo(path)
end

--- The slots that are not empty: numbers, then names, each sorted.
---@return (string|integer)[]
function Saves:list()
  local slots = {}
  for _, item in ipairs(love.filesystem.getDirectoryItems(self.folder)) do
    local stem = item:match("^(slot%-.+)%.json$")
    local name = stem and stem:sub(6):gsub("%%(%x%x)", unescape)
    if name and #name <= MAX_SLOT_BYTES and stemOf(name) == stem then
      local number = name:find("^%-?%d+$") and tonumber(name)
      slots[#slots + 1] = number and stemOf(number) == stem and number or name
    end
  end
  table.sort(slots, function(a, b)
    if type(a) == type(b) then return a < b end
    return type(a) == "number"
  end)
  return slots
end

return Saves
