-- What a level's drawing shares: what is in view, a window round it that stays put while that moves a little, tints.
local view = {}

local floor, max, min = math.floor, math.max, math.min

--- The box that holds all that the current transform puts on the screen or canvas.
---@return number left, number top, number right, number bottom
function view.get()
  local graphics = love.graphics
  local canvas = graphics.getCanvas()
  local width, height = graphics.getDimensions()
  if type(canvas) == "table" then canvas = canvas[1][1] end
  if canvas then width, height = canvas:getDimensions() end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for corner = 0, 3 do
    local x, y = graphics.inverseTransformPoint(corner % 2 * width, floor(corner / 2) * height)
    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
  end
  return left, top, right, bottom
end

--- The nearest point that is on a whole pixel of the screen. Between two, pixel art is blurred or uneven.
---@param x number
---@param y number
---@return number x, number y
function view.snap(x, y)
  local screenX, screenY = love.graphics.transformPoint(x, y)
  return love.graphics.inverseTransformPoint(floor(screenX + 0.5), floor(screenY + 0.5))
end

--- A new window for this view, or nil if `window` holds it and is not far too large.
---@param window kit.Bounds?
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return kit.Bounds?
function view.renew(window, left, top, right, bottom)
  local margin = (right - left + bottom - top) / 16
  if window and left >= window.left and top >= window.top and right <= window.right and bottom <= window.bottom
    and window.right - window.left < 2 * (right - left + 2 * margin) then
    return nil
  end
  return { left = left - margin, top = top - margin, right = right + margin, bottom = bottom + margin }
end

--- Multiplies the current colour by this one, and returns what it was.
---@param color number[]
---@return number red, number green, number blue, number alpha
function view.tint(color)
  local red, green, blue, alpha = love.graphics.getColor()
  love.graphics.setColor(red * color[1], green * color[2], blue * color[3], alpha * (color[4] or 1))
  return red, green, blue, alpha
end

return view
