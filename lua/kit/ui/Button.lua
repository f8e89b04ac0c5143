-- A label in a box, which can be pressed.
local Label = require("kit.ui.Label")
local options = require("kit.internal.options")

---@class kit.ui.Button: kit.ui.Label
---@field onPress fun(self)? Hook.
---@overload fun(fields?: table): kit.ui.Button
local Button = Label:extend({ focusable = true, _sidePadding = 2 })
options.declare(Button, "onPress")

---@param style kit.ui.Style
function Button:measure(style, width)
  local sides = math.floor(style.padding * self._sidePadding) * 2
  local textWidth, textHeight = Label.measure(self, style, width - sides)
  return textWidth + sides, textHeight + style.padding * 2
end

function Button:press()
  if self.onPress then self:onPress() end
end

---@param style kit.ui.Style
function Button:draw(x, y, width, height, style)
  local side = math.floor(style.padding * self._sidePadding)
  self:drawBackground(x, y, width, height, style)
  Label.draw(self, x + side, y, width - side * 2, height, style)
end

return Button
