-- A grid of square tiles whose top left corner is the world's origin. A tile is a frame of the
-- sheet, or 0 for none. Columns and rows count from 1.
local Class = require("kit.Class")
local Sheet = require("kit.Sheet")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

local MAX_SIDE = 4096
local MAX_TILE = 2 ^ 31 - 1
-- In tiles. A box that rests against a wall is not in it, whatever the rounding.
local SKIN = 1e-7

---@class kit.TileMap: kit.Class
---@field columns integer Read only once it is made.
---@field rows integer
---@field sheet kit.Sheet? Needed only for drawing.
---@field tileSize number In pixels; by default the sheet's frame width.
---@field solid table<integer, boolean>? The tiles that block `move`. By default, all but 0.
---@overload fun(fields: table): kit.TileMap
local TileMap = Class:extend({ columns = 0, rows = 0 })

---@param fields table
function TileMap:new(fields)
  Class.new(self, fields)
  if self.sheet then check.instance(self.sheet, Sheet, "Sheet") end
  self.tileSize = self.tileSize or self.sheet and self.sheet.frameWidth
  check.positive(self.tileSize, "tileSize")
  check.whole(self.columns, 0, MAX_SIDE, "columns")
  check.whole(self.rows, 0, MAX_SIDE, "rows")
  self._tiles = {}
  for row = 1, self.rows do
    local tiles = {}
    for column = 1, self.columns do tiles[column] = 0 end
    self._tiles[row] = tiles
  end
end

--- The tile there, or nil outside the map.
---@param column integer
---@param row integer
---@return integer?
function TileMap:get(column, row)
  local tiles = self._tiles[row]
  return tiles and tiles[column]
end

--- Changes a tile. Returns false, and changes nothing, outside the map.
---@param column integer
---@param row integer
---@param tile integer
---@return boolean
function TileMap:set(column, row, tile)
  check.whole(tile, 0, self.sheet and self.sheet.count or MAX_TILE, "tile")
  if not self:get(column, row) then return false end
  self._tiles[row][column] = tile
  return true
end

---@param column integer
---@param row integer
---@return boolean
function TileMap:isSolid(column, row)
  local tile = self:get(column, row) or 0
  if self.solid then return self.solid[tile] == true end
  return tile ~= 0
end

--- The column and row at a point of the world.
---@param x number
---@param y number
---@return integer column, integer row
function TileMap:toTile(x, y)
  return floor(x / self.tileSize) + 1, floor(y / self.tileSize) + 1
end

--- The middle of a tile.
---@param column integer
---@param row integer
---@return number x, number y
function TileMap:toWorld(column, row)
  return (column - 0.5) * self.tileSize, (row - 0.5) * self.tileSize
end

--- The map's edges, in the form of a camera's `bounds`.
---@return { left: number, top: number, right: number, bottom: number }
function TileMap:getBounds()
  return { left = 0, top = 0, right = self.columns * self.tileSize, bottom = self.rows * self.tileSize }
end

--- Draws the tiles that the current transform puts on the screen or canvas.
function TileMap:draw()
  local graphics, sheet, size = love.graphics, self.sheet, self.tileSize
  if not sheet then check.fail("A tile map needs a sheet to be drawn") end
  local canvas = graphics.getCanvas()
  local width, height = graphics.getDimensions()
  if type(canvas) == "table" then canvas = canvas[1][1] end
  if canvas then width, height = canvas:getDimensions() end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for corner = 0, 3 do
    local column, row = self:toTile(graphics.inverseTransformPoint(corner % 2 * width, floor(corner / 2) * height))
    left, top, right, bottom = min(left, column), min(top, row), max(right, column), max(bottom, row)
  end
  local scaleX, scaleY = size / sheet.frameWidth, size / sheet.frameHeight
  for row = max(top, 1), min(bottom, self.rows) do
    local tiles = self._tiles[row] ---@type integer[]
    for column = max(left, 1), min(right, self.columns) do
      if tiles[column] ~= 0 then
        graphics.draw(sheet.image, sheet:quad(tiles[column]), (column - 1) * size, (row - 1) * size, 0, scaleX, scaleY)
      end
    end
  end
end

