-- A widget with its text on the left, and a control for its value on the right.
local Widget = require("kit.ui.Widget")
local options = require("kit.internal.options")

---@class kit.internal.ui.Setting: kit.ui.Widget
---@field _controlWidth fun(self, style: kit.ui.Style): number
---@field _drawControl fun(self, x: number, y: number, width: number, height: number, style: kit.ui.Style)
local Setting = Widget:extend({ focusable = true, _stretches = true })
options.declare(Setting, "value onChange")

--- The widths of the text and of the control. Controls take half where they can, so that they line up.
local function split(setting, style, width)
  local room, text = width - style.padding * 4, setting._text.width
  if text == 0 then return 0, math.max(0, room) end
  room = math.max(0, room - style.padding * 2)
  local control, half = setting:_controlWidth(style), math.floor(room / 2)
  if setting._stretches then
    control = math.max(math.min(math.max(control, half), room - text), math.min(control, half))
  end
  return room - control, control
end

---@param style kit.ui.Style
function Setting:measure(style, width)
  local text, control = self._text.width, self:_controlWidth(style)
  local wanted = text + control + style.padding * (text > 0 and 6 or 4)
  return wanted, self._text:getHeight(width < wanted and split(self, style, width) or math.huge) + style.padding * 2
end

--- The left and the width of the control.
---@return number left, number width
function Setting:_getControl()
  local style = self.menu._style
  local _, control = split(self, style, self._width)
  return self._x + self._width - style.padding * 2 - control, control
end

--- Left and right are the control's own, so up and down must reach the widgets beside it too.
---@return boolean|string|nil
function Setting:command(command)
  return command == "up" and "previous" or command == "down" and "next" or Widget.command(self, command)
end

---@param style kit.ui.Style
function Setting:draw(x, y, width, height, style)
  local text, control = split(self, style, width)
  self:drawBackground(x, y, width, height, style)
  love.graphics.setColor(self:_ink(style, style.textColor))
  self._text:draw(x + style.padding * 2, y, text, height, "left")
  self:_drawControl(x + width - style.padding * 2 - control, y, control, height, style)
end

return Setting
