local kit = require("kit")

local function square(tiles)
  local side = math.floor(math.sqrt(tiles))
  return kit.TileMap({ columns = side, rows = side, tileSize = 1 }), side
end

local function crossing(map, side, options)
  return function() assert(kit.paths.find(map, { x = 0.5, y = 0.5 }, { x = side - 0.5, y = side - 0.5 }, options)) end
end

return {
  {
    name = "path through a winding maze, tiles", size = 100000,
    prepare = function(size)
      local map, side = square(size)
      for row = 2, side - 1, 2 do
        for column = 1, side - 1 do map:set(row % 4 == 0 and column + 1 or column, row, 1) end
      end
      return crossing(map, side)
    end,
  },
  {
    name = "diagonal path by a cost function, tiles", size = 25000,
    prepare = function(size)
      local map, side = square(size)
      return crossing(map, side, { diagonal = true, cost = function(column, row) return 0.5 + column * row % 7 end })
    end,
  },
  {
    name = "100 paths of 40 steps on an open map, tiles", size = 1600000,
    prepare = function(size)
      local search = crossing(square(size), 21)
      return function()
        for _ = 1, 100 do search() end
      end
    end,
  },
  {
    name = "60 steps along a path, movers", size = 1000,
    prepare = function(size)
      local path = kit.paths.find(square(10000), { x = 0.5, y = 0.5 }, { x = 99.5, y = 99.5 })
      return function()
        for _ = 1, size do
          local mover = { x = 0.5, y = 0.5 }
          for _ = 1, 60 do kit.paths.follow(mover, path, 0.3) end
        end
      end
    end,
  },
}
