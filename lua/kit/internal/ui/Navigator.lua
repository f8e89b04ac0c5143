-- Turns keys, gamepad buttons and the left stick into commands such as "down", and repeats those that are held.
-- They are fixed, so that no change of a game's controls can lock a player out of its menus.
local Class = require("kit.Class")

local REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 0.08
-- A stick that trembles around one limit would count again and again.
local STICK_ON, STICK_OFF = 0.55, 0.35

local KEYS = {
  up = "up", down = "down", left = "left", right = "right", tab = "next", pageup = "pageUp", pagedown = "pageDown",
  home = "first", ["end"] = "last", backspace = "backspace", delete = "delete",
  ["return"] = "accept", kpenter = "accept", space = "accept", escape = "back", appback = "back",
}
local SHORTCUTS = { a = "selectAll", c = "copy", x = "cut", v = "paste" }
local BUTTONS = {
  dpup = "up", dpdown = "down", dpleft = "left", dpright = "right", leftshoulder = "pageUp",
  rightshoulder = "pageDown", a = "accept", b = "back", x = "backspace",
}
local TILTS = { up = { "lefty", -1 }, down = { "lefty", 1 }, left = { "leftx", -1 }, right = { "leftx", 1 } }
local REPEATED = {
  up = true, down = true, left = true, right = true, next = true, previous = true, pageUp = true, pageDown = true,
  backspace = true, delete = true,
}

---@class kit.internal.ui.Navigator: kit.Class
---@field [string] any
---@overload fun(): kit.internal.ui.Navigator
local Navigator = Class:extend()

function Navigator:new()
  self._tilts = setmetatable({}, { __mode = "k" })
end

local function hold(navigator, command, device, isDown)
  navigator._held = REPEATED[command] and { command = command, device = device, isDown = isDown, wait = REPEAT_DELAY }
  return command
end

local function commandOfKey(key)
  local isDown = love.keyboard.isDown
  -- Windows reports AltGr, which types letters, as Ctrl and Alt.
  if SHORTCUTS[key] and isDown("lctrl", "rctrl", "lgui", "rgui") and not isDown("ralt") then return SHORTCUTS[key] end
  if key == "tab" and isDown("lshift", "rshift") then return "previous" end
  -- Alt+Enter is left to the game, for full screen.
  if key == "return" and isDown("lalt", "ralt") then return nil end
  return KEYS[key]
end

local function tilt(pad, direction)
  return pad:getGamepadAxis(TILTS[direction][1]) * TILTS[direction][2]
end

--- Notes where a stick points. Returns the direction if it is a new one.
local function readStick(navigator, pad)
  local before = navigator._tilts[pad]
  if before and tilt(pad, before) > STICK_OFF then return nil end
  local x, y = pad:getGamepadAxis("leftx"), pad:getGamepadAxis("lefty")
  local direction = math.abs(x) > math.abs(y) and (x < 0 and "left" or "right") or (y < 0 and "up" or "down")
  navigator._tilts[pad] = tilt(pad, direction) > STICK_ON and direction or nil
  return navigator._tilts[pad]
end

--- The command that a key gives, if any. The system's own repeats give none.
---@return string?
function Navigator:key(key, isRepeat)
  if isRepeat then return nil end
  local command = commandOfKey(key)
  return command and hold(self, command, "keyboard", function() return love.keyboard.isDown(key) end)
end

---@return string?
function Navigator:button(pad, button)
  local command = BUTTONS[button]
  return command and hold(self, command, "gamepad", function() return pad:isGamepadDown(button) end)
end

---@return string?
function Navigator:stick(pad)
  local command = readStick(self, pad)
  return command and hold(self, command, "gamepad", function() return tilt(pad, command) > STICK_OFF end)
end

--- Forgets what is held, and takes sticks that are tilted now for old news.
---@param pads love.Joystick[]
function Navigator:reset(pads)
  self._held = nil
  for _, pad in ipairs(pads) do readStick(self, pad) end
end

--- The command to repeat now, if any, and its device. It asks the devices, since a release may go to another scene.
---@param dt number
---@return string?
---@return string?
function Navigator:update(dt)
  for pad, direction in pairs(self._tilts) do
    if tilt(pad, direction) <= STICK_OFF then self._tilts[pad] = nil end
  end
  local held = self._held
  if held and not held.isDown() then self._held = nil end
  if not self._held then return nil end
  held.wait = held.wait - dt
  if held.wait > 0 then return nil end
  held.wait = math.max(0, held.wait + REPEAT_INTERVAL)
  return held.command, held.device
end

return Navigator
