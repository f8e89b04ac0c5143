-- Everything about asteroids is in this module: it makes them, removes them and counts them.
-- The rest of the game knows only `start` and `count`.
local kit = require("kit")

local sheet = kit.Sheet({ image = "asteroids", frameWidth = 72 })
local alive = 0

local Asteroid = kit.Actor:extend()

function Asteroid:init()
  alive = alive + 1
  self.speedX, self.speedY = -love.math.random(40, 110), love.math.random(-25, 25)
  self.spin = love.math.random() * 2 - 1
  self:add(kit.Sprite({ sheet = sheet, frame = love.math.random(sheet.count), drawOrder = -1 }))
  self:add(kit.Collider({ radius = 27, layer = "asteroid", hits = { "missile" } }))
end

-- Runs however the asteroid ends, so the count cannot go wrong.
function Asteroid:shutdown()
  alive = alive - 1
end

function Asteroid:update(dt)
  self.x, self.y = self.x + self.speedX * dt, self.y + self.speedY * dt
  self.angle = self.angle + self.spin * dt
  if self.x < -50 or self.y < -50 or self.y > 590 then self:destroy() end
end

-- A large one breaks in two.
function Asteroid:onEnter()
  if self.scale > 0.7 then
    for side = -1, 1, 2 do self.scene:add(Asteroid({ x = self.x, y = self.y + side * 16, scale = 0.55 })) end
  end
  self.scene.score = self.scene.score + 5
  kit.sound.play("boom", { volume = 0.3, pitch = 1.6 })
  self:destroy()
end

local asteroids = {}

function asteroids.start(scene)
  local function add(x)
    scene:add(Asteroid({ x = x, y = love.math.random(40, 500), scale = 0.6 + love.math.random() * 0.5 }))
  end
  for x = 450, 950, 100 do add(x) end
  scene.timer:every(1.2, function() add(1010) end)
end

function asteroids.count()
  return alive
end

return asteroids
