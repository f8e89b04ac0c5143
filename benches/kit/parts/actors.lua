-- Moving actors, each with a sprite and a collider. The world grows with the count, so that each actor has as many
-- neighbours; all of them are drawn.
local kit = require("kit")

local AREA_PER_ACTOR = 40 * 40

local Ball = kit.Actor:extend({ bumps = 0 })

function Ball:update(dt)
  self.x, self.y = (self.x + self.speedX * dt) % self.side, (self.y + self.speedY * dt) % self.side
end

function Ball:onEnter()
  self.bumps = self.bumps + 1
end

local function populate(count)
  local random, side = love.math.newRandomGenerator(1), math.sqrt(count * AREA_PER_ACTOR)
  local image = love.graphics.newImage(love.image.newImageData(12, 12))
  local scene = kit.Scene({ camera = kit.Camera({ x = side / 2, y = side / 2, zoom = 720 / side }) })
  for _ = 1, count do
    local ball = scene:add(Ball({
      x = random:random() * side, y = random:random() * side, side = side,
      speedX = random:random(-100, 100), speedY = random:random(-100, 100),
    }))
    ball:add(kit.Sprite({ image = image }))
    ball:add(kit.Collider({ radius = 6 }))
  end
  return scene
end

local function prepareFrame(count)
  local stage = kit.Stage()
  stage:switch(populate(count))
  local function frame()
    stage:update(1 / 60)
    love.graphics.clear()
    stage:draw()
    love.graphics.present()
  end
  for _ = 1, 15 do frame() end
  return frame
end

return {
  { name = "make them", size = 10000, prepare = function(count) return function() populate(count) end end },
  { name = "a frame", size = 10000, prepare = prepareFrame },
}
