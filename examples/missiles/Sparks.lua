-- Missile trails and explosions. There are too many sparks to make each an actor,
-- so one actor owns two of LÖVE's particle systems.
local kit = require("kit")

local Sparks = kit.Actor:extend()

function Sparks:init()
  self.smoke = love.graphics.newParticleSystem(kit.assets.image("glow"), 1500)
  self.smoke:setParticleLifetime(0.55)
  self.smoke:setSizes(0.7, 0.9, 0.4)
  self.smoke:setColors(1, 0.8, 0.4, 0.9, 0.3, 0.6, 1, 0.5, 0.3, 0.3, 1, 0)

  self.fire = love.graphics.newParticleSystem(kit.assets.image("glow"), 1500)
  self.fire:setParticleLifetime(0.25, 0.7)
  self.fire:setSizes(1.4, 0.2)
  self.fire:setSpread(2 * math.pi)
  self.fire:setSpeed(40, 300)
  self.fire:setLinearDamping(3)
  self.fire:setColors(1, 0.9, 0.6, 1, 1, 0.4, 0.2, 0.9, 0.8, 0.1, 0.4, 0)
end

function Sparks:trail(x, y)
  self.smoke:setPosition(x, y)
  self.smoke:emit(1)
end

function Sparks:burst(x, y, count)
  self.fire:setPosition(x, y)
  self.fire:emit(count)
end

function Sparks:update(dt)
  self.smoke:update(dt)
  self.fire:update(dt)
end

function Sparks:draw()
  love.graphics.setBlendMode("add") -- light adds up
  love.graphics.draw(self.smoke)
  love.graphics.draw(self.fire)
  love.graphics.setBlendMode("alpha")
end

return Sparks
