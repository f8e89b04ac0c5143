-- The end of the level.
local kit = require("kit")
local tiles = require("tiles")

local Flag = kit.Actor:extend()

function Flag:init()
  self:add(kit.Sprite({ sheet = tiles.sheet, frame = tiles.FLAG }))
  self:add(kit.Collider({ width = 24, height = 48, layer = "flag", hits = { "hero" } }))
end

function Flag:onEnter()
  self.scene:win()
end

return Flag
