-- How far something tall is scrolled in its view, and the bar that shows it.
local Class = require("kit.Class")

-- A flung view slows by this power of e each second, and stops below MIN_SPEED pixels a second.
local FRICTION, MIN_SPEED = 4, 20

---@class kit.internal.ui.Scroller: kit.Class
---@field offset number
---@field range number The largest offset.
---@field speed number
---@field [string] any
---@overload fun(): kit.internal.ui.Scroller
local Scroller = Class:extend({ offset = 0, range = 0, speed = 0, view = 0 })

--- Sets the height of the content, and the bar's place, which is as tall as the view.
function Scroller:fit(content, barX, top, barWidth, view)
  self.range, self.barX, self.top, self.barWidth, self.view = math.max(0, content - view), barX, top, barWidth, view
  self:moveBy(0)
end

--- Returns whether it moved.
---@param distance number
---@return boolean
function Scroller:moveBy(distance)
  local before = self.offset
  self.offset = math.max(0, math.min(before + distance, self.range))
  return self.offset ~= before
end

--- Scrolls as little as shows a stretch of the content, or fills the view with one that is taller.
function Scroller:reveal(top, height)
  local low, high = top + height - self.view, top
  self.speed = 0
  self:moveBy(math.max(math.min(low, high), math.min(self.offset, math.max(low, high))) - self.offset)
end

---@param dt number
function Scroller:glide(dt)
  if self.speed == 0 then return end
  local kept = math.exp(-FRICTION * dt)
  self:moveBy(self.speed * (1 - kept) / FRICTION)
  self.speed = math.abs(self.speed) > MIN_SPEED and self.speed * kept or 0
end

local function thumbHeight(scroller)
  local view = scroller.view
  return math.min(view, math.max(scroller.barWidth * 4, math.floor(view * view / (view + scroller.range))))
end

---@return boolean
function Scroller:isOnBar(x, y)
  return self.range > 0 and x >= self.barX - self.barWidth and x < self.barX + self.barWidth * 3
    and y >= self.top and y < self.top + self.view
end

--- Puts the middle of the bar's thumb at `y`.
function Scroller:dragBar(y)
  local thumb = thumbHeight(self)
  self:moveBy((y - self.top - thumb / 2) / math.max(1, self.view - thumb) * self.range - self.offset)
end

---@param style kit.ui.Style
function Scroller:drawBar(style)
  if self.range == 0 then return end
  local thumb = thumbHeight(self)
  local y = self.top + math.floor((self.view - thumb) * self.offset / self.range)
  love.graphics.setColor(style.dimColor)
  love.graphics.rectangle("fill", self.barX, y, self.barWidth, thumb)
end

return Scroller
