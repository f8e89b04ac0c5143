-- One ability of an actor, such as being drawn or colliding.
local Part = require("kit.internal.Part")
local options = require("kit.internal.options")

---@class kit.Component: kit.internal.Part
---@field actor kit.Actor Set by `Actor:add`.
---@field updateOrder number Lower runs earlier among its actor's components. Read when it is added.
---@field [string] any A game adds fields of its own.
---@overload fun(fields?: table): kit.Component
local Component = Part:extend({ updateOrder = 0 })
options.declare(Component, "updateOrder", "free")

--- Takes it off its actor for good. A second call does nothing.
function Component:destroy()
  if self.status == "dead" then return end
  self.status = "dead"
  if self.actor then self.actor:_forget(self) end
  if self.scene then self.scene:_release(self) end
end

return Component
