-- A part of a menu. Extend it, or one of its subclasses, to make a widget of your own.
local Class = require("kit.Class")
local Text = require("kit.internal.ui.Text")
local check = require("kit.internal.check")
local options = require("kit.internal.options")
local words = require("kit.words")

---@class kit.ui.Widget: kit.Class
---@field text string|number|function? Goes through `words.label` each frame.
---@field visible boolean If false, it takes no room.
---@field enabled boolean If false, it is dimmed and cannot be used.
---@field focusable boolean Whether keys and gamepads reach it.
---@field width number? In place of what it measures.
---@field height number? In place of what it measures.
---@field grow number Its share of the spare room in its row or column.
---@field menu kit.ui.Menu? The menu that shows it. Read only.
---@field focused boolean Read only.
---@field hovered boolean Whether the mouse is over it. Read only.
---@field held boolean Whether the mouse or a finger is down on it. Read only.
---@field update fun(self, dt: number)? Hook: once a step, while it is shown.
---@field draw fun(self, x: number, y: number, width: number, height: number, style: kit.ui.Style)? Hook.
---@field press fun(self)? Hook: it was clicked or tapped, or got Enter, Space or A.
---@field drag (fun(self, x: number, y: number, isStart: boolean): boolean?)? Hook: true accepts a drag that starts.
---@field _x number
---@field _y number
---@field _width number
---@field _height number
---@field _text kit.internal.ui.Text
---@field [string] any
---@overload fun(fields?: table): kit.ui.Widget
local Widget = Class:extend({
  visible = true, enabled = true, focusable = false, grow = 0, focused = false, hovered = false, held = false,
  _x = 0, _y = 0, _width = 0, _height = 0,
})
options.declare(Widget, "text visible enabled focusable width height grow data " ..
  "update measure draw drawBackground press click drag command")

---@param fields table?
function Widget:new(fields)
  Class.new(self, fields)
  self:_check()
end

--- Refuses bad fields: when it is made, and at each layout.
function Widget:_check()
  if self.width then check.notNegative(self.width, "width") end
  if self.height then check.notNegative(self.height, "height") end
  check.notNegative(self.grow, "grow")
  if self.text and self._hasNoText then check.fail("A row, a column or a list has no text. Use a ui.Label") end
  local kind = type(self.text)
  check.that(not self.text or kind == "string" or kind == "number" or kind == "function", "text",
    "a string, a number or a function", self.text)
end

--- Hook: the width and the height that it needs, if it may be at most `width` wide.
---@param style kit.ui.Style
---@param width number
---@return number
---@return number
function Widget:measure(style, width)
  return math.min(self._text.width, width), self.text and self._text:getHeight(width) or style.lineHeight
end

--- Hook: a key or a gamepad asks something of it. Returns true if it used that, or another command for the menu.
---@param command string
---@param _isRepeat boolean?
---@param _device "keyboard"|"gamepad"?
---@return boolean|string|nil
function Widget:command(command, _isRepeat, _device) -- luacheck: no unused args
  if command ~= "accept" or not self.press then return false end
  self:press()
  return true
end

--- Hook: a click or a tap on it ended at this point of the screen.
---@param _x number
---@param _y number
function Widget:click(_x, _y) -- luacheck: no unused args
  if self.press then self:press() end
end

--- Its left, top, width and height on the screen, as it was last shown.
---@return number left, number top, number width, number height
function Widget:getBounds()
  return self._x, self._y, self._width, self._height
end

--- Draws the box that shows whether it is focused, hovered or held.
---@param style kit.ui.Style
function Widget:drawBackground(x, y, width, height, style)
  local isLit = self.focused or self.hovered
  style:box(self.held and style.wellColor or isLit and style.focusColor or style.widgetColor, x, y, width, height)
  if self.focused then style:frame(style.accentColor, x, y, width, height) end
end

--- The colour, or the dim one while it cannot be used.
---@param style kit.ui.Style
---@param color number[]
function Widget:_ink(style, color)
  return self._usable and color or style.dimColor
end

--- Sets `value` as a player did.
function Widget:_change(value)
  if value == self.value then return end
  self.value = value
  if self.onChange then self:onChange(value) end
end

-- Layout takes three walks: the widths that widgets want, their heights at the widths they get, and their places.

---@param style kit.ui.Style
---@return integer
function Widget:_measureWidth(style)
  self:_check()
  self._text = self._text or Text()
  self._text:set(self.text and words.label(self.text) or "", style:_fontOf(self.size or style.fontSize))
  local width = self.width or self:measure(style, math.huge)
  check.that(type(width) == "number" and width >= 0, "The width that measure returns", "a number from 0 up", width)
  self._wanted = math.ceil(width)
  return self._wanted
end

---@param style kit.ui.Style
---@param width number
function Widget:_fitWidth(style, width)
  local height = self.height or select(2, self:measure(style, width))
  check.notNegative(height, "The height that measure returns")
  self._width, self._height = width, math.ceil(height)
end

---@param panel kit.internal.ui.Panel
function Widget:_place(panel, x, y, height, isUsable)
  local widgets = panel._widgets
  widgets[#widgets + 1] = self
  self.menu, self._shownIn, self._usable = panel, widgets, isUsable and self.enabled
  self._x, self._y, self._height = x, y, height
end

--- Moves it down, as its menu scrolls.
function Widget:_shift(distance)
  self._y = self._y + distance
end

--- The top and the height of what must be in view while it has the focus.
---@return number, number
function Widget:_getFocusSpan()
  return self._y, self._height
end

function Widget:_tick(dt)
  if self._scroller then self._scroller:glide(dt) end
end

--- Only a text field minds whether the keyboard is its own.
---@type fun(self, isAllowed: boolean)
Widget._setTyping = function() end

return Widget
