-- The files, or else the texts, that the game's chunks were compiled from.
local native = require("tools.native")

local read = love.filesystem.read
local LONGEST_NAME = 4096

local sources = {}

---@class runtime.Source
---@field name string
---@field chunkName string
---@field path string? Where it is on the disk.
---@field key string? That path without links.

---@type table<string, runtime.Source>
local known = setmetatable({}, { __mode = "v" })
--- Those that the editor has to ask for, by their numbers, and the reverse.
local numbered = {}

--- The editor's own spelling of each key that it has set breakpoints in.
---@type table<string?, string>
sources.spellings = {}

---@param chunkName string
---@return runtime.Source
function sources.of(chunkName)
  if known[chunkName] then return known[chunkName] end
  local name = chunkName:gsub("^[@=]", "")
  local source = { name = name, chunkName = chunkName } ---@type runtime.Source
  -- The loaders of other languages may leave out the "@".
  if #name <= LONGEST_NAME and not name:find("[%z\n]") then source.path, source.key = native.locate(name) end
  if not source.path and name == chunkName then source.name = "[string]" end
  known[chunkName] = source
  return source
end

--- As the protocol has it.
---@param source runtime.Source
---@return table
function sources.describe(source)
  if source.path then
    return { name = source.path:match("[^/\\]*$"), path = sources.spellings[source.key] or source.path }
  end
  if not numbered[source] then
    numbered[#numbered + 1] = source
    numbered[source] = #numbered
  end
  return { name = source.name, sourceReference = numbered[source] }
end

---@param number integer
---@return string
function sources.text(number)
  local source = numbered[number] or error("There is no such source", 0)
  if not source.chunkName:find("^[@=]") then return source.chunkName end
  return read(source.name) or error(("The text of '%s' is not kept"):format(source.name), 0)
end

return sources
