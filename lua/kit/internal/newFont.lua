-- Makes fonts with as many pixels as the screen shows, so that text stays sharp when the game is scaled up.
local screen = require("kit.screen")

local newFont = {}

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
  local settings = not scale and {} or love._version_major >= 12 and { { dpiscale = scale } } or { "normal", scale }
  if path then return make(path, size, unpack(settings)) end
  return make(size, unpack(settings))
end

return newFont
