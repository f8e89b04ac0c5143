-- Walks to and fro until a sword finds it.
local kit = require("kit")
local Body = require("actors.Body")
local things = require("actors.things")

local CLIPS = { wobble = { frames = { 5, 6, 7, 8 }, fps = 8 } }

local Slime = kit.Actor:extend({ width = 38, height = 30, direction = -1, speed = 60 })

function Slime:init()
  self.animation = self:add(kit.Animation({ sheet = things, clips = CLIPS, clip = "wobble", originY = 33 / 48 }))
  self:add(kit.Collider({ width = 32, height = 24, layer = "slime", hits = { "sword" } }))
  self.body = self:add(Body())
end

function Slime:update()
  local map, body = self.scene.map, self.body
  local floorAhead = map:isSolid(map:toTile(self.x + self.direction * 22, self.y + self.height))
  if body.blocked or (body.grounded and not floorAhead) then self.direction = -self.direction end
  body.speedX = self.direction * self.speed
  self.animation.scaleX = self.direction
  if self.y > map:getBounds().bottom + 100 then self:destroy() end
end

function Slime:onEnter(_, collider)
  collider:destroy()
  self.speed, self.body.speedY = 0, -420
  self.scene.camera:shake(4, 0.15)
  kit.sound.play("squish")
  self:add(kit.Timer()):tween(0.35, self, { scale = 0, angle = 4 }, kit.ease.inBack, function() self:destroy() end)
end

return Slime
