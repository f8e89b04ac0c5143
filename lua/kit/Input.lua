-- Named actions, such as "jump", bound to keys, mouse buttons and gamepads.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

local PAD_CONTROLS = {}
for button in ("a b x y back guide start leftstick rightstick leftshoulder rightshoulder " ..
  "dpup dpdown dpleft dpright"):gmatch("%S+") do
  PAD_CONTROLS[button] = { button = button }
end
for axis in ("leftx lefty rightx righty"):gmatch("%S+") do
  PAD_CONTROLS[axis .. "-"], PAD_CONTROLS[axis .. "+"] = { axis = axis, sign = -1 }, { axis = axis, sign = 1 }
end
for axis in ("triggerleft triggerright"):gmatch("%S+") do PAD_CONTROLS[axis] = { axis = axis, sign = 1 } end

---@class kit.Input: kit.Class
---@field actions table<string, string[]>? The first bindings, as for `bind`.
---@field joystick love.Joystick? The one gamepad to listen to. By default, all of them.
---@field deadZone number How far a stick must move to count, from 0 to 1.
---@field onPress fun(self, action: string)? Hook: an action began.
---@field onRelease fun(self, action: string)? Hook: an action ended.
---@field _isBlocked boolean? Set by the stage while a menu has the player's attention.
---@overload fun(fields?: table): kit.Input
local Input = Class:extend({ deadZone = 0.25 })
options.declare(Input, "actions joystick deadZone onPress onRelease")

---@param fields table?
function Input:new(fields)
  Class.new(self, fields)
  check.fraction(self.deadZone, "deadZone")
  self._byName, self._sorted, self._tapped, self._withheld = {}, {}, {}, {}
  Input.reset(self)
end

local function parse(control)
  check.type(control, "string", "A control")
  local device, name = control:match("^(%a+):(.+)$")
  if device == "pad" then return check.choice(PAD_CONTROLS, name, "gamepad control") end
  if device == "mouse" and name:match("^[1-9]%d?$") then return { mouse = tonumber(name) } end
  local isKey, scancode = pcall(love.keyboard.getScancodeFromKey, control)
  -- LÖVE 12 takes any word for a key.
  if not isKey or love._version_major >= 12 and scancode == "unknown" and #control > 1 then
    check.fail("Unknown control '%s', expected a key such as 'space', or 'mouse:1', 'pad:a' or 'pad:leftx-'", control)
  end
  return { key = control }
end

