-- usage: ENGINE benches/kit [COUNT...]
-- The frame time of moving actors, each with a sprite and a collider. The world grows with the
-- count, so that each actor has as many neighbours; all of them are drawn.
local kit = require("kit")

local AREA_PER_ACTOR = 40 * 40
local WARM_UP_FRAMES, FRAMES = 15, 45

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

local function median(times)
  table.sort(times)
  return times[math.ceil(#times / 2)] * 1000
end

-- Processor time, which other programs on the machine disturb less than they do the wall clock.
local function measure(count)
  local stage, updates, draws, frames = kit.Stage(), {}, {}, {}
  stage:switch(populate(count))
  collectgarbage()
  for frame = 1 - WARM_UP_FRAMES, FRAMES do
    love.event.pump()
    local start = os.clock()
    stage:update(1 / 60)
    local updated = os.clock()
    love.graphics.clear()
    stage:draw()
    love.graphics.present()
    local drawn = os.clock()
    if frame > 0 then updates[frame], draws[frame], frames[frame] = updated - start, drawn - updated, drawn - start end
  end
  print(("%7d actors: %6.1f ms a frame (update %.1f, draw %.1f)"):format(
    count, median(frames), median(updates), median(draws)))
  return median(frames)
end

function love.load(counts)
  if #counts == 0 then counts = { 10000, 100000 } end
  local first
  for _, count in ipairs(counts) do
    local time = measure(assert(tonumber(count), "COUNT must be a number"))
    if first then print(("%.1f times as long as the first"):format(time / first)) end
    first = first or time
  end
  love.event.quit()
end
