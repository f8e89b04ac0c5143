-- A box that waits for the player to press a new control.
local Button = require("kit.ui.Button")
local Label = require("kit.ui.Label")
local Menu = require("kit.ui.Menu")
local Row = require("kit.ui.Row")
local controlName = require("kit.internal.ui.controlName")
local options = require("kit.internal.options")
local phrase = require("kit.internal.ui.phrase")
local words = require("kit.words")

-- An axis counts once it has been near rest, and then goes far.
local AXIS_REST, AXIS_ON = 0.3, 0.6
local DOUBLE_CLICK_SECONDS = 0.4
local AXES = { "leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright" }

---@class kit.internal.ui.Capture: kit.ui.Menu
---@field action string
---@field device "keyboard"|"gamepad"
---@field timeout number
---@field canClear boolean
---@field onControl fun(control: string?): (fun(): string)? Gets nil for Clear. Returns the reason if it refuses.
---@overload fun(fields: table): kit.internal.ui.Capture
local Capture = Menu:extend({ _shades = true })
options.declare(Capture, "action device timeout canClear onControl")

local function offer(capture, control)
  local refusal = capture.onControl(control)
  if not refusal then return capture:destroy() end
  capture._refusal.text, capture._refusal.visible, capture._secondsLeft = refusal, true, capture.timeout
end

local function button(key, onPress)
  return Button({ text = function() return phrase(key) end, focusable = false, onPress = onPress })
end

---@param fields table
function Capture:new(fields)
  Menu.new(self, fields)
  self.onBack, self._secondsLeft, self._isTilted = self.destroy, self.timeout, {}
  local isPad = self.device == "gamepad"
  self:add(Label({ text = function()
    return phrase(isPad and "rebind.pressPad" or "rebind.pressKey", { action = words.label(self.action) })
  end }))
  self._refusal = self:add(Label({ visible = false }))
  self:add(Label({ enabled = false, text = function()
    local control = controlName(isPad and "pad:back" or "escape")
    return phrase("rebind.wait", { control = control, seconds = math.ceil(self._secondsLeft) })
  end }))
  self:add(Row({
    self.canClear and button("rebind.clear", function() offer(self, nil) end),
    button("rebind.cancel", function() self:destroy() end),
  }))
  for _, pad in ipairs(love.joystick and love.joystick.getJoysticks() or {}) do
    self._isTilted[pad] = {}
    for _, axis in ipairs(AXES) do self._isTilted[pad][axis] = math.abs(pad:getGamepadAxis(axis)) > AXIS_REST end
  end
end

function Capture:update(dt)
  self._refusal.color, self._secondsLeft = self._style.accentColor, self._secondsLeft - dt
  if self._secondsLeft <= 0 then self:destroy() end
end

local function controlOfAxis(capture, pad, axis, position)
  local isTilted = capture._isTilted[pad] or {}
  capture._isTilted[pad] = isTilted
  if math.abs(position) < AXIS_REST then isTilted[axis] = false end
  if isTilted[axis] or math.abs(position) < AXIS_ON then return nil end
  isTilted[axis] = true
  if axis:find("^trigger") then return position > 0 and "pad:" .. axis or nil end
  return "pad:" .. axis .. (position < 0 and "-" or "+")
end

--- The control that an event presses, and its device.
local function controlOf(capture, event, first, second, third, fourth)
  if event == "keypressed" then return not third and first, "keyboard" end
  if event == "mousepressed" then
    capture:_layOut()
    return not fourth and not capture:_widgetAt(first, second) and "mouse:" .. third, "keyboard"
  end
  if event == "gamepadpressed" then return capture:_listensTo(first) and "pad:" .. second, "gamepad" end
  if event == "gamepadaxis" then
    return capture:_listensTo(first) and controlOfAxis(capture, first, second, third), "gamepad"
  end
end

function Capture:_handle(event, ...)
  -- The second half of a double click on a slot is no answer.
  if event == "mousepressed" and select(5, ...) == 2 and self.timeout - self._secondsLeft < DOUBLE_CLICK_SECONDS then
    return true
  end
  local control, device = controlOf(self, event, ...)
  if not control then return Menu._handle(self, event, ...) or event == "keypressed" end
  local cancels = control == "escape" or control == "appback" or control == "pad:back"
  if device == self.device and not cancels then
    offer(self, control)
  elseif cancels or control == "pad:b" or event == "mousepressed" then
    self:destroy()
  end
  return true
end

--- A tap beside the box cancels.
function Capture:_click(widget, x, y)
  if not self:_contains(x, y) then return self:destroy() end
  Menu._click(self, widget, x, y)
end

return Capture
