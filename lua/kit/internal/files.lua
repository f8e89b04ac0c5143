-- Reads the data files of a game, and finds those that they name.
local check = require("kit.internal.check")
local follow = require("kit.internal.follow")

local files = {}

--- Calls `load(object)`, now and under `--watch` after each save of a file that it reads here. So `load` must raise
--- its errors before it changes the object.
---@type fun(object: table, load: fun(object: any))
files.follow = follow.load

---@param path string
---@return string
function files.read(path)
  local bytes, problem = follow.read(path)
  if not bytes then check.fail("%s", problem) end
  return bytes --[[@as string]]
end

---@param path string
---@param order table<table, string[]>? As for `json.decode`.
---@return any
function files.readJson(path, order)
  local value, problem = require("kit.internal.json.decode")(files.read(path), path, order)
  if problem then check.fail("%s", problem) end
  return value
end

local function joined(folder, name)
  return folder == "" and name or folder .. "/" .. name
end

--- Editors on Windows and macOS accept a name in any case, and a packed game does not.
local function inAnyCase(names)
  local path = ""
  for _, name in ipairs(names) do
    local found = love.filesystem.getInfo(joined(path, name)) and name
    for _, item in ipairs(found and {} or love.filesystem.getDirectoryItems(path)) do
      if item:lower() == name:lower() then found = item end
    end
    if not found then return nil end
    path = joined(path, found)
  end
  return path
end

--- The path of the file that the one at `path` calls `relative`.
---@param path string
---@param relative string
---@return string
function files.beside(path, relative)
  local slashed, names = relative:gsub("\\", "/"), {}
  local isOutside = (slashed:find("^/") or slashed:find("^%a:")) ~= nil
  for name in (path:gsub("[^/]*$", "") .. slashed):gmatch("[^/]+") do
    if name == ".." then
      isOutside = not table.remove(names) or isOutside
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  if isOutside then check.fail("%s: '%s' is outside the game's folder. Move it inside", path, relative) end
  local exact = table.concat(names, "/")
  local found = love.filesystem.getInfo(exact) and exact or inAnyCase(names)
  if not found or love.filesystem.getInfo(found, "directory") then
    check.fail("%s: it needs '%s', but there is no file %s", path, relative, exact)
  end
  return found --[[@as string]]
end

return files
