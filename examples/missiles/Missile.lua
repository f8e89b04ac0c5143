-- A missile picks an enemy at random and homes in on it.
local kit = require("kit")
local Enemy = require("Enemy")

-- Try others: near 0 it turns on the spot, and near 1 it swings wide.
local SMOOTHING = 0.94
local SPEED, FUEL = 620, 3

local Missile = kit.Actor:extend()

function Missile:init()
  self:add(kit.Sprite({ image = "missile", drawOrder = 1 }))
  self:add(kit.Collider({ radius = 5, layer = "missile", hits = { "enemy", "asteroid" } }))
  -- A timer that belongs to an actor ends with it.
  local timer = self:add(kit.Timer())
  timer:every(1 / 60, function() self.scene.sparks:trail(self.x, self.y) end)
  timer:after(FUEL, function() self:destroy() end)
end

function Missile:update(dt)
  if not self.target or self.target.status == "dead" then
    local enemies = self.scene:all(Enemy)
    self.target = #enemies > 0 and enemies[love.math.random(#enemies)]
  end
  local target = self.target or { x = 2000, y = self.y }
  kit.steer.home(self, target.x, target.y, SPEED, SMOOTHING, dt)
end

function Missile:onEnter()
  self.scene.sparks:burst(self.x, self.y, 8)
  self:destroy()
end

return Missile
