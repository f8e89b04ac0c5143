-- A grid of tiles. A tile is a frame of the sheet, or 0 for none. Columns and rows count from 1.
local Class = require("kit.Class")
local Sheet = require("kit.Sheet")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")
local files = require("kit.internal.files")
local options = require("kit.internal.options")
local view = require("kit.internal.level.view")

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
---@field tileWidth number? In place of `tileSize`, for tiles that are not square.
---@field tileHeight number?
---@field left number Where its top left corner is in the world.
---@field top number
---@field solid table<integer, boolean>? The tiles that block `move`. By default, all but 0.
---@overload fun(fields: table): kit.TileMap
local TileMap = Class:extend({ columns = 0, rows = 0, left = 0, top = 0 })
options.declare(TileMap, "sheet tileSize tileWidth tileHeight columns rows left top solid")

---@return number width, number height
local function tileSize(map)
  return map.tileWidth or map.tileSize, map.tileHeight or map.tileSize
end

---@param fields table
function TileMap:new(fields)
  Class.new(self, fields)
  if self.sheet then check.instance(self.sheet, Sheet, "Sheet") end
  self.tileSize = self.tileSize or self.sheet and self.sheet.frameWidth
  local width, height = tileSize(self)
  check.positive(width, self.tileWidth and "tileWidth" or "tileSize")
  check.positive(height, (self.tileHeight or self.tileWidth) and "tileHeight" or "tileSize")
  check.finite(self.left, "left")
  check.finite(self.top, "top")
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
  local width, height = tileSize(self)
  return floor((x - self.left) / width) + 1, floor((y - self.top) / height) + 1
end

--- The middle of a tile.
---@param column integer
---@param row integer
---@return number x, number y
function TileMap:toWorld(column, row)
  local width, height = tileSize(self)
  return self.left + (column - 0.5) * width, self.top + (row - 0.5) * height
end

--- The map's edges, in the form of a camera's `bounds`.
---@return { left: number, top: number, right: number, bottom: number }
function TileMap:getBounds()
  local left, top, width, height = self.left, self.top, tileSize(self)
  return { left = left, top = top, right = left + self.columns * width, bottom = top + self.rows * height }
end

--- Draws the tiles that the current transform puts on the screen or canvas.
function TileMap:draw()
  local graphics, sheet, width, height = love.graphics, self.sheet, tileSize(self)
  if not sheet then check.fail("A tile map needs a sheet to be drawn") end
  local left, top, right, bottom = view.get()
  local firstColumn, firstRow = self:toTile(left, top)
  local lastColumn, lastRow = self:toTile(right, bottom)
  local scaleX, scaleY = width / sheet.frameWidth, height / sheet.frameHeight
  for row = max(firstRow, 1), min(lastRow, self.rows) do
    local tiles, y = self._tiles[row], self.top + (row - 1) * height ---@type integer[], number
    for column = max(firstColumn, 1), min(lastColumn, self.columns) do
      if tiles[column] ~= 0 then
        graphics.draw(sheet.image, sheet:quad(tiles[column]), self.left + (column - 1) * width, y, 0, scaleX, scaleY)
      end
    end
  end
end

--- Moves along one axis, looking at every line of tiles that the leading edge comes into.
--- Returns the new middle, and the direction if it was stopped or else 0.
---@return number middle, integer hit
local function sweep(map, vertical, middle, reach, distance, across, acrossReach)
  if distance == 0 then return middle, 0 end
  local direction, start, laneStart, size, laneSize = distance > 0 and 1 or -1, map.left, map.top, tileSize(map)
  if vertical then start, laneStart, size, laneSize = laneStart, start, laneSize, size end
  local lines, lanes = vertical and map.rows or map.columns, vertical and map.columns or map.rows
  local edge = (middle - start + direction * reach) / size
  local first, last
  if direction > 0 then
    first, last = max(ceil(edge - SKIN) + 1, 1), min(ceil(edge + distance / size), lines)
  else
    first, last = min(floor(edge + SKIN), lines), max(floor(edge + distance / size) + 1, 1)
  end
  local firstLane = max(floor((across - laneStart - acrossReach) / laneSize + SKIN) + 1, 1)
  local lastLane = min(ceil((across - laneStart + acrossReach) / laneSize - SKIN), lanes)
  for line = first, last, direction do
    for lane = firstLane, lastLane do
      if map:isSolid(vertical and lane or line, vertical and line or lane) then
        return start + (direction > 0 and line - 1 or line) * size - direction * reach, direction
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
  local steps = min(ceil(max(math.abs(dx), math.abs(dy)) / min(tileSize(self)) * 4), clock.MAX_REPEATS)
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
  if max(self.columns, self.rows) > MAX_SIDE then
    return false, ("A saved map can have at most %d columns and rows"):format(MAX_SIDE)
  end
  for row = 1, self.rows do
    local tiles = {}
    for column = 1, self.columns do tiles[column] = self:get(column, row) end
    lines[row] = table.concat(tiles, ",") .. "\n"
  end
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

local function readRows(map, path)
  local text, rows, number = files.read(path), {}, 0
  for line in (text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    number = number + 1
    if line:find("%S") then
      local place = path .. ":" .. number
      local tiles = parseRow(line, map.sheet and map.sheet.count or MAX_TILE, place)
      if #tiles ~= #(rows[1] or tiles) then
        check.fail("%s: this row has %d tiles, but the first has %d", place, #tiles, #rows[1])
      end
      if #rows == MAX_SIDE then check.fail("%s: a map can have at most %d rows", place, MAX_SIDE) end
      rows[#rows + 1] = tiles
    end
  end
  if #rows == 0 then check.fail("%s: there are no tiles in this file", path) end
  map._tiles, map.columns, map.rows = rows, #rows[1], #rows
end

--- Replaces the tiles and the size with a file's, and returns the map. A bad file changes nothing.
--- Under `--watch`, the map follows the file that it last loaded.
---@param path string
---@return kit.TileMap
function TileMap:load(path)
  check.type(path, "string", "path")
  files.follow(self, function(map) readRows(map, path) end)
  return self
end

return TileMap
