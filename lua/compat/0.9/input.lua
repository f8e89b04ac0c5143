-- 0.9: mouse buttons have names, the wheel is two buttons, and the space key is " ".
local layers = ...
local type, select = type, select

local BUTTON_NAMES = { "l", "r", "m", "x1", "x2" }
local BUTTON_NUMBERS = { l = 1, r = 2, m = 3, x1 = 4, x2 = 5 }

local function oldKey(key) return key == "space" and " " or key end
local function newKey(key) return key == " " and "space" or key end

--- Where the latest event had the mouse, which is where the wheel turns.
local mouseX, mouseY

--- Each returns the event as 0.9 had it. One that the game has pushed in that form stays as it is.
local translations = {}

function translations.keypressed(name, key, scancode, isRepeat)
  if type(scancode) ~= "string" then isRepeat = scancode end
  return name, oldKey(key), isRepeat
end

function translations.keyreleased(name, key)
  return name, oldKey(key)
end

function translations.mousepressed(name, x, y, button)
  mouseX, mouseY = x, y
  return name, x, y, BUTTON_NAMES[button] or button
end

translations.mousereleased = translations.mousepressed

function translations.mousemoved(name, x, y, dx, dy)
  mouseX, mouseY = x, y
  return name, x, y, dx, dy
end

function translations.wheelmoved(name, across, up)
  if up == 0 then return name, across, up end
  local x, y = mouseX, mouseY
  if not x and layers.modern.mouse then x, y = layers.modern.mouse.getPosition() end
  return "mousepressed", x or 0, y or 0, up > 0 and "wu" or "wd"
end

function translations.textedited(_, ...)
  return "textedit", ...
end

---@return any ...
local function translate(name, ...)
  local translation = translations[name]
  if translation then return translation(name, ...) end
  return name, ...
end

---@type runtime.Patches
local patches = {}

function patches.love(module)
  local createhandlers = module.createhandlers
  if not createhandlers then return end
  function module.createhandlers()
    createhandlers()
    function module.handlers.textedit(...)
      if module.textedit then return module.textedit(...) end
    end
  end
end

patches["love.event"] = function(event)
  local quit = event.quit
  layers.translateEvents(event, translate)
  function event.quit() return quit() end
end

patches["love.keyboard"] = function(keyboard)
  local isDown, toKey, toScancode = keyboard.isDown, keyboard.getKeyFromScancode, keyboard.getScancodeFromKey

  function keyboard.isDown(...)
    for index = 1, select("#", ...) do
      if isDown(newKey((select(index, ...)))) then return true end
    end
    return false
  end

  function keyboard.getKeyFromScancode(scancode) return oldKey(toKey(newKey(scancode))) end
  function keyboard.getScancodeFromKey(key) return oldKey(toScancode(newKey(key))) end
end

patches["love.mouse"] = function(mouse)
  local isDown = mouse.isDown
  function mouse.isDown(...)
    for index = 1, select("#", ...) do
      local button = BUTTON_NUMBERS[select(index, ...)]
      if button and isDown(button) then return true end
    end
    return false
  end
end

return patches
