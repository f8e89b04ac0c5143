-- One screen of a game, such as a title or a level: actors, with a camera, a timer and a collision space.
local Actor = require("kit.Actor")
local Camera = require("kit.Camera")
local Class = require("kit.Class")
local List = require("kit.internal.List")
local Space = require("kit.Space")
local Timer = require("kit.Timer")
local check = require("kit.internal.check")
local options = require("kit.internal.options")
local sortForDrawing = require("kit.internal.sortForDrawing")
local steer = require("kit.steer")

---@class kit.Scene: kit.Class
---@field camera kit.Camera
---@field timer kit.Timer
---@field space kit.Space
---@field stage kit.Stage Set just before `enter`.
---@field input kit.Input The stage's.
---@field transparent boolean Whether the scene under this one is drawn too.
---@field enter fun(self)? Hook: it has come on stage. Add actors here.
---@field leave fun(self)? Hook: it is going, and its actors are destroyed next.
---@field cover fun(self)? Hook: another scene was pushed over it.
---@field uncover fun(self, ...)? Hook: that scene was popped, with these values.
---@field onPress fun(self, action: string)? Hook: an input action began.
---@field onRelease fun(self, action: string)? Hook: an input action ended.
---@field update fun(self, dt: number)? Hook: before the actors' `update`.
---@field lateUpdate fun(self, dt: number)? Hook: before the actors' `lateUpdate`.
---@field drawBackground fun(self)? Hook: drawn first, in screen coordinates.
---@field draw fun(self)? Hook: drawn through the camera, under the actors.
---@field drawOverlay fun(self)? Hook: drawn last, in screen coordinates.
---@field _arguments table
---@field [string] any A game adds fields of its own.
---@overload fun(fields?: table): kit.Scene
local Scene = Class:extend({ transparent = false })
options.declare(Scene, "camera timer space transparent", "free")

-- A scene keeps what it was made from, so that `Stage:restart` can make it again.
local construct = getmetatable(Scene).__call
getmetatable(Scene).__call = function(class, ...)
  local scene = construct(class, ...)
  scene._arguments = { n = select("#", ...), ... }
  return scene
end

--- A game may take one of these names for a field of its own, as in `timer = 0`.
local function checkHelper(helper, name, class)
  if type(helper) == "table" and helper.update then return end
  check.fail("A scene's %s must be a kit.%s, not %s. Give a field of your own another name", name, class,
    check.show(helper))
end

local function checkHelpers(scene)
  checkHelper(scene.camera, "camera", "Camera")
  checkHelper(scene.timer, "timer", "Timer")
  checkHelper(scene.space, "space", "Space")
end

---@param fields table?
function Scene:new(fields)
  Class.new(self, fields)
  self.camera, self.timer, self.space = self.camera or Camera(), self.timer or Timer(), self.space or Space()
  checkHelpers(self)
  self._actors, self._drawn, self._overlays, self._admitted = List(), List(), List(), 0
end

--- A new scene of its class, from the same arguments.
---@return kit.Scene
function Scene:_again()
  return getmetatable(self)(unpack(self._arguments, 1, self._arguments.n --[[@as integer]]))
end

--- Puts an actor in the scene, runs its `init`, and returns it.
---@generic T: kit.Actor
---@param actor T
---@return T
function Scene:add(actor)
  check.instance(actor, Actor, "Actor")
  if actor.scene or actor.status == "dead" then check.fail("An actor can be added only once") end
  if self._clearing then
    actor:destroy()
    return actor
  end
  local components = actor._components
  self._actors:add(actor)
  self:_admit(actor, actor)
  for _, component in ipairs(components) do
    if component.status ~= "dead" then self:_admit(component, actor) end
  end
  return actor
end

