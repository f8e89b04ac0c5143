-- A player for the suites of menus and dialogues: it stands in for the devices, and sends a stage their events.
local kit = require("harness.kit")

local Player = kit.Class:extend()
local current

function love.keyboard.isDown(...)
  for _, key in ipairs({ ... }) do
    if current.keys[key] then return true end
  end
  return false
end
function love.keyboard.hasScreenKeyboard() return current.isOnPhone == true end
function love.mouse.isDown(button) return current.buttons[button] == true end
function love.mouse.getPosition() return current.x, current.y end
function love.touch.getTouches() return current.touches end
function love.joystick.getJoysticks() return { current.pad } end
function love.system.getClipboardText() return current.clipboard end
function love.system.setClipboardText(text) current.clipboard = text end

function Player:new(actions)
  if current then current.stage:switch(kit.Scene()) end
  current, self.keys, self.buttons, self.touches, self.x, self.y, self.clipboard = self, {}, {}, {}, 0, 0, ""
  self.pad = {
    buttons = {}, axes = {},
    isGamepadDown = function(pad, button) return pad.buttons[button] == true end,
    getGamepadAxis = function(pad, axis) return pad.axes[axis] or 0 end,
  }
  self.stage, self.scene = kit.Stage({ input = kit.Input({ actions = actions }) }), kit.Scene()
  self.input = self.stage.input
  self.stage:switch(self.scene)
end

function Player:send(...) self.stage:handle(...) end

function Player:wait(seconds, dt)
  for _ = 1, math.floor(seconds / (dt or 1 / 60) + 0.5) do self.stage:update(dt or 1 / 60) end
end

function Player:step() self.stage:update(1 / 60) end

function Player:frame()
  self:step()
  self.stage:draw()
end

function Player:show(overlay)
  self.stage.scene:add(overlay)
  self:frame()
  return overlay
end

--- A key, or "pad:NAME".
function Player:hold(control)
  local button = control:match("^pad:(.+)")
  if button then
    self.pad.buttons[button] = true
    return self:send("gamepadpressed", self.pad, button)
  end
  self.keys[control] = true
  self:send("keypressed", control, control, false)
end

function Player:letGo(control)
  local button = control:match("^pad:(.+)")
  if button then
    self.pad.buttons[button] = nil
    return self:send("gamepadreleased", self.pad, button)
  end
  self.keys[control] = nil
  self:send("keyreleased", control, control)
end

--- Such as "down down lshift+tab pad:a".
function Player:press(chords)
  for chord in chords:gmatch("%S+") do
    for control in chord:gmatch("[^+]+") do self:hold(control) end
    self:step()
    for control in chord:gmatch("[^+]+") do self:letGo(control) end
    self:step()
  end
end

function Player:type(text)
  self:send("textinput", text)
  self:step()
end

function Player:tilt(axis, position)
  self.pad.axes[axis] = position
  self:send("gamepadaxis", self.pad, axis, position)
  self:step()
end

--- A point of a widget, as shares of its size.
function Player:at(widget, across, down)
  self.stage:draw()
  local x, y, width, height = widget:getBounds()
  return math.floor(x + width * (across or 0.5)), math.floor(y + height * (down or 0.5))
end

function Player:moveMouse(x, y, isTouch)
  self.x, self.y = x, y
  self:send("mousemoved", x, y, 0, 0, isTouch or false)
end

function Player:mouseDown(x, y, button, isTouch)
  self:moveMouse(x, y, isTouch)
  self.buttons[button or 1] = true
  self:send("mousepressed", x, y, button or 1, isTouch or false, 1)
end

function Player:mouseUp(button, isTouch)
  self.buttons[button or 1] = nil
  self:send("mousereleased", self.x, self.y, button or 1, isTouch or false, 1)
end

function Player:click(x, y, button)
  self:mouseDown(x, y, button)
  self:step()
  self:mouseUp(button)
  self:step()
end

-- As on a real screen, each event of a finger comes after the same one of the mouse.

function Player:touch(x, y)
  local isNew = not self.touches[1]
  self.touches[1] = 7
  if isNew then self:mouseDown(x, y, 1, true) else self:moveMouse(x, y, true) end
  self:send(isNew and "touchpressed" or "touchmoved", 7, x, y, 0, 0, 1)
  self:step()
end

function Player:lift()
  self.touches[1] = nil
  self:mouseUp(1, true)
  self:send("touchreleased", 7, self.x, self.y, 0, 0, 1)
  self:step()
end

function Player:tap(x, y)
  self:touch(x, y)
  self:lift()
end

--- The texts that a frame draws, and where each is.
function Player:read()
  local texts, places, print = {}, {}, love.graphics.print
  function love.graphics.print(text, x, y, ...)
    texts[#texts + 1], places[text] = text, places[text] or { x, y }
    return print(text, x, y, ...)
  end
  local ok, problem = pcall(self.stage.draw, self.stage)
  love.graphics.print = print
  assert(ok, problem)
  return texts, places
end

function Player:sees(text)
  return table.concat(self:read(), " "):find(text, 1, true) ~= nil
end

--- A point on a text that is drawn.
function Player:find(text)
  local _, places = self:read()
  local place = assert(places[text], "the screen does not show " .. text)
  return place[1] + 1, place[2] + 4
end

return Player
