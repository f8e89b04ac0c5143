-- A layer of tiles, or of IntGrid values. It keeps only the cells that are not empty, and batches only those near
-- the view.
local Batch = require("kit.internal.level.Batch")
local Layer = require("kit.internal.level.Layer")
local check = require("kit.internal.check")
local grids = require("kit.internal.level.grids")
local tiles = require("kit.internal.level.tiles")
local view = require("kit.internal.level.view")

local floor, max, min = math.floor, math.max, math.min
local FLIP = tiles.FLIP

--- A block of the editor's cells.
---@alias kit.internal.level.Area { x: integer, y: integer, columns: integer, rows: integer }

--- A tile of LDtk's, which may lie off the grid and on top of others.
---@class kit.internal.level.Stamp
---@field tile kit.Tile
---@field flips integer
---@field x number
---@field y number
---@field tint number[]?
---@field order integer
---@field under kit.internal.level.Stamp? The one before it in the same cell.

---@class kit.TileLayer: kit.Layer
---@field columns integer Read only.
---@field rows integer
---@field tiles table<integer, kit.Tile> What each number stands for.
---@field _grid kit.internal.level.Grid
---@field _labels table<string, true> The classes and the names of properties that its tiles can have.
---@field _firstX integer The editor's cell that is column 1.
---@field _firstY integer
---@field _cells table<integer, table<integer, number>> By the editor's y and then x, each plus 1.
---@field _stamps table<integer, table<integer, kit.internal.level.Stamp>>? Drawn in place of the cells.
---@field _stamp (fun(number: integer, x: integer, y: integer): kit.internal.level.Stamp?)? For a cell that is set.
---@field _reach number How far, in pixels, a picture may stick out of its cell.
---@field _window kit.Bounds? What the batch holds.
---@field _batch kit.internal.level.Batch?
local TileLayer = Layer:extend()

-- Past this many lines in view, it is quicker to sort those that have tiles than to try each.
local MANY_LINES = 512

--- The number of the tile there, 0 for none, or nil outside the layer.
---@param column integer
---@param row integer
---@return integer?
function TileLayer:get(column, row)
  if not (column >= 1 and row >= 1 and column <= self.columns and row <= self.rows) then return nil end
  local line = self._cells[row + self._firstY]
  local cell = line and line[column + self._firstX]
  return (cell and cell % FLIP or 0) --[[@as integer]]
end

--- The tile there, with its `class` and `properties`, if there is one.
---@param column integer
---@param row integer
---@return kit.Tile?
function TileLayer:getTile(column, row)
  return self.tiles[self:get(column, row) or 0]
end

--- Changes a tile; 0 removes it. Returns false, and changes nothing, outside the layer.
---@param column integer
---@param row integer
---@param number integer
---@return boolean
function TileLayer:set(column, row, number)
  local tile = self.tiles[number]
  check.that(tile or number == 0, "tile", ("0 or the number of a tile of the layer '%s'"):format(self.name), number)
  check.that(type(column) == "number" and column % 1 == 0, "column", "a whole number", column)
  check.that(type(row) == "number" and row % 1 == 0, "row", "a whole number", row)
  if not self:get(column, row) then return false end
  local x, y = column + self._firstX, row + self._firstY
  tiles.store(self._cells, x, y, tile and number)
  if self._stamps and (self._stamp or not tile) then
    tiles.store(self._stamps, x, y, tile and self._stamp and self._stamp(number, x - 1, y - 1))
  end
  if tile then self._reach = max(self._reach, tiles.reach(tile, self._grid)) end
  self._window = nil
  return true
end

--- The column and row at a point of the world.
---@param x number
---@param y number
---@return integer column, integer row
function TileLayer:toTile(x, y)
  check.finite(x, "x")
  check.finite(y, "y")
  local cellX, cellY = grids.locate(self._grid, x - self._x, y - self._y)
  return cellX - self._firstX + 1, cellY - self._firstY + 1
end

--- The middle of a cell.
---@param column integer
---@param row integer
---@return number x, number y
function TileLayer:toWorld(column, row)
  local grid = self._grid
  local left, top = grid.corner(column + self._firstX - 1, row + self._firstY - 1)
  return self._x + left + grid.width / 2, self._y + top + grid.height / 2
end

--- Calls `visit(key, value, extra)` for what `line` has from `first` to `last`, in order.
local function walk(line, first, last, visit, extra)
  if last - first < MANY_LINES then
    for key = first, last do
      if line[key] then visit(key, line[key], extra) end
    end
    return
  end
  local keys = {}
  for key in pairs(line) do
    if key >= first and key <= last then keys[#keys + 1] = key end
  end
  table.sort(keys)
  for _, key in ipairs(keys) do visit(key, line[key], extra) end
end

local function walkWindow(layer, lines, visit)
  local box, reach = layer._window, layer._reach
  local left, top, right, bottom = layer._grid.cells(box.left - reach, box.top - reach, box.right + reach,
    box.bottom + reach)
  left, right = max(left, layer._firstX) + 1, min(right + 1, layer._firstX + layer.columns)
  top, bottom = max(top, layer._firstY) + 1, min(bottom + 1, layer._firstY + layer.rows)
  walk(lines, top, bottom, function(y, line) walk(line, left, right, visit, y) end)
end

local function addStamps(layer, batch)
  local orders, stamps = {}, {}
  walkWindow(layer, layer._stamps, function(_, stamp)
    while stamp do
      orders[#orders + 1], stamps[stamp.order], stamp = stamp.order, stamp, stamp.under
    end
  end)
  table.sort(orders)
  for _, order in ipairs(orders) do
    local stamp = stamps[order]
    batch:add(stamp.tile, stamp.flips, stamp.x, stamp.y, stamp.tint)
  end
end

local function addCells(layer, batch)
  local catalog, corner, depthOf = layer.tiles, layer._grid.corner, layer._grid.depth
  local function add(x, cell, y)
    local left, top = corner(x - 1, y - 1)
    batch:add(catalog[cell % FLIP], floor(cell / FLIP), left, top)
  end
  if not depthOf then return walkWindow(layer, layer._cells, add) end
  local depths, xs, ys = {}, {}, {}
  walkWindow(layer, layer._cells, function(x, _, y)
    local depth = depthOf(x - 1, y - 1)
    depths[#depths + 1], xs[depth], ys[depth] = depth, x, y
  end)
  table.sort(depths)
  for _, depth in ipairs(depths) do add(xs[depth], layer._cells[ys[depth]][xs[depth]], ys[depth]) end
end

function TileLayer:_paint(left, top, right, bottom)
  local window, time = view.renew(self._window, left, top, right, bottom), self.actor._time
  local batch = self._batch or Batch()
  if window or not batch:animate(time) then
    self._window, self._batch = window or self._window, batch
    batch:start(self._grid, time)
    if self._stamps then addStamps(self, batch) else addCells(self, batch) end
  end
  batch:draw()
end

--- Also lets go of the old textures.
---@param description table
function TileLayer:_take(description)
  Layer._take(self, description)
  self._batch = nil
end

return TileLayer
