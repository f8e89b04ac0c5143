local kit = require("kit")
local Hero = require("actors.Hero")
local Level = require("scenes.Level")
local look = require("look")
local tiles = require("tiles")

local Title = kit.Scene:extend({ scroll = 0, titleY = -120 })

function Title:enter()
  -- An actor needs no class of its own: this one only runs on the spot.
  self:add(kit.Actor({ x = 640, y = 596 })):add(Hero.newAnimation("run"))
  self.timer:tween(0.9, self, { titleY = 150 }, kit.ease.outBounce)
end

function Title:update(dt)
  self.scroll = self.scroll + 240 * dt
end

function Title:onPress(action)
  if action == "start" or action == "jump" then self.stage:switch(Level()) end
  if action == "back" then love.event.quit() end
end

function Title:drawBackground()
  look.landscape(self.scroll)
  for x = -math.floor(self.scroll % 48), 1280, 48 do
    love.graphics.draw(tiles.sheet.image, tiles.sheet:quad(tiles.GRASS), x, 624)
    love.graphics.draw(tiles.sheet.image, tiles.sheet:quad(tiles.EARTH), x, 672)
  end
end

function Title:drawOverlay()
  look.text("Fox Trot", 96, math.floor(self.titleY))
  look.panel(500, 310, 280, 56)
  look.text("Press Enter", 26, 322)
end

return Title
