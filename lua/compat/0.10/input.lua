-- 0.10: events, and asking about keys, the mouse and gamepads.
local layers = ...
local type, select, pcall, ipairs = type, select, pcall, ipairs

local HAT_DIRECTIONS = { ["1"] = "u", ["2"] = "r", ["4"] = "d", ["8"] = "l" }

--- How SDL's mappings spell the controls whose names differ.
local SDL_NAMES = { triggerleft = "lefttrigger", triggerright = "righttrigger" }

--- Passes each event that leaves the queue through `translate`.
---@param event any
---@param translate function
function layers.translateEvents(event, translate)
  local take, wait = event.poll_i, event.wait
  function event.poll_i() return translate(take()) end
  function event.wait() return translate(wait()) end
end

---@return any ...
local function withoutClicks(name, ...)
  if name ~= "mousepressed" and name ~= "mousereleased" then return name, ... end
  local x, y, button, isTouch = ...
  return name, x, y, button, isTouch
end

---@param event any
local function patchEvents(event)
  local quit = event.quit
  layers.translateEvents(event, withoutClicks)

  -- Games use it as a button's callback, so it gets values that no event can hold.
  function event.quit(code)
    return quit((type(code) == "number" or type(code) == "string") and code or nil)
  end
end

--- A version of `isDown` for which a name that is no key's is never down.
---@param isDown function
---@return function
local function lenient(isDown)
  local isKnown = setmetatable({}, { __index = function(known, name)
    if type(name) ~= "string" and type(name) ~= "number" then return true end
    known[name] = pcall(isDown, name)
    return known[name]
  end })
  return function(...)
    local list = type((...)) == "table" and ... or nil
    for index = 1, list and #list or select("#", ...) do
      local name = list and list[index] or select(index, ...)
      if isKnown[name] and isDown(name) then return true end
    end
    return false
  end
end

---@param joystick any
local function patchJoystick(joystick)
  local getMappingString = joystick.getGamepadMappingString

  function joystick.getGamepadMapping(owner, control)
    if type(owner) ~= "string" then return owner:getGamepadMapping(control) end
    local pattern = "," .. (SDL_NAMES[control] or control) .. ":[+-]?(%a)(%d+)%.?(%d*)"
    local kind, index, hat = (getMappingString(owner) or ""):match(pattern)
    if kind == "h" then return "hat", index + 1, HAT_DIRECTIONS[hat] end
    if kind then return kind == "a" and "axis" or "button", index + 1 end
  end
end

return {
  ["love.event"] = patchEvents,
  ["love.joystick"] = patchJoystick,
  ["love.keyboard"] = function(keyboard)
    for _, name in ipairs({ "isDown", "isScancodeDown" }) do keyboard[name] = lenient(keyboard[name]) end
  end,
  ["love.mouse"] = function(mouse) mouse.hasCursor = mouse.isCursorSupported end,
}
