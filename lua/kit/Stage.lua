-- Runs a stack of scenes. Only the top one gets input and updates.
local Class = require("kit.Class")
local Input = require("kit.Input")
local Scene = require("kit.Scene")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")
local options = require("kit.internal.options")
local screen = require("kit.screen")
local sound = require("kit.sound")

--- The events that reach the top scene's method of the same name.
local EVENTS = {
  "keypressed", "keyreleased", "textinput", "textedited",
  "mousepressed", "mousereleased", "mousemoved", "wheelmoved",
  "touchpressed", "touchreleased", "touchmoved",
  "gamepadpressed", "gamepadreleased", "gamepadaxis",
  "resize", "focus", "filedropped",
}

--- Where a pointer's position is among an event's arguments, and whether its motion follows.
local POINTERS = {
  mousepressed = { at = 1 }, mousereleased = { at = 1 }, mousemoved = { at = 1, moves = true },
  touchpressed = { at = 2, moves = true }, touchreleased = { at = 2, moves = true },
  touchmoved = { at = 2, moves = true },
}

--- One press can make two events. If the first changes the scene, the second is not for the new one.
local ECHOES = {
  keypressed = "textinput",
  mousepressed = "touchpressed", touchpressed = "mousepressed",
  mousereleased = "touchreleased", touchreleased = "mousereleased",
}

---@class kit.Stage: kit.Class
---@field current kit.Stage? On the class: the stage that `run` was last called on. Read only.
---@field scene kit.Scene? The top scene. Read only.
---@field input kit.Input
---@field fixedStep number? Seconds. If set, every step is this long and drawing is interpolated.
---@field maxDelta number The most seconds that one frame counts for.
---@field _owed number
---@field _blend number
---@overload fun(fields?: table): kit.Stage
local Stage = Class:extend({ maxDelta = 0.25 })
options.declare(Stage, "input fixedStep maxDelta")

---@param fields table?
function Stage:new(fields)
  Class.new(self, fields)
  self.input = self.input or Input()
  check.instance(self.input, Input, "Input")
  if self.fixedStep then check.positive(self.fixedStep, "fixedStep") end
  check.that(type(self.maxDelta) == "number" and self.maxDelta >= 0, "maxDelta", "a number from 0 up", self.maxDelta)
  self._stack, self._changes, self._busy, self._owed, self._blend = {}, {}, false, 0, 1
end

--- Makes the changes of scene that were put off, and those that their hooks ask for.
local function settle(stage)
  stage._busy = true
  local count = 0
  while stage._changes[1] do
    count = count + 1
    if count > clock.MAX_REPEATS then
      stage._changes, stage._busy = {}, false
      check.fail("The scenes keep changing from their enter or leave hooks, without end")
    end
    local change = table.remove(stage._changes, 1)
    if stage.scene then
      stage.input:_spend()
      stage._echo = stage._possibleEcho
    end
    change()
  end
  stage._busy = false
end

