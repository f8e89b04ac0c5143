-- A column of widgets over a scene: its place on the screen, its scrolling and its focus.
local Actor = require("kit.Actor")
local Column = require("kit.ui.Column")
local Component = require("kit.Component")
local Controls = require("kit.internal.ui.Controls")
local Overlay = require("kit.internal.Overlay")
local Scroller = require("kit.internal.ui.Scroller")
local Style = require("kit.internal.ui.Style")
local check = require("kit.internal.check")
local neighbour = require("kit.internal.ui.neighbour")
local options = require("kit.internal.options")
local screen = require("kit.screen")

local ANCHORS = {
  topLeft = { 0, 0 }, top = { 0.5, 0 }, topRight = { 1, 0 }, left = { 0, 0.5 }, center = { 0.5, 0.5 },
  right = { 1, 0.5 }, bottomLeft = { 0, 1 }, bottom = { 0.5, 1 }, bottomRight = { 1, 1 },
}
local SCROLLS = { up = -0.25, down = 0.25, pageUp = -0.9, pageDown = 0.9 }

---@class kit.internal.ui.Panel: kit.internal.Overlay
---@field theme kit.ui.Theme? What differs from `ui.theme`.
---@field focused kit.ui.Widget? Read only.
---@field _style kit.ui.Style
---@field _widgets kit.ui.Widget[] Those that are shown, parents first.
---@field _focusable kit.ui.Widget[]
local Panel = Overlay:extend({ anchor = "center", panel = true, _leastWidth = 0 })
options.declare(Panel, "theme init update shutdown -angle -scale -drawOrder")

-- A component does the work of each step, which leaves the hook `update` to the game.
local Ticker = Component:extend()
function Ticker:update(dt) self.actor:_tick(dt) end

---@param fields table?
function Panel:new(fields)
  Overlay.new(self, fields)
  check.choice(ANCHORS, self.anchor, "anchor")
  check.finite(self.x, "x")
  check.finite(self.y, "y")
  if self.theme ~= nil then Style.checkTheme(self.theme) end
  self._root, self._style, self._scroller, self._controls = Column(), Style(), Scroller(), Controls(self)
  self._widgets, self._focusable = {}, {}
  Actor.add(self, Ticker())
end

function Panel:_sleep()
  self._controls:sleep()
end

function Panel:destroy()
  self:_sleep()
  self:_setFocus(nil)
  -- Its widgets may go on in another menu.
  self._root._isAbandoned, self._widgets = true, {}
  Overlay.destroy(self)
end

--- Whether a gamepad is one that the stage's input listens to.
---@param pad love.Joystick
function Panel:_listensTo(pad)
  return pad == (self.scene.input and self.scene.input.joystick or pad)
end

--- Whether a newer, modal overlay lies over it.
function Panel:_isCovered()
  return self.scene:_isModal(self)
end

--- The box that it is anchored in.
---@return number left, number top, number width, number height
function Panel:_area()
  local margin, width, height = self._style.margin, screen.getSize()
  return margin, margin, math.floor(width) - margin * 2, math.floor(height) - margin * 2
end

--- Whether a widget is shown here and can be used, as of the last layout.
---@param widget kit.ui.Widget
function Panel:_offers(widget)
  return widget._shownIn == self._widgets and widget._usable
end

---@param widget kit.ui.Widget?
function Panel:_setFocus(widget)
  local before = self.focused
  if widget == before then return end
  self.focused = widget
  if before then
    before.focused = false
    before:_setTyping(false)
  end
  if widget then widget.focused = true end
  if widget and before and self.onFocus then self:onFocus(widget) end
end