--- A new list of the living actors, oldest first; only those of `class` if it is given.
---@generic T: kit.Actor
---@param class T?
---@return T[]
function Scene:all(class)
  local found = {}
  for _, actor in ipairs(self._actors:items()) do
    if not class or actor:is(class) then found[#found + 1] = actor end
  end
  return found
end

--- Destroys every actor and cancels the scene's timers.
function Scene:clear()
  -- An actor that adds another as it dies must not keep the scene alive.
  self._clearing = true
  for _, actor in ipairs(self._actors:items()) do actor:destroy() end
  self._clearing = false
  self.timer:clear()
end

---@param part kit.internal.Part
---@param actor kit.Actor
function Scene:_admit(part, actor)
  self._admitted = self._admitted + 1
  part.scene, part._serial = self, self._admitted
  if part.draw then
    check.finite(part.drawOrder, "drawOrder")
    part._owner = actor
    self._drawn:add(part)
  end
  if part._isOverlay then self._overlays:add(part) end
  if part.init then part:init() end
end

---@param part kit.internal.Part
function Scene:_release(part)
  if part._owner then self._drawn:noteDeath() end
  if part._isOverlay then self._overlays:noteDeath() end
  if part.shutdown then part:shutdown() end
end

local function isListening(overlay)
  return overlay.visible and overlay.status == "active"
end

--- Offers an event to the menus and their like, newest first.
---@param event string
---@return boolean isTaken
function Scene:_offer(event, ...)
  local overlays = self._overlays:items()
  for index = #overlays, 1, -1 do
    if isListening(overlays[index]) and overlays[index]:_handle(event, ...) then return true end
  end
  return false
end

--- Whether a menu or its like has the player's attention.
---@param under kit.internal.Overlay? Only those newer than this one count.
---@return boolean
function Scene:_isModal(under)
  local overlays = self._overlays:items()
  for index = #overlays, 1, -1 do
    local overlay = overlays[index]
    if overlay == under then break end
    if overlay.modal and isListening(overlay) then return true end
  end
  return false
end

--- Makes the present the state that drawing blends from.
function Scene:_standStill()
  local actors = self._actors:items()
  for index = 1, #actors do
    local actor = actors[index]
    actor._lastX, actor._lastY, actor._lastAngle, actor._lastScale = actor.x, actor.y, actor.angle, actor.scale
  end
  self.camera._lastX, self.camera._lastY = self.camera.x, self.camera.y
end

--- Another scene covers it. Its menus let go of the keyboard and the pointer.
function Scene:_standBy()
  if self.stage.fixedStep then self:_standStill() end
  for _, overlay in ipairs(self._overlays:items()) do overlay:_sleep() end
end

local function runComponents(actor, components, hook, dt)
  for index = 1, #components do
    local component = components[index]
    if component.status == "active" and actor.status == "active" then component[hook](component, dt) end
  end
end

local function runPhase(scene, hook, list, dt)
  if scene[hook] then scene[hook](scene, dt) end
  local actors = scene._actors:items()
  for index = 1, #actors do
    local actor = actors[index]
    if actor.status == "active" then
      local components = actor[list]
      if actor[hook] then actor[hook](actor, dt) end
      if components then runComponents(actor, components, hook, dt) end
    end
  end
end

local function isEnding(scene)
  return scene.stage and scene.stage:_isChanging()
end

--- Runs update, late update and collision. A stage calls this for you.
---@param dt number
function Scene:step(dt)
  check.notNegative(dt, "dt")
  checkHelpers(self)
  if not self.stage or self.stage.fixedStep then self:_standStill() end
  self.timer:update(dt)
  runPhase(self, "update", "_updated", dt)
  if isEnding(self) then return end
  runPhase(self, "lateUpdate", "_lateUpdated", dt)
  self.camera:update(dt)
  if isEnding(self) then return end
  self.space:update()
end

local function drawParts(parts, blend)
  local setColor, lag = love.graphics.setColor, 1 - blend
  for index = 1, #parts do
    local part = parts[index]
    local actor = part._owner
    if part.visible and actor.visible and part.status ~= "dead" then
      local x, y, angle, scale = actor.x, actor.y, actor.angle, actor.scale
      if lag > 0 and actor._lastX then
        x, y = x + (actor._lastX - x) * lag, y + (actor._lastY - y) * lag
        angle = angle + steer.angleBetween(angle, actor._lastAngle) * lag
        scale = scale + (actor._lastScale - scale) * lag
      end
      setColor(1, 1, 1, 1)
      part:draw(x, y, angle, scale)
    end
  end
end

local function drawHook(scene, hook)
  love.graphics.setColor(1, 1, 1, 1)
  if scene[hook] then scene[hook](scene) end
end

--- Draws the scene. A stage calls this for you.
---@param blend number? From 0, as things were before the last step, to 1, as they are (the default).
function Scene:render(blend)
  drawHook(self, "drawBackground")
  self.camera:attach(blend)
  drawHook(self, "draw")
  local parts = self._drawn:items()
  sortForDrawing(parts)
  drawParts(parts, blend or 1)
  self.camera:detach()
  drawHook(self, "drawOverlay")
  for _, overlay in ipairs(self._overlays:items()) do
    if overlay.visible and overlay.status ~= "dead" then drawHook(overlay, "_drawOverlay") end
  end
  love.graphics.setColor(1, 1, 1, 1)
end

return Scene