-- A change waits for the running phase to end, so that no code finds its scene gone under it.
local function request(stage, change)
  stage._changes[#stage._changes + 1] = change
  if not stage._busy then settle(stage) end
end

local function enter(stage, scene)
  for _, other in ipairs(stage._stack) do
    if other == scene then check.fail("This scene is on the stage already") end
  end
  stage._stack[#stage._stack + 1] = scene
  stage.scene, scene.stage, scene.input = scene, stage, stage.input
  if scene.enter then scene:enter() end
end

local function leave(stage)
  local scene = stage.scene
  if scene.leave then scene:leave() end
  scene:clear()
  table.remove(stage._stack)
  stage.scene = stage._stack[#stage._stack]
end

local function checkScene(stage, scene)
  check.instance(scene, Scene, "Scene")
  if not scene._actors then check.fail("A scene's own `new` must call kit.Scene.new(self)") end
  -- The change may be put off, and an error then would not have the game's line.
  if scene._checkInput then scene:_checkInput(stage.input) end
end

--- Replaces every scene on the stack with this one.
---@param scene kit.Scene
function Stage:switch(scene)
  checkScene(self, scene)
  request(self, function()
    while self.scene do leave(self) end
    enter(self, scene)
  end)
end

--- Puts a scene over the current one, which waits until it is popped.
---@param scene kit.Scene
function Stage:push(scene)
  checkScene(self, scene)
  request(self, function()
    if self.scene and self.scene.cover then self.scene:cover() end
    if self.scene then self.scene:_standBy() end
    enter(self, scene)
  end)
end

--- Removes the top scene. The one under it gets the arguments in `uncover`.
---@param ... any
function Stage:pop(...)
  local results, count = { ... }, select("#", ...)
  request(self, function()
    if not self.scene then check.fail("There is no scene to pop") end
    leave(self)
    if self.scene and self.scene.uncover then self.scene:uncover(unpack(results, 1, count)) end
  end)
end

--- Replaces the top scene with a new one, of its class and made from the same arguments. Those under it stay.
function Stage:restart()
  request(self, function()
    local old = self.scene
    if not old then check.fail("There is no scene to restart") end
    local scene = old:_again()
    leave(self)
    enter(self, scene)
  end)
end

function Stage:_isChanging()
  return self._changes[1] ~= nil
end

--- Returns whether the same scene is still running.
local function step(stage, dt)
  stage._busy = true
  stage.input._isBlocked = stage.scene and stage.scene:_isModal()
  stage.input:update(stage.scene)
  if stage.scene and not stage:_isChanging() then stage.scene:step(dt) end
  local changing = stage:_isChanging()
  settle(stage)
  return not changing
end

--- Runs one frame's input, update, late update and collision.
---@param dt number
function Stage:update(dt)
  check.notNegative(dt, "dt")
  dt = math.min(dt, self.maxDelta)
  self._echo, self._possibleEcho = nil, nil
  sound.update(dt)
  local length = self.fixedStep
  if not length then
    self._blend = 1
    step(self, dt)
    return
  end
  check.positive(length, "fixedStep")
  self._owed = self._owed + dt
  local steps = math.floor((self._owed + clock.SLACK) / length)
  self._owed = math.max(0, self._owed - steps * length)
  self._blend = self._owed / length
  for _ = 1, math.min(steps, clock.MAX_REPEATS) do
    if not step(self, length) then return end
  end
end

--- Draws the top scene, over those that show through it.
function Stage:draw()
  local stack, first = self._stack, #self._stack
  if first == 0 then return end
  while first > 1 and stack[first].transparent do first = first - 1 end
  self._busy = true
  local isAttached = screen._isAttached()
  if not isAttached then screen.attach() end
  for index = first, #stack do stack[index]:render(self._blend) end
  if not isAttached then screen.detach() end
  settle(self)
end

--- An event's arguments, with a pointer in the screen's units.
local function onScreen(event, ...)
  local pointer = POINTERS[event]
  if not (pointer and screen._getDensity()) then return ... end
  local values, at, scale = { ... }, pointer.at, screen.getScale()
  values[at], values[at + 1] = screen.toGame(values[at], values[at + 1])
  if pointer.moves and values[at + 3] then
    values[at + 2], values[at + 3] = values[at + 2] / scale, values[at + 3] / scale
  end
  return unpack(values, 1, select("#", ...))
end

local function isEcho(stage, event, ...)
  if not (ECHOES[event] or event == "textinput") then return false end
  local isRealMouse = (event == "mousepressed" or event == "mousereleased") and not ({ ... })[4]
  local echoes = event == stage._echo and not isRealMouse
  stage._echo, stage._possibleEcho = nil, not (echoes or isRealMouse) and ECHOES[event] or nil
  return echoes
end

local function deliver(stage, event, ...)
  local scene = stage.scene
  stage._busy = true
  if scene and scene:_offer(event, ...) then
    stage.input:_withhold(event, ...)
  else
    stage.input:handle(event, ...)
    if scene and scene[event] then scene[event](scene, ...) end
  end
  settle(stage)
end

--- Gives an event to the top scene's menus, or else to the input and to that scene.
---@param event string The name of a LÖVE callback, such as "keypressed".
---@param ... any Its arguments, in the window's units.
function Stage:handle(event, ...)
  if not isEcho(self, event, ...) then deliver(self, event, onScreen(event, ...)) end
end

--- Starts the game with `scene`: defines `love.update` and `love.draw`, and listens for events.
---@param scene kit.Scene
function Stage:run(scene)
  function love.update(dt) self:update(dt) end
  function love.draw() self:draw() end
  -- Going through the handlers leaves love.keypressed and its like to the game.
  for _, event in ipairs(self._listening and {} or EVENTS) do
    local handler = love.handlers[event]
    love.handlers[event] = function(...)
      if Stage.current == self then self:handle(event, ...) end
      return handler(...)
    end
  end
  self._listening, Stage.current = true, self
  self:switch(scene)
end

return Stage
