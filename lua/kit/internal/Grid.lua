-- A spatial hash, filled anew every step. It is all flat arrays, so that makes no garbage.
local Class = require("kit.Class")

local abs, band, floor, max = math.abs, require("bit").band, math.floor, math.max

-- A body that covers more cells than this is compared with everything instead.
local MAX_CELLS = 256
-- Cells side by side get buckets side by side, which is kind to the cache; rows are this far apart.
local ROW_STRIDE = 1619

--- A box with rounded corners, which covers boxes, circles and points.
---@class kit.internal.Body
---@field x number
---@field y number
---@field halfWidth number
---@field halfHeight number
---@field radius number
---@field search integer The last search that looked at it.

---@class kit.internal.Grid: kit.Class
---@overload fun(cellSize: number): kit.internal.Grid
local Grid = Class:extend()

local searches = 0

--- Edges that only meet do not overlap, but a point on a left or top edge is inside a box,
--- so that boxes side by side share out every point.
---@param a kit.internal.Body
---@param b kit.internal.Body
---@return boolean
local function overlap(a, b)
  local dx, dy, radius = a.x - b.x, a.y - b.y, a.radius + b.radius
  local reachX, reachY = a.halfWidth + b.halfWidth, a.halfHeight + b.halfHeight
  if radius > 0 then
    local gapX, gapY = max(0, abs(dx) - reachX), max(0, abs(dy) - reachY)
    return gapX * gapX + gapY * gapY < radius * radius and dx + dy == dx + dy
  elseif a.halfWidth + a.halfHeight == 0 then
    return dx >= -reachX and dx < reachX and dy >= -reachY and dy < reachY
  elseif b.halfWidth + b.halfHeight == 0 then
    return dx > -reachX and dx <= reachX and dy > -reachY and dy <= reachY
  end
  return max(abs(dx) - reachX, abs(dy) - reachY) < 0 and dx + dy == dx + dy
end

--- The bucket of the body's first cell before wrapping, and how many columns and rows it covers.
---@return integer first, integer columns, integer rows
local function cellsOf(body, size)
  local reachX, reachY = body.halfWidth + body.radius, body.halfHeight + body.radius
  local left, top = floor((body.x - reachX) / size), floor((body.y - reachY) / size)
  local right, bottom = floor((body.x + reachX) / size), floor((body.y + reachY) / size)
  return left + top * ROW_STRIDE, right - left + 1, bottom - top + 1
end

function Grid:new(cellSize)
  self.cellSize, self.heads, self.nexts, self.entries, self.entryCount = cellSize, {}, {}, {}, 0
  self.bodies, self.bodyCount = {}, 0
  self:clear()
end

function Grid:clear()
  local buckets, heads = 64, self.heads
  while buckets < 2 * self.entryCount do buckets = buckets * 2 end
  for index = 1, buckets do heads[index] = 0 end
  self.mask, self.entryCount, self.bodyCount, self.large = buckets - 1, 0, 0, {}
end

---@param body kit.internal.Body
function Grid:insert(body)
  self.bodyCount = self.bodyCount + 1
  self.bodies[self.bodyCount] = body
  local first, columns, rows = cellsOf(body, self.cellSize)
  local fits = columns * rows <= MAX_CELLS -- false for NaN too
  if not fits then
    self.large[#self.large + 1] = body
    return
  end
  local heads, nexts, entries, mask, count = self.heads, self.nexts, self.entries, self.mask, self.entryCount
  for cell = 0, columns * rows - 1 do
    local row = floor(cell / columns)
    local bucket = band(first + row * ROW_STRIDE + cell - row * columns, mask) + 1
    count = count + 1
    entries[count], nexts[count], heads[bucket] = body, heads[bucket], count
  end
  self.entryCount = count
end

local function scan(bodies, bodyCount, body, found, count)
  for index = 1, bodyCount do
    if bodies[index] ~= body and overlap(body, bodies[index]) then
      count = count + 1
      found[count] = bodies[index]
    end
  end
  return count
end

--- Puts the other bodies that overlap `body` after the first `count` of `found`.
---@param body kit.internal.Body
---@param found kit.internal.Body[]
---@param count integer
---@return integer count
function Grid:search(body, found, count)
  local first, columns, rows = cellsOf(body, self.cellSize)
  local fits = columns * rows <= MAX_CELLS
  if not fits then return scan(self.bodies, self.bodyCount, body, found, count) end
  searches = searches + 1
  body.search = searches
  local heads, nexts, entries, mask, search = self.heads, self.nexts, self.entries, self.mask, searches
  -- One loop over cells and entries: LuaJIT compiles short nested loops badly.
  local cell, cells, entry = 0, columns * rows, 0
  while entry ~= 0 or cell < cells do
    if entry == 0 then
      local row = floor(cell / columns)
      entry, cell = heads[band(first + row * ROW_STRIDE + cell - row * columns, mask) + 1], cell + 1
    else
      local other = entries[entry]
      if other.search ~= search and overlap(body, other) then
        other.search, count = search, count + 1
        found[count] = other
      end
      entry = nexts[entry]
    end
  end
  return scan(self.large, #self.large, body, found, count)
end

return Grid
