-- A shape in the scene's space that follows its actor, and passes what it hits on to the actor.
local Component = require("kit.Component")
local options = require("kit.internal.options")

---@class kit.Collider: kit.Component, kit.Shape
---@field offsetX number From the actor; the offset turns and scales with it.
---@field offsetY number
---@overload fun(fields?: table): kit.Collider
local Collider = Component:extend({ layer = "default", enabled = true, offsetX = 0, offsetY = 0, updateOrder = 1000 })
options.declare(Collider, "radius width height offsetX offsetY layer hits enabled onEnter onStay onExit", "open")

function Collider:lateUpdate()
  local actor, x, y = self.actor, self.offsetX, self.offsetY
  local scale = actor.scale
  if x ~= 0 or y ~= 0 then
    local cos, sin = math.cos(actor.angle) * scale, math.sin(actor.angle) * scale
    x, y = x * cos - y * sin, x * sin + y * cos
  end
  self.x, self.y, self.scale = actor.x + x, actor.y + y, scale
end

function Collider:init()
  Collider.lateUpdate(self)
  self.scene.space:add(self)
end

function Collider:shutdown()
  self.scene.space:remove(self)
end

---@param other kit.Collider
function Collider:onEnter(other)
  if self.actor.onEnter and other.actor ~= self.actor then self.actor:onEnter(other, self) end
end

---@param other kit.Collider
function Collider:onStay(other)
  if self.actor.onStay and other.actor ~= self.actor then self.actor:onStay(other, self) end
end

---@param other kit.Collider
function Collider:onExit(other)
  if self.actor.onExit and other.actor ~= self.actor then self.actor:onExit(other, self) end
end

return Collider
