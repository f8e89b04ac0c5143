-- What tiles of both editors share: flips, size, animation, and how layers hold them.
local tiles = {}

---@class kit.Tile
---@field number integer What a layer's `get` gives for it.
---@field class string? Tiled's class, or the name of an IntGrid value.
---@field properties table<string, any>
---@field image love.Image
---@field quad love.Quad
---@field width number
---@field height number
---@field color number[]? Of an IntGrid value.
---@field shapes kit.LevelObject[]? From Tiled's collision editor, measured from the tile's top left.
---@field _offsetX number
---@field _offsetY number
---@field _fillsCell boolean? It is drawn at the size of the grid.
---@field _keepsShape boolean? It is fitted into another size, not stretched.
---@field _anchor number[]? The point that a tile object stands on, as shares of its size.
---@field _frames { tile: kit.Tile, ends: number }[]? With the millisecond at which each ends.

--- A cell holds a tile's number plus its flips times this, as in Tiled's files.
tiles.FLIP = 2 ^ 28
tiles.FLIP_X, tiles.FLIP_Y = 8, 4
local DIAGONAL, THIRD_TURN = 2, 1

local band = require("bit").band

---@param flips integer
---@return boolean flipX, boolean flipY
function tiles.mirrors(flips)
  return band(flips, tiles.FLIP_X) ~= 0, band(flips, tiles.FLIP_Y) ~= 0
end

--- The tile whose picture stands for `tile` after `time` seconds.
---@param tile kit.Tile
---@param time number
---@return kit.Tile
function tiles.frame(tile, time)
  local frames = tile._frames
  if not frames then return tile end
  local moment = (time * 1000 + 1e-6) % frames[#frames].ends
  for index = 1, #frames do
    if moment < frames[index].ends then return frames[index].tile end
  end
  return tile
end

--- The arguments that draw a tile into a box of this size, whose bottom left corner is at `x, y`.
---@param tile kit.Tile
---@param flips integer
---@param x number
---@param y number
---@param width number
---@param height number
---@param isHexagonal boolean? There, two of the flips are turns.
---@return love.Quad quad, number x, number y, number angle, number scaleX, number scaleY, number fromX, number fromY
function tiles.place(tile, flips, x, y, width, height, isHexagonal)
  local scaleX, scaleY, angle = width / tile.width, height / tile.height, 0.0
  if tile._keepsShape then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  x, y = x + tile._offsetX * scaleX + width / 2, y + tile._offsetY * scaleY - height / 2
  if flips ~= 0 then
    local flipX, flipY = tiles.mirrors(flips)
    if isHexagonal then
      angle = (band(flips, DIAGONAL) / DIAGONAL + 2 * band(flips, THIRD_TURN)) * math.pi / 3
    elseif band(flips, DIAGONAL) ~= 0 then
      angle, flipX, flipY = math.pi / 2, flipY, not flipX
      x, y = x + (height - width) / 2, y + (height - width) / 2
    end
    scaleX, scaleY = flipX and -scaleX or scaleX, flipY and -scaleY or scaleY
  end
  return tile.quad, x, y, angle, scaleX, scaleY, tile.width / 2, tile.height / 2
end

--- At most how far a tile sticks out of its cell, in any frame and with any flips.
---@param tile kit.Tile
---@param grid kit.internal.level.Grid
---@return number
function tiles.reach(tile, grid)
  local size = math.max(tile.width, tile.height)
  for _, frame in ipairs(tile._frames or {}) do size = math.max(size, frame.tile.width, frame.tile.height) end
  local offset = math.max(math.abs(tile._offsetX), math.abs(tile._offsetY))
  if tile._fillsCell then
    size = math.max(grid.width, grid.height)
    offset = offset * size / math.min(tile.width, tile.height)
  end
  return size + offset
end

--- Sets a cell of a layer, whose lines are made as they are needed.
---@param lines table<integer, table>
---@param x integer
---@param y integer
---@param value any
function tiles.store(lines, x, y, value)
  local line = lines[y] or {}
  lines[y], line[x] = line, value
end

--- A table of tiles by number, which `make` fills as they are asked for. `make` gives nil for an unknown number.
---@param make fun(number: integer): kit.Tile?
---@return table<integer, kit.Tile>
function tiles.catalog(make)
  return setmetatable({}, {
    __index = function(catalog, number)
      if type(number) ~= "number" or number < 1 or number % 1 ~= 0 then return nil end
      local tile = make(number --[[@as integer]])
      catalog[number] = tile
      return tile
    end,
  })
end

return tiles
