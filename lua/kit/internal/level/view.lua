-- What is in view, and a window round it that stays put while the view moves a little.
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

return view