-- When the focused widget goes, the one that takes its place gets the focus.
local function findFocus(panel)
  local focusable, place = {}, nil
  for _, widget in ipairs(panel._widgets) do
    if widget.focusable and widget._usable then
      focusable[#focusable + 1] = widget
      if widget == panel.focused then place = #focusable end
    end
  end
  panel._revealing = panel._revealing or not place
  panel._focusable, panel._focusPlace = focusable, place or math.max(1, math.min(panel._focusPlace or 1, #focusable))
  panel:_setFocus(focusable[panel._focusPlace])
end

local function scroll(panel)
  local scroller, root, focused = panel._scroller, panel._root, panel.focused
  local range, bar = scroller.range, panel._style.border * 2
  local inset = math.min(root._inset, panel._style.margin)
  scroller:fit(root._height - inset * 2, panel._left + root._width - math.floor((inset + bar) / 2), panel._top + inset,
    bar, math.max(0, panel._height - inset * 2))
  if focused and (panel._revealing or scroller.range ~= range) then
    local top, height = focused:_getFocusSpan()
    -- The first one brings along the title over it.
    if focused == panel._focusable[1] and panel._revealing then scroller:moveBy(-panel._style.lineHeight * 4) end
    scroller:reveal(top - scroller.top, height)
  end
  panel._revealing = false
  local offset = math.floor(scroller.offset)
  for _, widget in ipairs(panel._widgets) do widget:_shift(-offset) end
end

--- Measures and places everything anew, so that any field may have changed.
function Panel:_layOut()
  if self.status == "dead" then return end
  local style, root = self._style, self._root
  style:refresh(self.theme)
  local left, top, width, height = self:_area()
  width, height = math.max(0, width), math.max(0, height)
  root.padding = self.padding or self.panel and style.padding * 2 or 0
  local natural = math.max(root:_measureWidth(style), #self._focusable > 0 and self._leastWidth * style.fontSize or 0)
  root:_fitWidth(style, math.floor(math.min(self.width or natural, width)))
  self._height = math.floor(math.min(self.height or root._height, height))
  local anchor = check.choice(ANCHORS, self.anchor, "anchor")
  self._left = math.floor(left + (width - root._width) * anchor[1] + self.x)
  self._top = math.floor(top + (height - self._height) * anchor[2] + self.y)
  local wasEmpty = #self._focusable == 0
  self._widgets = {}
  root:_place(self, self._left, self._top, math.max(root._height, self._height), true)
  findFocus(self)
  if wasEmpty and #self._focusable > 0 then return self:_layOut() end
  scroll(self)
end

---@return boolean
function Panel:_contains(x, y)
  return x >= self._left and x < self._left + self._root._width and y >= self._top and y < self._top + self._height
end

--- The widget that a press at a point is for.
---@return kit.ui.Widget?
function Panel:_widgetAt(x, y)
  if not self:_contains(x, y) then return nil end
  for index = #self._widgets, 1, -1 do
    local widget = self._widgets[index]
    if y >= widget._y and y < widget._y + widget._height and x >= widget._x and x < widget._x + widget._width
      and widget._usable and (widget.press or widget.drag or widget.focusable) then
      return widget
    end
  end
  return nil
end

--- What a drag or the wheel scrolls there.
---@return kit.internal.ui.Scroller
function Panel:_scrollerAt(widget, x, y)
  local own = widget and widget._scroller
  return own and own.range > 0 and not self._scroller:isOnBar(x, y) and own or self._scroller
end

--- A press ended where it began, on a widget or on none.
---@param widget kit.ui.Widget?
function Panel:_click(widget, x, y)
  if widget and self:_offers(widget) then widget:click(x, y) end
end

local function isFar(panel, widget, sign)
  local scroller = panel._scroller
  local beyond = sign > 0 and widget._y - scroller.top - scroller.view or scroller.top - widget._y - widget._height
  return beyond > scroller.view / 4
end

local function moveFocus(panel, command, isRepeat)
  local focused, share = panel.focused, SCROLLS[command]
  local target = focused and neighbour(panel._focusable, focused, command, false)
  -- Long text on the way is scrolled through, so that it can be read.
  if share and (not target or isFar(panel, target, share))
    and panel._scroller:moveBy(share * panel._scroller.view) then
    return
  end
  target = target or focused and neighbour(panel._focusable, focused, command, not isRepeat)
  if not target then return end
  panel._revealing = true
  panel:_setFocus(target)
end

--- Does what a key or a gamepad asks for. Returns whether the command means anything here.
---@param command string
---@param isRepeat boolean
---@param device "keyboard"|"gamepad"
---@return boolean
function Panel:_command(command, isRepeat, device)
  local focused = self.focused
  local answer = focused and focused:command(command, isRepeat, device)
  if answer == true then
    self._revealing = true
    return true
  end
  if command == "back" then
    local onBack = self.onBack
    if onBack then onBack(self) end
    return onBack ~= nil
  end
  if not (focused or self.modal) then return false end
  moveFocus(self, answer or command, isRepeat)
  return true
end

---@param dt number
function Panel:_tick(dt)
  self._controls:update(dt)
  if not self.visible then return end
  self._scroller:glide(dt)
  for _, widget in ipairs(self._widgets) do
    widget:_tick(dt)
    if widget.update then widget:update(dt) end
  end
end

function Panel:_handle(event, ...)
  return self._controls:handle(event, ...)
end

function Panel:_drawOverlay()
  self:_layOut()
  self:_drawPanel()
end

function Panel:_drawPanel()
  if self.status ~= "active" then self:_sleep() end
  local style, left, top, width, height = self._style, self._left, self._top, self._root._width, self._height
  love.graphics.push("all")
  if self._shades then
    love.graphics.setColor(0, 0, 0, 0.6)
    love.graphics.rectangle("fill", 0, 0, screen.getSize())
  end
  if self.panel and #self._widgets > 1 then
    style:box(style.panelColor, left, top, width, height)
    style:frame(style.widgetColor, left, top, width, height)
  end
  local scroller = self._scroller
  scroller:drawBar(style)
  if scroller.range > 0 then love.graphics.intersectScissor(left, scroller.top, width, scroller.view) end
  for _, widget in ipairs(self._widgets) do
    if widget.draw and widget._y < top + height and widget._y + widget._height > top then
      love.graphics.setColor(1, 1, 1, 1)
      love.graphics.setFont(style.font)
      widget:draw(widget._x, widget._y, widget._width, widget._height, style)
    end
  end
  love.graphics.pop()
end

return Panel
