-- An input's controls as slots, and the rules for changing them: none is doubled, and no action is left without.
local Class = require("kit.Class")

---@class kit.internal.ui.Slots: kit.Class
---@field [string] any
---@overload fun(input: kit.Input, actions: string[]): kit.internal.ui.Slots
local Slots = Class:extend()

---@param input kit.Input
---@param actions string[] Those that the player sees. Others never change.
function Slots:new(input, actions)
  self._input, self._isListed = input, {}
  for _, action in ipairs(actions) do self._isListed[action] = true end
end

local function deviceOf(control)
  return control:find("^pad:") and "gamepad" or "keyboard"
end

local function indexOf(list, value)
  for index, other in ipairs(list) do
    if other == value then return index end
  end
  return nil
end

local function only(device, controls)
  local found = {}
  for _, control in ipairs(controls) do
    if deviceOf(control) == device then found[#found + 1] = control end
  end
  return found
end

--- An action's controls on a device.
---@param device "keyboard"|"gamepad" The mouse goes with the keyboard.
---@return string[]
function Slots:get(action, device)
  return only(device, self._input:getControls(action))
end

local function defaultsOf(slots, action)
  local actions = slots._input.actions
  return actions and actions[action] or {}
end

--- How many slots it takes to show an action, now and after a reset.
---@return integer
function Slots:count(action, device)
  return math.max(#self:get(action, device), #only(device, defaultsOf(self, action)))
end

--- Puts `new`, or nothing, in the place of `old`, or at the end.
local function replace(slots, action, old, new)
  local controls = slots._input:getControls(action)
  local index = indexOf(controls, old) or #controls + 1
  if new and not indexOf(controls, new) then controls[index] = new else table.remove(controls, index) end
  slots._input:bind(action, controls)
end

-- The action may be the one that opens the menus, and the device the only one that the player has.
local function isLast(slots, action, device)
  if #slots:get(action, device) > 1 then return false end
  local defaults = defaultsOf(slots, action)
  return not defaults[1] or only(device, defaults)[1] ~= nil
end

--- Puts a control in a slot, or with none clears it. Returns whether that is allowed, and what to tell the player.
---@param control string?
---@return boolean
---@return { key: string, action: string, control: string? }?
function Slots:set(action, device, index, control)
  local own = self:get(action, device)
  local old = own[index]
  if control == old then return true end
  if not control then
    if isLast(self, action, device) then return false, { key = "rebind.needed", action = action, control = old } end
    replace(self, action, old, nil)
    return true
  end
  if indexOf(own, control) then
    if not old then return true end
    local controls = self._input:getControls(action)
    local here, there = indexOf(controls, old), indexOf(controls, control)
    controls[here], controls[there] = control, old
    self._input:bind(action, controls)
    return true
  end

  local owners = {}
  for _, other in ipairs(self._input:getActions()) do
    local isShared = indexOf(defaultsOf(self, action), control) and indexOf(defaultsOf(self, other), control)
    if indexOf(self:get(other, device), control) and not isShared then
      if not self._isListed[other] or not old and isLast(self, other, device) then
        return false, { key = "rebind.needed", action = other, control = control }
      end
      owners[#owners + 1] = other
    end
  end
  for _, other in ipairs(owners) do replace(self, other, control, old) end
  replace(self, action, old, control)
  return true, owners[1] and { key = old and "rebind.swapped" or "rebind.moved", action = owners[1],
    control = old or control }
end

return Slots
