-- A spatial hash, filled anew every step. Each shape gets a numbered slot, and all that a search
-- reads is in flat arrays of numbers: with many shapes, the time goes into cache misses.
local Class = require("kit.Class")

local abs, band, floor, max = math.abs, require("bit").band, math.floor, math.max

-- A shape that covers more cells than this is compared with everything instead.
local MAX_CELLS = 256
-- Cells side by side get buckets side by side; rows and layers are this far apart.
local ROW_STRIDE, LAYER_STRIDE = 1619, 31337
-- Every shape is kept as a box with rounded corners. These are the places of its numbers in a slot.
local X, Y, HALF_WIDTH, HALF_HEIGHT, RADIUS, LAYER, SLOT_SIZE = 0, 1, 2, 3, 4, 5, 6

---@class kit.internal.Grid: kit.Class
---@field count integer The slots in use, from 1.
---@overload fun(cellSize: number): kit.internal.Grid
local Grid = Class:extend()

--- Edges that only meet do not overlap, but a point on a left or top edge is inside a box,
--- so that boxes side by side share out every point.
local function overlap(data, a, b)
  local dx, dy, radius = data[a + X] - data[b + X], data[a + Y] - data[b + Y], data[a + RADIUS] + data[b + RADIUS]
  local reachX, reachY = data[a + HALF_WIDTH] + data[b + HALF_WIDTH], data[a + HALF_HEIGHT] + data[b + HALF_HEIGHT]
  local gapX, gapY = abs(dx) - reachX, abs(dy) - reachY
  -- Nearly every pair fails this one test. The zero is NaN if a position is, which `max` would lose.
  local near = max(gapX, gapY) + 0 * (dx + dy) <= radius
  if not near then return false end
  if radius > 0 then return max(0, gapX) ^ 2 + max(0, gapY) ^ 2 < radius * radius end
  if data[a + HALF_WIDTH] + data[a + HALF_HEIGHT] == 0 then return dx < reachX and dy < reachY end
  if data[b + HALF_WIDTH] + data[b + HALF_HEIGHT] == 0 then return dx > -reachX and dy > -reachY end
  return gapX < 0 and gapY < 0
end

--- The bucket of a shape's first cell before wrapping, and how many columns and cells it covers.
---@return integer first, integer columns, integer cells
local function cellsOf(data, at, layer, size)
  local x, y, radius = data[at + X], data[at + Y], data[at + RADIUS]
  local reachX, reachY = data[at + HALF_WIDTH] + radius, data[at + HALF_HEIGHT] + radius
  local left, top = floor((x - reachX) / size), floor((y - reachY) / size)
  local columns, rows = floor((x + reachX) / size) - left + 1, floor((y + reachY) / size) - top + 1
  return left + top * ROW_STRIDE + layer * LAYER_STRIDE, columns, columns * rows
end

function Grid:new(cellSize)
  self._cellSize, self._data, self._heads, self._entries, self._entryCount = cellSize, {}, {}, {}, 0
  self._foundBy, self._searches = {}, 0
  self:clear()
end

function Grid:clear()
  local buckets, heads = 64, self._heads
  while buckets < self._entryCount do buckets = buckets * 2 end
  for index = 1, buckets do heads[index] = 0 end
  self.count, self._mask, self._entryCount, self._large = 0, buckets - 1, 0, {}
end

--- Copies a shape's outline into a slot. Slot 0 is for a shape that only searches.
---@param slot integer
---@param shape kit.Shape
function Grid:measure(slot, shape)
  local data, at, scale, radius = self._data, slot * SLOT_SIZE, abs(shape.scale or 1), shape.radius
  data[at + X], data[at + Y] = shape.x, shape.y
  data[at + HALF_WIDTH] = radius and 0 or (shape.width or 0) * scale / 2
  data[at + HALF_HEIGHT] = radius and 0 or (shape.height or 0) * scale / 2
  data[at + RADIUS] = (radius or 0) * scale
end

---@param shape kit.Shape
---@param layer integer
---@return integer slot
function Grid:insert(shape, layer)
  local slot, data = self.count + 1, self._data
  self:measure(slot, shape)
  self.count, data[slot * SLOT_SIZE + LAYER], self._foundBy[slot] = slot, layer, 0
  local first, columns, cells = cellsOf(data, slot * SLOT_SIZE, layer, self._cellSize)
  local fits = cells <= MAX_CELLS -- false for NaN too
  if not fits then
    self._large[#self._large + 1] = slot
    return slot
  end
  -- An entry is two numbers: a slot, and the next entry of its bucket.
  local heads, entries, mask, count = self._heads, self._entries, self._mask, self._entryCount
  for cell = 0, cells - 1 do
    local row = floor(cell / columns)
    local bucket = band(first + row * ROW_STRIDE + cell - row * columns, mask) + 1
    entries[count + 1], entries[count + 2], heads[bucket] = slot, heads[bucket], count + 1
    count = count + 2
  end
  self._entryCount = count
  return slot
end

local function visit(grid, slot, other, layer, found, count)
  local data, at = grid._data, other * SLOT_SIZE
  if overlap(data, slot * SLOT_SIZE, at) and other ~= slot and data[at + LAYER] == layer
    and grid._foundBy[other] ~= grid._searches then
    grid._foundBy[other], found[count + 1] = grid._searches, other
    return count + 1
  end
  return count
end

--- Puts the other slots of a layer that overlap `slot` after the first `count` of `found`.
---@param slot integer
---@param layer integer
---@param found integer[]
---@param count integer
---@return integer count
function Grid:search(slot, layer, found, count)
  self._searches = self._searches + 1
  local first, columns, cells = cellsOf(self._data, slot * SLOT_SIZE, layer, self._cellSize)
  if cells <= MAX_CELLS then
    local heads, entries, mask, large = self._heads, self._entries, self._mask, self._large
    for cell = 0, cells - 1 do
      local row = floor(cell / columns)
      local entry = heads[band(first + row * ROW_STRIDE + cell - row * columns, mask) + 1]
      while entry ~= 0 do
        if entries[entry] ~= slot then count = visit(self, slot, entries[entry], layer, found, count) end
        entry = entries[entry + 1]
      end
    end
    for index = 1, #large do count = visit(self, slot, large[index], layer, found, count) end
  else
    for other = 1, self.count do count = visit(self, slot, other, layer, found, count) end
  end
  return count
end

return Grid
