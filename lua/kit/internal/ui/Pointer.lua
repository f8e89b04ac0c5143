-- One press of the mouse or a finger on a panel, from its start to its end: a click, a drag or a scroll.
local Class = require("kit.Class")

-- A flung view takes the speed of about this many seconds before the release.
local SPEED_MEMORY = 0.05

---@class kit.internal.ui.Pointer: kit.Class
---@field id any The touch, or "mouse".
---@field widget kit.ui.Widget? Where it began.
---@field [string] any
---@overload fun(panel: kit.internal.ui.Panel, id: any, widget: kit.ui.Widget?, x: number, y: number): any
local Pointer = Class:extend({ _mode = "click", _moved = 0, _speed = 0 })

local function startDrag(pointer, x, y)
  local widget = pointer.widget
  if not (widget and widget.drag and widget:drag(pointer._startX, pointer._startY, true)) then return false end
  pointer._mode = "drag"
  widget:drag(x, y, false)
  return true
end

function Pointer:new(panel, id, widget, x, y)
  self._panel, self.id, self.widget, self._startX, self._startY, self._y = panel, id, widget, x, y, y
  local scroller = panel:_scrollerAt(widget, x, y)
  self._scroller = scroller
  if scroller:isOnBar(x, y) then
    self._mode = "bar"
    scroller:dragBar(y)
  elseif scroller.speed ~= 0 then
    -- This press only stops the glide.
    self._mode = "scroll"
  elseif id == "mouse" then
    -- A finger on a slider may yet turn out to scroll.
    startDrag(self, x, y)
  end
  scroller.speed = 0
  if widget then widget.held = self._mode == "click" or self._mode == "drag" end
end

local function isOverWidget(pointer, x, y)
  return pointer.widget == pointer._panel:_widgetAt(x, y)
end

function Pointer:move(x, y)
  local widget = self.widget
  if self._mode == "click" then
    local across, down = math.abs(x - self._startX), math.abs(y - self._startY)
    if math.max(across, down) > self._panel._style.fontSize / 2 then
      if down > across and self._scroller.range > 0 then self._mode = "scroll" else startDrag(self, x, y) end
    end
    if widget then widget.held = self._mode ~= "scroll" and isOverWidget(self, x, y) end
  elseif self._mode == "drag" then
    widget:drag(x, y, false)
  elseif self._mode == "bar" then
    self._scroller:dragBar(y)
  end
  if self._mode == "scroll" then
    self._scroller:moveBy(self._y - y)
    self._moved, self._y = self._moved + self._y - y, y
  end
end

---@param dt number
function Pointer:update(dt)
  if dt == 0 then return end
  self._speed = self._speed + (self._moved / dt - self._speed) * math.min(1, dt / SPEED_MEMORY)
  self._moved = 0
end

--- Whether it is still down, and its widget still there. Its release may have gone to another scene.
---@return boolean
function Pointer:isAlive()
  if self.widget and not self._panel:_offers(self.widget) then return false end
  if self.id == "mouse" then return love.mouse.isDown(1) end
  for _, id in ipairs(love.touch and love.touch.getTouches() or {}) do
    if id == self.id then return true end
  end
  return false
end

function Pointer:cancel()
  if self.widget then self.widget.held = false end
end

function Pointer:release(x, y)
  self:cancel()
  if self._mode == "scroll" and self.id ~= "mouse" then self._scroller.speed = self._speed end
  if self._mode == "click" and isOverWidget(self, x, y) then self._panel:_click(self.widget, x, y) end
end

return Pointer
