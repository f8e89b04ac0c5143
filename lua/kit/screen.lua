-- A fixed size to draw at, whatever the window's. The game draws on a Canvas in those units, which is then fitted in.
local check = require("kit.internal.check")
local options = require("kit.internal.options")

---@class kit.screen
local screen = {}

---@class kit.ScreenOptions
---@field width integer
---@field height integer
---@field fit "letterbox"|"pixel"? As large as fits and sharp (the default), or in whole multiples of its own pixels.
---@field color number[]? Of the bars; black by default.

local MAX_SIDE = 8192
local FITS = { letterbox = true, pixel = true }

local fixed ---@type { width: integer, height: integer, isPixel: boolean, color: number[] }?
local canvas ---@type love.Canvas?
local canvasDensity ---@type number?
--- What was being drawn on before `attach`.
local outer = {}
--- The depth of the graphics stack just after `attach`.
local attachedDepth ---@type integer?

--- Gives the game a fixed size. With no argument, it has the window's again.
---@param settings kit.ScreenOptions?
function screen.set(settings)
  if screen._isAttached() then check.fail("The screen cannot be set while it is being drawn on") end
  if settings == nil then
    fixed, canvas = nil, nil
    return
  end
  check.that(type(settings) == "table", "The argument", "a table such as { width = 320, height = 180 }", settings)
  options.check(settings, "width height fit color", "the screen")
  check.whole(settings.width, 1, MAX_SIDE, "width")
  check.whole(settings.height, 1, MAX_SIDE, "height")
  check.choice(FITS, settings.fit or "letterbox", "fit")
  local color = settings.color or { 0, 0, 0 }
  check.that(type(color) == "table" and #color >= 3, "color", "a colour such as { 0, 0, 0 }", color)
  fixed = { width = settings.width, height = settings.height, isPixel = settings.fit == "pixel", color = color }
  canvas = nil
  if fixed.isPixel then love.graphics.setDefaultFilter("nearest", "nearest") end
end

--- The fixed size, or else the window's.
---@return number width, number height
function screen.getSize()
  if fixed then return fixed.width, fixed.height end
  return love.graphics.getDimensions()
end

--- Where the picture is, in the window's real pixels, and how many of those make one of the window's own units.
---@return number left, number top, number scale, number dpi
local function placement()
  if not fixed then return 0, 0, 1, 1 end
  local width, height = love.graphics.getPixelDimensions()
  local scale = math.min(width / fixed.width, height / fixed.height)
  if fixed.isPixel and scale >= 1 then scale = math.floor(scale) end
  scale = math.max(scale, 1 / math.min(fixed.width, fixed.height))
  return math.floor((width - fixed.width * scale) / 2 + 0.25), math.floor((height - fixed.height * scale) / 2 + 0.25),
    scale, math.max(width, 1) / math.max(love.graphics.getWidth(), 1)
end

--- How many of the window's units one of the game's takes.
---@return number
function screen.getScale()
  local _, _, scale, dpi = placement()
  return scale / dpi
end

--- The game's point at a point of the window. In the bars, it is outside the game's size.
---@param x number
---@param y number
---@return number x, number y
function screen.toGame(x, y)
  local left, top, scale, dpi = placement()
  return (x * dpi - left) / scale, (y * dpi - top) / scale
end

---@param x number
---@param y number
---@return number x, number y
function screen.toWindow(x, y)
  local left, top, scale, dpi = placement()
  return (x * scale + left) / dpi, (y * scale + top) / dpi
end

--- Where the mouse is, in the game's units.
---@return number x, number y
function screen.getMouse()
  return screen.toGame(love.mouse.getPosition())
end

--- How many pixels are drawn for one of the game's units. Nil with no fixed size.
---@return number?
function screen._getDensity()
  return fixed and (fixed.isPixel and 1 or select(3, placement()))
end

--- Also while the game draws on a Canvas of its own. An error may have skipped `detach`, so the state is asked.
---@return boolean
function screen._isAttached()
  return attachedDepth ~= nil and love.graphics.getStackDepth() >= attachedDepth and love.graphics.getCanvas() ~= nil
end

--- Draws in the game's units until `detach`. A stage does this for you.
function screen.attach()
  local graphics, density = love.graphics, screen._getDensity()
  if not fixed then return end
  if screen._isAttached() then check.fail("The screen is attached already") end
  if not canvas or density ~= canvasDensity then
    local samples = fixed.isPixel and 0 or select(3, love.window.getMode()).msaa --[[@as integer]]
    if canvas then canvas:release() end
    canvas = nil
    canvas = graphics.newCanvas(fixed.width, fixed.height, { dpiscale = density, msaa = samples })
    canvasDensity = density
    canvas:setFilter("linear", "nearest")
  end
  outer = { graphics.getCanvas() }
  graphics.setCanvas({ canvas, stencil = true, depth = true })
  graphics.push()
  attachedDepth = graphics.getStackDepth()
  graphics.origin()
  local red, green, blue = graphics.getBackgroundColor()
  graphics.clear(red, green, blue, 1)
end

--- Shows what has been drawn since `attach`, with bars around it.
---@param shader love.Shader? For the whole picture.
function screen.detach(shader)
  local graphics = love.graphics
  if shader ~= nil then
    check.that(type(shader) == "userdata" and shader:typeOf("Shader"), "The argument", "a Shader", shader)
    if not fixed then check.fail("A shader for the whole picture needs a fixed size. Call screen.set first") end
  end
  if not fixed then return end
  if not canvas or graphics.getCanvas() ~= canvas then
    check.fail("The screen is not attached. setCanvas() leaves it, so draw on a Canvas with its renderTo method")
  end
  ---@cast canvas -?
  attachedDepth = nil
  graphics.pop()
  graphics.setCanvas(unpack(outer))
  local left, top, scale, dpi = placement()
  local width, height = fixed.width * scale, fixed.height * scale
  if not fixed.isPixel then width, height = canvas:getPixelDimensions() end
  graphics.push("all")
  graphics.origin()
  graphics.setShader(shader)
  graphics.setScissor()
  graphics.setColor(1, 1, 1, 1)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.clear(fixed.color[1], fixed.color[2], fixed.color[3], 1)
  graphics.draw(canvas, left / dpi, top / dpi, 0, width / fixed.width / dpi, height / fixed.height / dpi)
  graphics.pop()
end

return screen
