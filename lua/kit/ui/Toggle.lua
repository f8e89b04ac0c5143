-- A switch that is on or off.
local Setting = require("kit.internal.ui.Setting")
local Widget = require("kit.ui.Widget")
local check = require("kit.internal.check")

---@class kit.ui.Toggle: kit.internal.ui.Setting
---@field value boolean
---@field onChange fun(self, value: boolean)? Hook: the player changed it.
---@overload fun(fields?: table): kit.ui.Toggle
local Toggle = Setting:extend({ value = false, _stretches = false })

-- It has no use for left and right, so the focus moves as from a button.
---@return boolean|string|nil
function Toggle:command(command)
  return Widget.command(self, command)
end

function Toggle:_check()
  Setting._check(self)
  check.type(self.value, "boolean", "A toggle's value")
end

function Toggle._controlWidth(_, style)
  return math.floor(style.fontSize) * 2
end

function Toggle:press()
  self:_change(not self.value)
end

function Toggle:_drawControl(x, y, width, height, style)
  local size, inset = math.floor(style.fontSize), style.border * 2
  x, y = x + width - size * 2, y + math.floor((height - size) / 2)
  style:box(self.value and self:_ink(style, style.accentColor) or style.wellColor, x, y, size * 2, size)
  style:box(self.value and style.wellColor or style.dimColor, x + inset + (self.value and size or 0), y + inset,
    size - inset * 2, size - inset * 2)
end

return Toggle
