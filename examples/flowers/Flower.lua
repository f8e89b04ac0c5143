-- An actor is a thing in a scene. Components give it abilities: here, a picture and a life story.
local kit = require("kit")

local sheet = kit.Sheet({ image = "flowers", frameWidth = 136 }) -- images/flowers.png

-- Each state lasts for its duration, while `progress` runs from 0 to 1. Then the next one begins.
local LIFE = {
  growing = {
    duration = 0.5,
    next = "resting",
    update = function(flower, _, progress)
      flower.scale = flower.size * kit.ease.outBack(progress)
      flower.sprite.alpha = progress
    end,
  },
  resting = { duration = 1.5, next = "fading" },
  fading = {
    duration = 0.8,
    next = "gone",
    update = function(flower, _, progress)
      flower.scale = flower.size * (1 + 0.6 * progress)
      flower.sprite.alpha = 1 - progress
    end,
  },
  gone = { enter = function(flower) flower:destroy() end },
}

-- A new class, with defaults that Flower({ ... }) may override.
local Flower = kit.Actor:extend({ scale = 0, size = 1, spin = 0 })

-- Runs when the flower is added to a scene.
function Flower:init()
  self.sprite = self:add(kit.Sprite({ sheet = sheet, frame = love.math.random(sheet.count) }))
  self:add(kit.StateMachine({ states = LIFE, state = "growing" }))
end

function Flower:update(dt)
  self.angle = self.angle + self.spin * dt
end

return Flower
