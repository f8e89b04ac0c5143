-- A number between two limits.
local Setting = require("kit.internal.ui.Setting")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

local DEFAULT_STEPS = 20
local SIGNS = { left = -1, right = 1 }

---@class kit.ui.Slider: kit.internal.ui.Setting
---@field value number By default, `min`.
---@field min number
---@field max number
---@field step number? By default, a twentieth of the range.
---@field onChange fun(self, value: number)? Hook: the player changed it.
---@overload fun(fields?: table): kit.ui.Slider
local Slider = Setting:extend({ min = 0, max = 1 })
options.declare(Slider, "min max step")

function Slider:_check()
  Setting._check(self)
  check.finite(self.min, "min")
  check.finite(self.max, "max")
  check.that(self.max > self.min, "max", "more than min", self.max)
  if self.step then check.positive(self.step, "step") end
  if self.value == nil then self.value = self.min end
  check.finite(self.value, "A slider's value")
end

function Slider._controlWidth(_, style)
  return math.floor(style.fontSize * 6)
end

local function stepOf(slider)
  return slider.step or (slider.max - slider.min) / DEFAULT_STEPS
end

local function clamp(slider, value)
  return math.max(slider.min, math.min(value, slider.max))
end

local function moveTo(slider, steps)
  -- Three steps of 0.1 are to be 0.3.
  local value = clamp(slider, slider.min + steps * stepOf(slider))
  slider:_change(math.abs(value) < stepOf(slider) * 1e-9 and 0 or clamp(slider, tonumber(("%.14g"):format(value))))
end

---@return boolean|string|nil
function Slider:command(command)
  local sign = SIGNS[command]
  if not sign then return Setting.command(self, command) end
  local steps = (clamp(self, self.value) - self.min) / stepOf(self)
  moveTo(self, sign * (math.floor(sign * steps + 1e-6) + 1))
  return true
end

local function knobWidth(style)
  return math.floor(style.fontSize / 2)
end

function Slider:drag(x, _, isStart)
  local left, width = self:_getControl()
  local knob = knobWidth(self.menu._style)
  if isStart and x < left - knob then return false end
  local share = (x - left - knob / 2) / math.max(1, width - knob)
  -- The end is `max`, even if that is not on a step.
  moveTo(self, share >= 1 and math.huge or math.floor(share * (self.max - self.min) / stepOf(self) + 0.5))
  return true
end

function Slider:click(x, y)
  self:drag(x, y, true)
end

function Slider:_drawControl(x, y, width, height, style)
  local knob, size, thickness = knobWidth(style), math.floor(style.fontSize), style.border * 4
  local filled = math.floor((width - knob) * (clamp(self, self.value) - self.min) / (self.max - self.min) + 0.5)
  local top = y + math.floor((height - thickness) / 2)
  style:box(self.held and style.widgetColor or style.wellColor, x, top, width, thickness)
  style:box(self:_ink(style, style.accentColor), x, top, filled + knob, thickness)
  style:box(self:_ink(style, style.textColor), x + filled, y + math.floor((height - size) / 2), knob, size)
end

return Slider
