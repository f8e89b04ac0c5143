local kit = require("kit")
local Coin = require("actors.Coin")
local Editor = require("scenes.Editor")
local Flag = require("actors.Flag")
local Hero = require("actors.Hero")
local Slime = require("actors.Slime")
local Victory = require("scenes.Victory")
local look = require("look")
local tiles = require("tiles")

-- These tiles only mark where an actor starts.
local ACTORS = { [tiles.COIN] = Coin, [tiles.SLIME] = Slime, [tiles.FLAG] = Flag }

local Level = kit.Scene:extend({ coins = 0 })

function Level:enter()
  self.plan = tiles.loadMap(love.filesystem.getInfo(tiles.SAVED) and tiles.SAVED or tiles.ORIGINAL)
  self:build(200, 780)
end

-- Makes the map and the actors from the plan, which is what the editor changes.
function Level:build(heroX, heroY)
  self:clear()
  local plan = self.plan
  self.map = kit.TileMap({ columns = plan.columns, rows = plan.rows, sheet = plan.sheet, solid = plan.solid })
  for row = 1, plan.rows do
    for column = 1, plan.columns do
      local tile, x, y = plan:get(column, row), plan:toWorld(column, row)
      if ACTORS[tile] then self:add(ACTORS[tile]({ x = x, y = y })) else self.map:set(column, row, tile) end
    end
  end
  self.coins, self.allCoins = 0, #self:all(Coin)
  self.hero = self:add(Hero({ x = heroX, y = heroY }))
  self.camera.bounds = self.map:getBounds()
  self.camera:follow(self.hero, 0.9)
end

function Level:onPress(action)
  if action == "edit" then self.stage:push(Editor({ map = self.plan, from = self.camera })) end
  -- Title.lua requires this file, so this one asks for it late, when both have loaded.
  if action == "back" then self.stage:switch(require("scenes.Title")()) end
end

function Level:win()
  self.stage:push(Victory({ coins = self.coins, allCoins = self.allCoins }))
end

-- The scene on top was popped, with this answer.
function Level:uncover(answer, plan)
  if answer == "again" then return self:build(200, 780) end
  self.plan = plan
  self:build(self.hero.safeX, self.hero.safeY)
end

function Level:drawBackground()
  look.landscape(self.camera.x)
end

function Level:draw()
  self.map:draw()
end

function Level:drawOverlay()
  look.panel(20, 20, 170, 52)
  love.graphics.draw(tiles.sheet.image, tiles.sheet:quad(tiles.COIN), 26, 22)
  love.graphics.print(self.coins .. " / " .. self.allCoins, kit.assets.font(24), 78, 32)
  look.text("Arrows: run     Space: jump     X: attack     Tab: edit the level", 18, 684)
end

return Level
