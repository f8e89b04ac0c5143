-- A first look at the kit: a scene that plants a flower every second. Flower.lua does the rest.
local kit = require("kit")
local Flower = require("Flower")

local NOTES = { 1, 9 / 8, 5 / 4, 3 / 2, 5 / 3, 2 } -- pitches that sound well in any order

local Meadow = kit.Scene:extend()

function Meadow:plant(x, y)
  self:add(Flower({ x = x, y = y, size = 0.9 + love.math.random() * 0.4, spin = love.math.random() - 0.5 }))
  kit.sound.play("bloom", { pitch = NOTES[love.math.random(#NOTES)] }) -- sounds/bloom.ogg
end

function Meadow:enter()
  local function plantAnywhere()
    self:plant(love.math.random(100, 860), love.math.random(100, 420))
  end
  plantAnywhere()
  self.timer:every(1, plantAnywhere)
end

-- A scene gets LÖVE's input events under their usual names.
function Meadow:mousepressed(x, y)
  self:plant(x, y)
end

function Meadow:keypressed(key)
  if key == "escape" then love.event.quit() end
end

-- The scene draws this, then its actors, then the overlay.
function Meadow:drawBackground()
  love.graphics.draw(kit.assets.image("meadow"))
end

function Meadow:drawOverlay()
  love.graphics.setFont(kit.assets.font(18))
  love.graphics.printf("Click to plant more.   In bloom: " .. #self:all(Flower), 0, 500, 960, "center")
end

-- The stage runs the scene. It defines love.update and love.draw for you.
kit.Stage():run(Meadow())
