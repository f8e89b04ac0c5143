-- A view into a world that may be larger than the window.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local options = require("kit.internal.options")
local screen = require("kit.screen")
local steer = require("kit.steer")

---@class kit.Camera: kit.Class
---@field x number The point of the world at the middle of the view.
---@field y number
---@field zoom number Above 1 magnifies.
---@field width number? The size of the view in pixels. By default, the screen's.
---@field height number?
---@field bounds { left: number, top: number, right: number, bottom: number }? The view stays inside.
---@field target { x: number, y: number }? What it follows.
---@field smoothing number From 0, which sticks to the target, towards 1, which trails far behind.
---@field _restX number?
---@field _restY number?
---@field _lastX number?
---@field _lastY number
---@overload fun(fields?: table): kit.Camera
local Camera = Class:extend({ zoom = 1, smoothing = 0, _shakeLeft = 0, _shakeTime = 1, _shakeStrength = 0 })
options.declare(Camera, "x y zoom width height bounds target smoothing")

---@return number width, number height
local function size(camera)
  local width, height = screen.getSize()
  return camera.width or width, camera.height or height
end

--- Along an axis on which it has never been moved, it stays at the middle of the view as that is resized.
local function keepAtRest(camera)
  if not (camera._restX or camera._restY) then return end
  local width, height = size(camera)
  camera._restX = camera.x == camera._restX and not camera.target and width / 2 or nil
  camera._restY = camera.y == camera._restY and not camera.target and height / 2 or nil
  if camera._restX and camera._restX ~= camera.x or camera._restY and camera._restY ~= camera.y then
    camera.x, camera.y, camera._lastX = camera._restX or camera.x, camera._restY or camera.y, nil
  end
end

local function checkBounds(bounds)
  check.type(bounds, "table", "The camera's bounds")
  if bounds.left and bounds.top and bounds.right and bounds.bottom then return end
  options.check(bounds, "left top right bottom", "the camera's bounds")
  check.fail("The camera's bounds need a left, top, right and bottom")
end

--- With no `x` and `y`, it starts where world and screen coordinates are the same.
---@param fields table?
function Camera:new(fields)
  Class.new(self, fields)
  -- Empty bounds may be filled in later.
  if self.bounds and (type(self.bounds) ~= "table" or next(self.bounds)) then checkBounds(self.bounds) end
  local width, height = size(self)
  self._restX, self._restY = not self.x and width / 2 or nil, not self.y and height / 2 or nil
  self.x, self.y = self.x or width / 2, self.y or height / 2
end

local function confineAxis(middle, reach, lowest, highest)
  if highest - lowest <= 2 * reach then return (lowest + highest) / 2 end
  return math.max(lowest + reach, math.min(middle, highest - reach))
end

local function confine(camera, x, y)
  check.positive(camera.zoom, "zoom")
  local bounds = camera.bounds
  if not bounds then return x, y end
  checkBounds(bounds)
  local width, height = size(camera)
  return confineAxis(x, width / 2 / camera.zoom, bounds.left, bounds.right),
    confineAxis(y, height / 2 / camera.zoom, bounds.top, bounds.bottom)
end

--- Where the world's origin is on the screen: on a whole pixel, which keeps seams out of tiles.
local function origin(camera, blend)
  keepAtRest(camera)
  local x, y = camera.x, camera.y
  if blend and camera._lastX then
    x, y = x + (camera._lastX - x) * (1 - blend), y + (camera._lastY - y) * (1 - blend)
  end
  local left = camera._shakeLeft
  local shake = camera._shakeStrength * left / camera._shakeTime / camera.zoom
  x, y = confine(camera, x + shake * math.sin(left * 97), y + shake * math.cos(left * 71))
  local width, height = size(camera)
  -- A letterbox has several pixels to a unit. Whole units would make what the camera follows tremble.
  local density = math.max(1, screen._getDensity() or 1)
  return math.floor((width / 2 - x * camera.zoom) * density + 0.5) / density,
    math.floor((height / 2 - y * camera.zoom) * density + 0.5) / density
end

--- Jumps to `target` and follows it from then on.
---@param target { x: number, y: number }
---@param smoothing number?
function Camera:follow(target, smoothing)
  check.that(type(target) == "table" and target.x and target.y, "The target", "a table with x and y", target)
  self.target, self.smoothing, self._lastX = target, smoothing or self.smoothing, nil
  self.x, self.y = confine(self, target.x, target.y)
end

--- Shakes the view, fading out. A weaker shake does not cut a stronger one short.
---@param strength number In screen pixels.
---@param duration number In seconds.
function Camera:shake(strength, duration)
  check.notNegative(strength, "strength")
  check.positive(duration, "duration")
  if strength < self._shakeStrength * self._shakeLeft / self._shakeTime then return end
  self._shakeStrength, self._shakeTime, self._shakeLeft = strength, duration, duration
end

--- A scene calls this for you, after late update.
---@param dt number
function Camera:update(dt)
  keepAtRest(self)
  local x, y, target = self.x, self.y, self.target
  self._shakeLeft = math.max(0, self._shakeLeft - dt)
  if target then
    x, y = steer.follow(x, target.x, self.smoothing, dt), steer.follow(y, target.y, self.smoothing, dt)
  end
  self.x, self.y = confine(self, x, y)
end

--- Draws in world coordinates until `detach`.
---@param blend number? From 0, as it was before its scene's last step, to 1, as it is (the default).
function Camera:attach(blend)
  local x, y = origin(self, blend)
  love.graphics.push()
  love.graphics.translate(x, y)
  love.graphics.scale(self.zoom)
end

function Camera:detach() -- luacheck: no self
  love.graphics.pop()
end

--- The point of the world under a point of the screen, such as the mouse.
---@param x number
---@param y number
---@return number x, number y
function Camera:toWorld(x, y)
  local originX, originY = origin(self)
  return (x - originX) / self.zoom, (y - originY) / self.zoom
end

---@param x number
---@param y number
---@return number x, number y
function Camera:toScreen(x, y)
  local originX, originY = origin(self)
  return x * self.zoom + originX, y * self.zoom + originY
end

--- The part of the world that is in view.
---@return number left, number top, number right, number bottom
function Camera:getView()
  local left, top = self:toWorld(0, 0)
  return left, top, self:toWorld(size(self))
end

return Camera
