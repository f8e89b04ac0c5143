-- Makes fonts with as many pixels as the screen shows, so that text stays sharp when the game is scaled up.
local check = require("kit.internal.check")
local screen = require("kit.screen")

local newFont = {}

--- A font keeps its whole file, which for Chinese or Korean is many megabytes. All sizes share one copy.
local files = {} ---@type table<string, { stamp: string, data: love.FileData? }>

--- Lets go of the files, so that each is freed with its last font.
function newFont.clear()
  files = {}
end

local function dataOf(path)
  local info = love.filesystem.getInfo(path) or {}
  local stamp = ("%s %s"):format(info.size, info.modtime)
  if not files[path] or files[path].stamp ~= stamp then
    files[path] = { stamp = stamp, data = love.filesystem.newFileData(path) }
  end
  return files[path].data
end

-- In whole steps, so that dragging the window's edge does not make a font for each size.
local function density()
  local exact = screen._getDensity()
  return exact and math.ceil(exact - 1e-6)
end

--- Equal for the fonts of one file that would be made alike.
---@param size number
---@return number|string
function newFont.key(size)
  local scale = density()
  return scale and size .. " " .. scale or size
end

---@param path string? The built-in font if nil.
---@param size number
---@return love.Font
function newFont.load(path, size)
  local make, scale = love.graphics.newFont --[[@as function]], density()
  ---@type any[]
  local arguments = not scale and {} or love._version_major >= 12 and { { dpiscale = scale } } or { "normal", scale }
  table.insert(arguments, 1, size)
  if path then table.insert(arguments, 1, dataOf(path) or path) end
  local ok, font = pcall(make, unpack(arguments)) ---@type boolean, any
  if not ok then check.fail("%s: %s", path or "The built-in font", font) end
  -- It is shown a little smaller than it is made, and a default filter of "nearest" would drop thin strokes.
  if scale and scale > 1 then font:setFilter("linear", "linear") end
  return font
end

return newFont
