-- Paint the level with the mouse.
local kit = require("kit")
local look = require("look")
local tiles = require("tiles")

local SLOT, PALETTE_X, PALETTE_Y = 64, 384, 20
local PAN_SPEED = 900
local HELP = "Click: paint     Right click: erase     Arrows: look     F5: save     F9: the first level     Tab: play"

local Editor = kit.Scene:extend({ brush = tiles.GRASS })

function Editor:enter()
  self.camera = kit.Camera({ x = self.from.x, y = self.from.y, bounds = self.map:getBounds() })
end

-- The tile of the palette at a point of the screen, if there is one.
local function paletteAt(x, y)
  local tile = math.floor((x - PALETTE_X) / SLOT) + 1
  return y >= PALETTE_Y and y < PALETTE_Y + SLOT and tile >= 1 and tile <= tiles.sheet.count and tile
end

-- From the screen to the world, and from there to a column and a row.
function Editor:cellUnderMouse()
  return self.map:toTile(self.camera:toWorld(love.mouse.getPosition()))
end

function Editor:update(dt)
  local input, camera = self.input, self.camera
  camera.x = camera.x + input:axis("left", "right") * PAN_SPEED * dt
  camera.y = camera.y + input:axis("up", "down") * PAN_SPEED * dt

  local column, row = self:cellUnderMouse()
  if input:held("paint") and self.painting then self.map:set(column, row, self.brush) end
  if input:held("erase") then self.map:set(column, row, 0) end
end

function Editor:say(message)
  self.message = message
  self.timer:clear()
  self.timer:after(3, function() self.message = nil end)
end

function Editor:onPress(action)
  if action == "paint" then
    local picked = paletteAt(love.mouse.getPosition())
    self.brush, self.painting = picked or self.brush, not picked
  elseif action == "save" then
    local saved, problem = self.map:save(tiles.SAVED)
    self:say(saved and "Saved" or problem)
  elseif action == "reset" then
    -- The saved map stays until the next save, so a slip of the finger loses nothing that was saved.
    self.map = tiles.loadMap(tiles.ORIGINAL)
    self:say("This is the first level again. F5 saves it over yours.")
  elseif action == "edit" or action == "back" then
    self.stage:pop("edited", self.map)
  end
end

function Editor:drawBackground()
  look.landscape(self.camera.x)
end

function Editor:draw()
  self.map:draw()

  local size, bounds = self.map.tileSize, self.map:getBounds()
  love.graphics.setColor(1, 1, 1, 0.25)
  for x = 0, bounds.right, size do love.graphics.rectangle("fill", x, 0, 1, bounds.bottom) end
  for y = 0, bounds.bottom, size do love.graphics.rectangle("fill", 0, y, bounds.right, 1) end

  local x, y = self.map:toWorld(self:cellUnderMouse())
  love.graphics.setColor(1, 1, 1, 0.6)
  love.graphics.draw(tiles.sheet.image, tiles.sheet:quad(self.brush), x - size / 2, y - size / 2)
end

function Editor:drawOverlay()
  look.panel(PALETTE_X - 8, PALETTE_Y - 8, SLOT * tiles.sheet.count + 16, SLOT + 16)
  for tile = 1, tiles.sheet.count do
    local x = PALETTE_X + (tile - 1) * SLOT
    if tile == self.brush then love.graphics.rectangle("fill", x + 2, PALETTE_Y + 2, SLOT - 4, SLOT - 4, 8) end
    love.graphics.draw(tiles.sheet.image, tiles.sheet:quad(tile), x + 8, PALETTE_Y + 8)
  end
  look.panel(130, 668, 1020, 42)
  look.text(self.message or HELP, 18, 678)
end

return Editor
