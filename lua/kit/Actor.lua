-- A thing in a scene: a transform, and components that give it abilities.
local Component = require("kit.Component")
local Part = require("kit.internal.Part")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

---@class kit.Actor: kit.internal.Part
---@field x number
---@field y number
---@field angle number In radians, clockwise from pointing right.
---@field scale number
---@field onEnter fun(self, other: kit.Collider, own: kit.Collider)? Hook: two colliders began to overlap.
---@field onStay fun(self, other: kit.Collider, own: kit.Collider)? Hook: they still overlap.
---@field onExit fun(self, other: kit.Collider, own: kit.Collider)? Hook: they no longer do.
---@field _components kit.Component[] Replaced, never changed, so that it is safe to walk.
---@field [string] any A game adds fields of its own.
---@overload fun(fields?: table): kit.Actor
local Actor = Part:extend({ x = 0, y = 0, angle = 0, scale = 1, _components = {} })
options.declare(Actor, "x y angle scale", "free")

local function having(components, hook)
  local found = nil
  for _, component in ipairs(components) do
    if component[hook] then
      found = found or {}
      found[#found + 1] = component
    end
  end
  return found
end

-- Lists by hook spare every step a look at components that have nothing to do in it.
local function setComponents(actor, components)
  actor._components = components
  actor._updated, actor._lateUpdated = having(components, "update"), having(components, "lateUpdate")
end

--- Attaches a component, and returns it.
---@generic T: kit.Component
---@param component T
---@return T
function Actor:add(component)
  check.instance(component, Component, "Component")
  if component.actor or component.status == "dead" then check.fail("A component can be added only once") end
  check.finite(component.updateOrder, "updateOrder")
  component.actor = self
  if self.status == "dead" then
    component:destroy()
    return component
  end
  local components, place = {}, 1
  for index, other in ipairs(self._components) do
    components[index] = other
    if other.updateOrder <= component.updateOrder then place = index + 1 end
  end
  table.insert(components, place, component)
  setComponents(self, components)
  if self.scene then self.scene:_admit(component, self) end
  return component
end

--- The first component of a class, if there is one.
---@generic T: kit.Component
---@param class T
---@return T?
function Actor:get(class)
  for _, component in ipairs(self._components) do
    if component:is(class) then return component end
  end
  return nil
end

--- Moves it with no glide from the old place, which a fixed step would otherwise draw.
---@param x number
---@param y number
function Actor:teleport(x, y)
  self.x, self.y, self._lastX = x, y, nil
end

--- Takes it and its components out of the scene for good. A second call does nothing.
function Actor:destroy()
  if self.status == "dead" then return end
  self.status = "dead"
  if self.scene then
    self.scene._actors:noteDeath()
    self.scene:_release(self)
  end
  for _, component in ipairs(self._components) do component:destroy() end
end

--- Lists the components anew, without `gone`.
---@param gone kit.Component?
function Actor:_forget(gone)
  local components = {}
  for _, component in ipairs(self._components) do
    if component ~= gone then components[#components + 1] = component end
  end
  setComponents(self, components)
end

return Actor
