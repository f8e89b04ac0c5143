-- Text, which wraps if it is too long.
local Style = require("kit.internal.ui.Style")
local Text = require("kit.internal.ui.Text")
local Widget = require("kit.ui.Widget")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

---@class kit.ui.Label: kit.ui.Widget
---@field size number? Of its font. By default, the theme's.
---@field color number[]? By default, the theme's.
---@field align "left"|"center"|"right"
---@overload fun(fields?: table): kit.ui.Label
local Label = Widget:extend({ align = "center" })
options.declare(Label, "size color align")

function Label:_check()
  Widget._check(self)
  if self.size then check.positive(self.size, "size") end
  if self.color then Style.checkColor(self.color, "color") end
  check.choice(Text.ALIGN, self.align, "align")
end

---@param style kit.ui.Style
function Label:draw(x, y, width, height, style)
  love.graphics.setColor(self:_ink(style, self.color or style.textColor))
  self._text:draw(x, y, width, height, self.align)
end

return Label
