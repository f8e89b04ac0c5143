-- What actors and components have in common.
local Class = require("kit.Class")
local options = require("kit.internal.options")

---@class kit.internal.Part: kit.Class
---@field status "active"|"paused"|"dead" Read it; `pause`, `resume` and `destroy` change it.
---@field scene kit.Scene Set just before `init`.
---@field drawOrder number Higher is drawn later, on top. Equals are drawn oldest first.
---@field visible boolean
---@field init fun(self)? Hook: it has joined a scene.
---@field update fun(self, dt: number)? Hook: once a step.
---@field lateUpdate fun(self, dt: number)? Hook: once a step, after every `update`.
---@field draw fun(self, x: number, y: number, angle: number, scale: number)? Hook: draw at this transform.
---@field shutdown fun(self)? Hook: it has been destroyed.
---@field _isOverlay boolean?
---@field _serial integer?
---@field _owner kit.Actor Set if it is drawn.
local Part = Class:extend({ status = "active", drawOrder = 0, visible = true })
options.declare(Part, "drawOrder visible", "free")

--- Stops its updates. It is still drawn, and still collides.
function Part:pause()
  if self.status == "active" then self.status = "paused" end
end

function Part:resume()
  if self.status == "paused" then self.status = "active" end
end

return Part
