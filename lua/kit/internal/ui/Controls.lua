-- Hands LÖVE's input events to a panel and its widgets, and tells which of them were taken.
local Class = require("kit.Class")
local Navigator = require("kit.internal.ui.Navigator")
local Pointer = require("kit.internal.ui.Pointer")
local screen = require("kit.screen")

local WHEEL_LINES = 3

---@class kit.internal.ui.Controls: kit.Class
---@field _panel kit.internal.ui.Panel
---@field _isAwake boolean Whether the panel was in use in the last step. Earlier events belong to what opened it.
---@field [string] any
---@overload fun(panel: kit.internal.ui.Panel): kit.internal.ui.Controls
local Controls = Class:extend({ _isAwake = false })

function Controls:new(panel)
  self._panel, self._navigator, self._keysSeen = panel, Navigator(), {}
end

local function typist(controls)
  local focused = controls._panel.focused
  return focused and focused._isTyping and focused or nil
end

local function syncTyping(controls)
  local focused = controls._panel.focused
  if focused and controls._panel.status == "active" then focused:_setTyping(controls._isAwake) end
end

local function hover(controls, widget)
  if controls._hovered then controls._hovered.hovered = false end
  if widget then widget.hovered = true end
  controls._hovered = widget
end

local function dropPointer(controls)
  if controls._pointer then controls._pointer:cancel() end
  controls._pointer = nil
end

--- Lets go of everything, for a panel that is hidden, paused, covered or gone.
function Controls:sleep()
  self._isAwake = false
  dropPointer(self)
  hover(self, nil)
  if self._panel.focused then self._panel.focused:_setTyping(false) end
end

local function run(controls, command, isRepeat, device)
  if not command then return false end
  controls._panel:_layOut()
  hover(controls, nil)
  ---@type boolean
  local isTaken = controls._panel:_command(command, isRepeat, device)
  syncTyping(controls)
  return isTaken
end

---@param dt number
function Controls:update(dt)
  local panel = self._panel
  if not panel.visible or panel:_isCovered() then return self:sleep() end
  if not self._isAwake then
    self._navigator:reset(love.joystick and love.joystick.getJoysticks() or {})
    self._isAwake, self._keysSeen = true, {}
    panel:_layOut()
  end
  self._isTextSpent = false
  if self._pointer and not self._pointer:isAlive() then dropPointer(self) end
  if self._pointer then self._pointer:update(dt) end
  syncTyping(self)
  local command, device = self._navigator:update(dt)
  run(self, command, true, device)
end

local function press(controls, id, x, y)
  local panel = controls._panel
  panel:_layOut()
  local widget = panel:_widgetAt(x, y)
  if not (widget or panel.modal or panel:_contains(x, y) and panel._scroller.range > 0) then return false end
  dropPointer(controls)
  if widget and widget.focusable then panel:_setFocus(widget) end
  controls._pointer = Pointer(panel, id, widget, x, y)
  syncTyping(controls)
  return true
end

local function move(controls, id, x, y)
  local pointer = controls._pointer
  if not pointer or pointer.id ~= id then return false end
  pointer:move(x, y)
  return true
end

local function release(controls, id, x, y)
  local pointer = controls._pointer
  if not pointer or pointer.id ~= id then return false end
  controls._pointer = nil
  controls._panel:_layOut()
  pointer:release(x, y)
  syncTyping(controls)
  return true
end

-- An input method's text has no key, but one that is held since before the panel opened repeats its letter.
local function isFromOldKey(controls, text)
  local key = text == " " and "space" or text:match("^%w$") and text:lower()
  return key and not controls._keysSeen[key] and love.keyboard.isDown(key)
end

local events = {}

function events.keypressed(controls, key, _, isRepeat)
  local field = typist(controls)
  if not isRepeat then controls._keysSeen[key], controls._isTextSpent = field ~= nil, false end
  if field and field:_isComposing() or field and key == "space" then return true end
  local command = controls._navigator:key(key, isRepeat)
  -- The space that pressed a button must not land in a field that the button opened.
  controls._isTextSpent = controls._isTextSpent or command == "accept"
  return run(controls, command, false, "keyboard") or field ~= nil and not key:match("^f%d+$") and key ~= "escape"
end

function events.textinput(controls, text)
  local field = typist(controls)
  if field and not controls._isTextSpent and not isFromOldKey(controls, text) then field:_type(text) end
  return field ~= nil
end

function events.textedited(controls, text)
  local field = typist(controls)
  if field then field:_compose(text) end
  return field ~= nil
end

function events.gamepadpressed(controls, pad, button)
  if not controls._panel:_listensTo(pad) then return false end
  return run(controls, controls._navigator:button(pad, button), false, "gamepad")
end

function events.gamepadaxis(controls, pad)
  if not (controls._isAwake and controls._panel:_listensTo(pad)) then return false end
  return run(controls, controls._navigator:stick(pad), false, "gamepad")
end

function events.mousepressed(controls, x, y, button, isTouch)
  if button == 1 and not isTouch then return press(controls, "mouse", x, y) end
  controls._panel:_layOut()
  return controls._panel.modal or controls._panel:_widgetAt(x, y) ~= nil
end

function events.mousemoved(controls, x, y, _, _, isTouch)
  if isTouch or not controls._isAwake then return false end
  if controls._pointer then return move(controls, "mouse", x, y) end
  local panel = controls._panel
  local widget = panel:_widgetAt(x, y)
  hover(controls, widget)
  -- Typing neither starts nor ends by a nudge of the mouse.
  if widget and widget.focusable and not widget._takesText and not typist(controls) then panel:_setFocus(widget) end
  return false
end

function events.mousereleased(controls, x, y, button, isTouch)
  return button == 1 and not isTouch and release(controls, "mouse", x, y)
end

function events.wheelmoved(controls, _, turn)
  local panel = controls._panel
  panel:_layOut()
  local x, y = screen.getMouse()
  if not (panel.modal or panel:_contains(x, y)) then return false end
  local distance = -turn * WHEEL_LINES * panel._style.lineHeight
  return panel:_scrollerAt(panel:_widgetAt(x, y), x, y):moveBy(distance) or panel._scroller:moveBy(distance)
    or panel.modal
end

function events.touchpressed(controls, id, x, y)
  -- The same finger may have opened the panel a moment ago, as a mouse event.
  if not controls._isAwake then return controls._panel.modal end
  return press(controls, id, x, y)
end

events.touchmoved, events.touchreleased = move, release

---@param event string
---@return boolean
function Controls:handle(event, ...)
  if not events[event] or self._panel:_isCovered() then return false end
  return events[event](self, ...) == true
end

return Controls
