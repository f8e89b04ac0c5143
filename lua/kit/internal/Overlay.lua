-- An actor that lies over its scene, in screen coordinates, and gets events before it.
local Actor = require("kit.Actor")

---@class kit.internal.Overlay: kit.Actor
---@field modal boolean While true, every action of the stage's Input is off.
---@field _drawOverlay fun(self)
---@field _sleep fun(self) Its scene is covered, and gets no events for now.
---@field _handle fun(self, event: string, ...): boolean? True takes the event.
local Overlay = Actor:extend({ modal = false, _isOverlay = true })

return Overlay
