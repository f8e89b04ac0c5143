-- What drones and the boss share. Each subclass gives its own image, radius, health and points.
local kit = require("kit")

local Enemy = kit.Actor:extend({ angle = math.pi })

function Enemy:init()
  self:add(kit.Sprite({ image = self.image }))
  self:add(kit.Collider({ radius = self.radius, layer = "enemy", hits = { "missile" } }))
end

function Enemy:onEnter()
  self.health = self.health - 1
  if self.health == 0 then self:explode() end
end

function Enemy:explode()
  self.scene.score = self.scene.score + self.points
  self.scene.sparks:burst(self.x, self.y, self.radius * 2)
  kit.sound.play("boom", { volume = 0.6, pitch = 0.9 + love.math.random() * 0.4 })
  self:destroy()
end

return Enemy