--- Moves along one axis, looking at every line of tiles that the leading edge comes into.
--- Returns the new middle, and the direction if it was stopped or else 0.
---@return number middle, integer hit
local function sweep(map, vertical, middle, reach, distance, across, acrossReach)
  if distance == 0 then return middle, 0 end
  local size, direction = map.tileSize, distance > 0 and 1 or -1
  local lines, lanes = vertical and map.rows or map.columns, vertical and map.columns or map.rows
  local edge = (middle + direction * reach) / size
  local first, last
  if direction > 0 then
    first, last = max(ceil(edge - SKIN) + 1, 1), min(ceil(edge + distance / size), lines)
  else
    first, last = min(floor(edge + SKIN), lines), max(floor(edge + distance / size) + 1, 1)
  end
  local firstLane = max(floor((across - acrossReach) / size + SKIN) + 1, 1)
  local lastLane = min(ceil((across + acrossReach) / size - SKIN), lanes)
  for line = first, last, direction do
    for lane = firstLane, lastLane do
      if map:isSolid(vertical and lane or line, vertical and line or lane) then
        return (direction > 0 and line - 1 or line) * size - direction * reach, direction
      end
    end
  end
  return middle + distance, 0
end

--- Moves a box by `dx, dy`, sliding along solid tiles and never through them, however fast.
--- Returns the side on which it was stopped on each axis: -1, 1, or 0 for none. A floor is `hitY == 1`.
---@param box { x: number, y: number, width: number, height: number } Its `x, y` is its middle.
---@param dx number
---@param dy number
---@return integer hitX, integer hitY
function TileMap:move(box, dx, dy)
  check.finite(box.x, "The box's x")
  check.finite(box.y, "The box's y")
  check.positive(box.width, "The box's width")
  check.positive(box.height, "The box's height")
  check.finite(dx, "dx")
  check.finite(dy, "dy")
  -- Short steps keep a diagonal move from going round a corner that is in its way.
  local steps = min(ceil(max(math.abs(dx), math.abs(dy)) / self.tileSize * 4), clock.MAX_REPEATS)
  local x, y, reachX, reachY, hitX, hitY = box.x, box.y, box.width / 2, box.height / 2, 0, 0
  for _ = 1, steps do
    local hit
    x, hit = sweep(self, false, x, reachX, dx / steps, y, reachY)
    if hit ~= 0 then hitX = hit end
    y, hit = sweep(self, true, y, reachY, dy / steps, x, reachX)
    if hit ~= 0 then hitY = hit end
  end
  box.x, box.y = x, y
  return hitX, hitY
end

--- Writes the tiles to the save folder: a line for each row, with commas between.
---@param path string
---@return boolean saved, string? problem
function TileMap:save(path)
  check.type(path, "string", "path")
  local lines, folder = {}, path:match("^(.+)/")
  for row, tiles in ipairs(self._tiles) do lines[row] = table.concat(tiles, ",") .. "\n" end
  if folder then love.filesystem.createDirectory(folder) end
  return love.filesystem.write(path, table.concat(lines))
end

local function parseRow(line, highest, place)
  local tiles = {}
  for word in (line:gsub(",%s*$", "") .. ","):gmatch("([^,]*),") do
    local tile = tonumber(word)
    if not (tile and tile % 1 == 0 and tile >= 0 and tile <= highest) then
      check.fail("%s: a tile must be a whole number from 0 to %d, not '%s'", place, highest, word:sub(1, 20))
    end
    if #tiles == MAX_SIDE then check.fail("%s: a map can have at most %d columns", place, MAX_SIDE) end
    tiles[#tiles + 1] = tile
  end
  return tiles
end

--- Replaces the tiles and the size with a file's, and returns the map. A bad file changes nothing.
---@param path string
---@return kit.TileMap
function TileMap:load(path)
  check.type(path, "string", "path")
  local text, problem = love.filesystem.read(path)
  if not text then check.fail("%s", problem) end
  ---@cast text string
  local rows, number = {}, 0
  for line in (text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    number = number + 1
    if line:find("%S") then
      local place = path .. ":" .. number
      local tiles = parseRow(line, self.sheet and self.sheet.count or MAX_TILE, place)
      if #tiles ~= #(rows[1] or tiles) then
        check.fail("%s: this row has %d tiles, but the first has %d", place, #tiles, #rows[1])
      end
      if #rows == MAX_SIDE then check.fail("%s: a map can have at most %d rows", place, MAX_SIDE) end
      rows[#rows + 1] = tiles
    end
  end
  if #rows == 0 then check.fail("%s: there are no tiles in this file", path) end
  self._tiles, self.columns, self.rows = rows, #rows[1], #rows
  return self
end

return TileMap
