-- The files that the game has loaded. A read that nothing claims has gone where no reload can follow it.
local native = require("tools.native")

local files = {}

---@class runtime.File
---@field id integer
---@field name string As the game has named it first.
---@field path string
---@field scripts table<string, boolean> The names of the scripts that came from it.
---@field isUnclaimed boolean?
---@field isRunElsewhere boolean? Whether it was compiled other than as a script, as macros are.

---@class runtime.Change
---@field file runtime.File
---@field isSame boolean It was saved with the contents that it had.
---@field isGone boolean
---@field isOwn boolean The game has made this change.
---@field isWritten boolean The game has written the file at some time.
---@field mayBeByProgram boolean It changed while a program of the game's ran.
---@field isReadByThread boolean

local byId = {} ---@type table<integer, runtime.File>
local byStem = {} ---@type table<string, runtime.File[]>
local names = {} ---@type table<string, boolean>
--- Those that have been read for the first time since the last look for changes.
local newest = {} ---@type runtime.File[]
local NONE = {}

---@param id integer
---@return runtime.File
local function fileOf(id)
  if byId[id] then return byId[id] end
  local name, path = native.describeFile(id)
  local file = { id = id, name = name, path = path, scripts = {} }
  local stem = path:match("([^/.]*)[^/]*$")
  byId[id], byStem[stem], names[native.lower(name)], newest[#newest + 1] = file, byStem[stem] or {}, true, file
  table.insert(byStem[stem], file)
  return file
end

local claimedAhead = {} ---@type table<runtime.File, boolean>

local function settle()
  for _, id in ipairs(native.takeReads() or NONE) do
    local file = fileOf(id)
    file.isUnclaimed, claimedAhead[file] = file.isUnclaimed or not claimedAhead[file], nil
  end
end

local function claimed(...)
  local read = {}
  for index, id in ipairs(native.takeReads() or NONE) do read[index] = fileOf(id) end
  return read, ...
end

--- Like `pcall`. The caller answers for what `action` reads.
---@param action function
---@return runtime.File[] read
---@return any ...
function files.claim(action, ...)
  settle()
  return claimed(pcall(action, ...))
end

--- Claims the next read of each.
---@param read runtime.File[]
function files.claimNext(read)
  for _, file in ipairs(read) do claimedAhead[file] = true end
end

--- The files whose names, without folder and extension, are `stem`.
---@param stem string
---@return runtime.File[]
function files.withStem(stem)
  settle()
  return byStem[stem] or NONE
end

---@param file runtime.File
---@return string?
function files.read(file)
  return native.readFile(file.id)
end

--- Of a file that has only just been read, and that an error blames, the game has kept nothing.
---@param failure string
function files.excuse(failure)
  settle()
  for _, file in ipairs(newest) do
    if failure:find(file.name, 1, true) then file.isUnclaimed = nil end
  end
end

--- The names in each folder that the game has listed, as it last saw them.
local listings = {} ---@type table<string, table<string, boolean>>

local list = love.filesystem.getDirectoryItems
rawset(love.filesystem, "getDirectoryItems", function(...)
  local folder = ...
  if type(folder) ~= "string" then return list(...) end
  local items, listing = list(...), {}
  for _, item in ipairs(items) do listing[item] = true end
  listings[(folder .. "/"):gsub("/+", "/"):gsub("^/", "")] = listing
  return items
end)

--- Whether a file has joined others of its kind in a folder since the game listed that. It is true once.
---@param name string
---@return boolean
function files.isNewlyListed(name)
  local folder, item = name:match("^(.-)([^/]*)$") ---@cast item -?
  local listing, extension = listings[folder], item:match("%.[^.]*$")
  if not (listing and extension) or listing[item] then return false end
  for other in pairs(listing) do
    if other:sub(-#extension) == extension then listing[item] = true end
    if listing[item] then return true end
  end
  return false
end

---@return runtime.Change[] changes
---@return string[] others The saved files of the game's folder that it has not loaded.
function files.takeChanges()
  settle()
  if newest[1] then newest = {} end
  local changes, others, facts, saved = {}, {}, native.takeChanges()
  for index = 1, #facts, 2 do
    changes[#changes + 1] = facts[index + 1]
    facts[index + 1].file = fileOf(facts[index])
  end
  for _, name in ipairs(saved) do
    if not names[native.lower(name)] then others[#others + 1] = name end
  end
  return changes, others
end

return files
