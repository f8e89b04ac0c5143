-- What the numbers in level.csv mean. Each is a frame of images/tiles.png.
local kit = require("kit")

local tiles = { GRASS = 1, EARTH = 2, STONE = 3, BUSH = 4, FLOWERS = 5, COIN = 6, SLIME = 7, FLAG = 8 }

-- The first comes with the game. The editor writes the second, in the save folder.
tiles.ORIGINAL, tiles.SAVED = "level.csv", "my-level.csv"

tiles.sheet = kit.Sheet({ image = "tiles", frameWidth = 48 })

function tiles.loadMap(path)
  local solid = { [tiles.GRASS] = true, [tiles.EARTH] = true, [tiles.STONE] = true }
  return kit.TileMap({ sheet = tiles.sheet, solid = solid }):load(path)
end

return tiles
