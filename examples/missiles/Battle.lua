-- The one scene. It sets things up and shows the score; each kind of actor has a file of its own.
local kit = require("kit")
local Boss = require("Boss")
local Drone = require("Drone")
local Ship = require("Ship")
local Sparks = require("Sparks")
local asteroids = require("asteroids")
local sines = require("sines")

local Battle = kit.Scene:extend({ score = 0, time = 0 })

function Battle:enter()
  self.sparks = self:add(Sparks())
  self.ship = self:add(Ship({ x = 180, y = 300 }))
  self:add(Boss())
  for wave = 1, 3 do self:add(Drone({ x = 520 + wave * 130 })) end
  self.timer:every(0.9, function() self:add(Drone()) end)
  asteroids.start(self)
end

function Battle:update(dt)
  self.time = self.time + dt
end

function Battle:onPress(action)
  if action == "compare" then self.timings = not self.timings and sines.compare() end
  if action == "quit" then love.event.quit() end
end

function Battle:drawBackground()
  love.graphics.draw(kit.assets.image("nebula"))
  -- Two layers of stars at two speeds look deep. The second is the first upside down.
  local stars, far, near = kit.assets.image("stars"), -(self.time * 20 % 960), -(self.time * 55 % 960)
  for x = 0, 960, 960 do
    love.graphics.draw(stars, far + x, 0)
    love.graphics.draw(stars, near + x, 540, 0, 1, -1)
  end
end

function Battle:drawOverlay()
  love.graphics.setFont(kit.assets.font(18))
  love.graphics.print("Score " .. self.score, 20, 16)
  love.graphics.printf("Asteroids " .. asteroids.count(), 0, 16, 940, "right")
  love.graphics.setColor(0.7, 0.78, 1)
  love.graphics.printf("Arrows: fly     Space: fire     T: time three ways to get a sine", 0, 506, 960, "center")
  if self.timings then sines.draw(self.timings) end
end

return Battle