--- Defines an action, or replaces its controls.
---@param name string
---@param controls string[] Such as `{ "space", "mouse:1", "pad:a", "pad:leftx-" }`.
function Input:bind(name, controls)
  check.type(name, "string", "An action's name")
  check.that(type(controls) == "table", "The controls of '" .. name .. "'", "a list such as { \"space\" }", controls)
  local parsed, listed = {}, {}
  for _, control in ipairs(controls) do
    if not parsed[control] then parsed[control], listed[#listed + 1] = parse(control), control end
  end
  if not self._byName[name] then
    self._byName[name] = { name = name, value = 0, pressed = false, released = false }
    -- By name, so that hooks run in the same order every time; in a new list, as a hook may be the caller.
    self._sorted = { self._byName[name], unpack(self._sorted) }
    table.sort(self._sorted, function(a, b) return a.name < b.name end)
  end
  self._byName[name].controls, self._byName[name].listed = parsed, listed
end

--- Gives the actions in `actions` their first controls again.
function Input:reset()
  check.type(self.actions or {}, "table", "actions")
  for name, controls in pairs(self.actions or {}) do self:bind(name, controls) end
end

--- The names of the actions, sorted.
---@return string[]
function Input:getActions()
  local names = {}
  for index, action in ipairs(self._sorted) do names[index] = action.name end
  return names
end

--- A new list of an action's controls.
---@param action string
---@return string[]
function Input:getControls(action)
  return { unpack(check.choice(self._byName, action, "action").listed) }
end

--- Every action's controls, as a table to save.
---@return table<string, string[]>
function Input:getBindings()
  local bindings = {}
  for name in pairs(self._byName) do bindings[name] = self:getControls(name) end
  return bindings
end

--- Takes back what `getBindings` gave, also in another version of the game. An action that is not in it, or has a
--- control that does not exist, stays as it is.
---@param bindings table<string, string[]>?
function Input:setBindings(bindings)
  check.type(bindings or {}, "table", "The bindings")
  for name, controls in pairs(bindings or {}) do
    if self._byName[name] then pcall(self.bind, self, name, controls) end
  end
end

--- The control that an event presses, if any.
---@param event string
---@return string?
function Input:_pressedBy(event, first, second, third)
  if event == "keypressed" and not third then return first end
  if event == "mousepressed" then return "mouse:" .. third end
  if event == "gamepadpressed" and first == (self.joystick or first) then return "pad:" .. second end
  return nil
end

--- Takes note of an event, so that a tap which begins and ends between two updates still counts.
---@param event string The name of a LÖVE callback.
---@param ... any Its arguments.
function Input:handle(event, ...)
  local control = self:_pressedBy(event, ...)
  if control then self._tapped[control], self._withheld[control] = true, nil end
end

--- A menu has taken this event, so its control counts as up until it is let go.
---@param event string
function Input:_withhold(event, ...)
  local control = self:_pressedBy(event, ...)
  if control then self._withheld[control] = true end
end

local function read(control, pads, deadZone)
  if control.key then return love.keyboard.isDown(control.key) and 1 or 0 end
  if control.mouse then return love.mouse.isDown(control.mouse) and 1 or 0 end
  local value = 0
  for _, pad in ipairs(pads) do
    if control.button then
      if pad:isGamepadDown(control.button) then return 1 end
    else
      local tilt = pad:getGamepadAxis(control.axis) * control.sign
      if tilt > deadZone then value = math.max(value, (tilt - deadZone) / (1 - deadZone)) end
    end
  end
  return value
end

local function padsOf(input)
  return input.joystick and { input.joystick } or love.joystick and love.joystick.getJoysticks() or {}
end

---@return number value, boolean isTapped
local function measure(input, action, pads)
  local value = 0
  for text, control in pairs(action.controls) do
    if input._tapped[text] then return 1, true end
    local own = read(control, pads, input.deadZone)
    if own == 0 then input._withheld[text] = nil end
    if not input._withheld[text] then value = math.max(value, own) end
  end
  return value, false
end

--- The scene is changing. What has just been pressed was for the old one, so the new one sees it neither begin nor end.
function Input:_spend()
  self._tapped = {}
  local pads = padsOf(self)
  for _, action in ipairs(self._sorted) do
    action.isSpent = action.isSpent or action.pressed or action.value == 0 and measure(self, action, pads) > 0
    action.pressed, action.released = false, false
  end
end

local function tell(listener, action)
  if action.released and listener.onRelease then listener:onRelease(action.name) end
  if action.pressed and listener.onPress then listener:onPress(action.name) end
end

--- Reads the devices and runs the hooks. A stage calls this for you, once a step.
---@param listener table? Another object whose `onPress` and `onRelease` are to run.
function Input:update(listener)
  local actions, tapped, pads = self._sorted, self._tapped, padsOf(self)
  for _, action in ipairs(actions) do
    local raw, isTapped = measure(self, action, pads)
    local value, wasHeld = self._isBlocked and 0 or raw, action.value > 0
    local isSpent = action.isSpent and not isTapped
    action.pressed = value > 0 and not isSpent and (not wasHeld or action.isSpent == true)
    action.released = value == 0 and wasHeld and not isSpent
    -- What is held under a menu does not begin anew when that closes.
    action.value, action.isSpent = value, raw > 0 and (isSpent or self._isBlocked)
  end
  for text in pairs(tapped) do tapped[text] = nil end
  for _, action in ipairs(actions) do
    tell(self, action)
    if listener then tell(listener, action) end
  end
end

--- Whether the action began in this step.
---@param action string
---@return boolean
function Input:pressed(action)
  return check.choice(self._byName, action, "action").pressed
end

--- Whether the action is on.
---@param action string
---@return boolean
function Input:held(action)
  return self:value(action) > 0
end

--- Whether the action ended in this step.
---@param action string
---@return boolean
function Input:released(action)
  return check.choice(self._byName, action, "action").released
end

--- How strongly the action is on, from 0 to 1. Only sticks and triggers give values between.
---@param action string
---@return number
function Input:value(action)
  return check.choice(self._byName, action, "action").value
end

--- Two opposite actions as one number from -1 to 1.
---@param negative string
---@param positive string
---@return number
function Input:axis(negative, positive)
  return self:value(positive) - self:value(negative)
end

return Input
