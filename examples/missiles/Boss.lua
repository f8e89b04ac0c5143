-- A large enemy that aims at the ship, but turns so slowly that you can stay ahead of its gun.
local kit = require("kit")
local Enemy = require("Enemy")

local Shot = kit.Actor:extend()

function Shot:init()
  self:add(kit.Sprite({ image = "glow", color = { 1, 0.35, 0.6 }, scaleX = 2 }))
  self:add(kit.Sprite({ image = "glow", scaleY = 0.4 }))
  self:add(kit.Collider({ radius = 6, layer = "shot", hits = { "ship" } }))
  self:add(kit.Timer()):after(4, function() self:destroy() end)
end

function Shot:update(dt)
  self.x, self.y = self.x + math.cos(self.angle) * 300 * dt, self.y + math.sin(self.angle) * 300 * dt
end

function Shot:onEnter()
  self:destroy()
end

local Boss = Enemy:extend({ image = "boss", radius = 56, health = 40, points = 500, x = 1080, y = 270, age = 0 })

function Boss:init()
  Enemy.init(self)
  local timer = self:add(kit.Timer())
  timer:tween(1.5, self, { x = 810 }, kit.ease.outCubic)
  timer:every(1.6, function()
    local x, y = self.x + math.cos(self.angle) * 90, self.y + math.sin(self.angle) * 90
    self.scene:add(Shot({ x = x, y = y, angle = self.angle }))
  end)
end

function Boss:update(dt)
  self.age = self.age + dt
  self.y = 270 - math.sin(self.age * 0.6) * 120
  local ship = self.scene.ship
  self.angle = kit.steer.turn(self.angle, math.atan2(ship.y - self.y, ship.x - self.x), 0.985, dt)
end

-- An actor can draw for itself too: a health bar.
function Boss:draw(x, y)
  love.graphics.setColor(1, 1, 1, 0.2)
  love.graphics.rectangle("fill", x - 50, y - 104, 100, 6)
  love.graphics.setColor(1, 0.35, 0.55)
  love.graphics.rectangle("fill", x - 50, y - 104, 100 * self.health / Boss.health, 6)
end

function Boss:explode()
  Enemy.explode(self)
  local scene = self.scene
  scene.camera:shake(18, 0.9)
  scene.timer:after(5, function() scene:add(Boss()) end)
end

return Boss
