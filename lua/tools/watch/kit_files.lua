-- The kit's levels, sheets and texts load themselves again. This notes which files each has read, and tells it when.
local files = require("tools.watch.files")

local kitFiles = {}

---@class runtime.Follower
---@field load fun(object: table)
---@field files table<runtime.File, boolean>
---@field failure string? The name of the file whose save it could not use.

local followers = setmetatable({}, { __mode = "k" }) ---@type table<table, runtime.Follower>
--- Also those of which the game holds nothing now, since it will read them afresh.
local everRead = {} ---@type table<runtime.File, boolean>
local reading ---@type table<runtime.File, boolean>?

local plainRead = love.filesystem.read

local function read(path)
  if not reading then return love.filesystem.read(path) end
  local found, ok, bytes, problem = files.claim(plainRead, path)
  for _, file in ipairs(found) do reading[file], everRead[file] = true, true end
  if not ok then error(bytes, 0) end
  return bytes, problem
end

--- A load that fails still follows what it has read, as the fix may be there.
---@param follower runtime.Follower
local function run(object, follower)
  local outer = reading
  reading = follower.files
  local ok, problem = pcall(follower.load, object)
  reading = outer
  return ok, problem
end

local function follow(object, load)
  local follower = { load = load, files = {} }
  local ok, problem = run(object, follower)
  if not ok then error(problem, 0) end
  followers[object] = follower
end

function kitFiles.attach()
  package.preload["kit.internal.follow"] = function() return { read = read, load = follow } end
end

---@param isDue fun(follower: runtime.Follower): string? Gives the name of the file to report it under.
---@return table<string, { problem: string? }> outcomes By that name.
local function reloadAll(isDue)
  local due, outcomes = {}, {}
  for object, follower in pairs(followers) do due[object] = object.status ~= "dead" and isDue(follower) or nil end
  for object, name in pairs(due) do
    local follower = followers[object]
    local ok, problem = run(object, follower)
    follower.failure, outcomes[name] = not ok and name or nil, outcomes[name] or {}
    if not ok then outcomes[name].problem = tostring(problem):gsub("^%[runtime .-%]:%d+: ", "") end
  end
  return outcomes
end

--- Loads again what was made from the file.
---@param file runtime.File
---@return boolean isFollowed
---@return string? problem
function kitFiles.reload(file)
  if not everRead[file] then return false end
  local outcome = reloadAll(function(follower) return follower.files[file] and file.name or nil end)[file.name]
  return true, outcome and outcome.problem
end

--- Tries again those that have failed. What they lacked may have been another file, such as a larger image.
---@return table<string, { problem: string? }> outcomes By the name of the file.
function kitFiles.retry()
  return reloadAll(function(follower) return follower.failure end)
end

return kitFiles
