-- A small enemy that weaves across the screen.
local Enemy = require("Enemy")

local Drone = Enemy:extend({ image = "drone", radius = 20, health = 1, points = 10, x = 1000 })

function Drone:init()
  Enemy.init(self) -- the parent's init first
  self.lane = love.math.random(100, 440)
  self:update(0)
end

function Drone:update(dt)
  self.x = self.x - 120 * dt
  self.y = self.lane + math.sin(self.x / 70) * 40
  if self.x < -40 then self:destroy() end
end

return Drone
