local kit = require("kit")
local things = require("actors.things")

local CLIPS = { spin = { frames = { 1, 1, 2, 3, 4 }, fps = 9 } }

local Coin = kit.Actor:extend()

function Coin:init()
  self.animation = self:add(kit.Animation({ sheet = things, clips = CLIPS, clip = "spin" }))
  self:add(kit.Collider({ radius = 16, layer = "coin", hits = { "hero" } }))
end

function Coin:onEnter(_, collider)
  collider:destroy() -- so that it counts once while it floats away
  self.scene.coins = self.scene.coins + 1
  kit.sound.play("coin")
  local timer = self:add(kit.Timer())
  timer:tween(0.35, self, { y = self.y - 60 }, kit.ease.outQuad)
  timer:tween(0.35, self.animation, { alpha = 0 }, kit.ease.inQuad, function() self:destroy() end)
end

return Coin
