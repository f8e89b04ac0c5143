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

--- A folder of "" is the game's own.
---@param folder string
---@param name string
---@return string
function files.join(folder, name)
  return folder == "" and name or folder .. "/" .. name
end

--- Editors on Windows and macOS accept a name in any case, and a packed game does not.
local function inAnyCase(names)
  local path = ""
  for _, name in ipairs(names) do
    local found = love.filesystem.getInfo(files.join(path, name)) and name
    for _, item in ipairs(found and {} or love.filesystem.getDirectoryItems(path)) do
      if item:lower() == name:lower() then found = item end
    end
    if not found then return nil end
    path = files.join(path, found)
  end
  return path
end

--- The path of what the file at `path` calls `relative`, whether or not it is there.
---@param path string
---@param relative string
---@return string resolved
---@return boolean isOutside Of the game's folder.
function files.resolve(path, relative)
  local slashed, names = relative:gsub("\\", "/"), {}
  if slashed:find("^/") or slashed:find("^%a:") then return slashed, true end
  for name in (path:gsub("[^/]*$", "") .. slashed):gmatch("[^/]+") do
    if name == ".." and names[1] and names[#names] ~= ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  local exact = table.concat(names, "/")
  if names[1] == ".." then return exact, true end
  return not love.filesystem.getInfo(exact) and inAnyCase(names) or exact, false
end

--- Like `resolve`, for a file that is needed.
---@param path string
---@param relative string
---@return string
function files.beside(path, relative)
  local found, isOutside = files.resolve(path, relative)
  if isOutside then check.fail("%s: '%s' is outside the game's folder. Move it inside", path, relative) end
  if not love.filesystem.getInfo(found) or love.filesystem.getInfo(found, "directory") then
    check.fail("%s: it needs '%s', but there is no file %s", path, relative, found)
  end
  return found
end

return files
