-- The cheapest way across a tile map, and walking it.
local Class = require("kit.Class")
local Heap = require("kit.internal.Heap")
local check = require("kit.internal.check")
local checkOptions = require("kit.internal.options").check

local abs, floor, huge, max, min, sqrt = math.abs, math.floor, math.huge, math.max, math.min, math.sqrt

local MAX_VISITS = 1024 * 1024
local DIAGONAL = sqrt(2)
-- The four straight steps come first.
local STEP_X, STEP_Y = { 1, 0, -1, 0, 1, -1, -1, 1 }, { 0, 1, 0, -1, 1, 1, -1, -1 }
-- Two nudges that only settle ties. The first prefers the tile nearer the goal, so that open ground is crossed in one
-- line. The second prefers the step that the mover has begun, so that a new search does not turn it back.
local EAGERNESS, HABIT = 1 + 1e-10, 1 - 1e-6
-- Sums of steps, and of pixels, may be off by this much.
local ROUNDING = 1e-9
-- The search visits this many tiles for each that the scout does.
local SCOUT_PACE = 4

---@class kit.PathPoint
---@field x number The middle of the tile.
---@field y number
---@field column integer
---@field row integer

---@class kit.PathOptions
---@field cost table<integer, number|false>|(fun(column: integer, row: integer, tile: integer): number|false|nil)|nil
---@field lowestCost number? A promise that no tile costs less, which speeds up a search with a cost function.
---@field diagonal boolean?
---@field limit number? The most that a path may cost.
---@field nearest boolean? If the goal cannot be reached, go as near to it as possible.

---@class kit.paths
local paths = {}

local function isCost(cost)
  return cost == false or type(cost) == "number" and cost > 0
end

local function refuseCost(place, cost)
  check.that(false, "The cost of " .. place, "a number above 0, or false", cost)
end

--- What no tile's cost is under. A function may have a road anywhere, so nothing is known of it.
local function lowestOf(cost)
  if type(cost) == "function" then return 0 end
  check.that(cost == nil or type(cost) == "table", "cost", "a table or a function", cost)
  local lowest = 1
  for tile, value in pairs(cost or {}) do
    check.that(type(tile) == "number" and tile % 1 == 0, "A key of cost", "the number of a tile", tile)
    if not isCost(value) then refuseCost("tile " .. tile, value) end
    lowest = min(lowest, value or huge)
  end
  return lowest
end

-- A map as one search sees it. A tile is known by one number, its key.
local Ground = Class:extend() ---@type any

function Ground:new(map, options, goalColumn, goalRow)
  self.map, self.columns, self.rows, self.goalColumn, self.goalRow = map, map.columns, map.rows, goalColumn, goalRow
  self.cost, self.diagonal, self.known = options.cost, options.diagonal, {}
  local lowest = lowestOf(options.cost)
  self.lowest = options.lowestCost or lowest
end

function Ground:key(column, row)
  if column >= 1 and column <= self.columns and row >= 1 and row <= self.rows then
    return (row - 1) * self.columns + column - 1
  end
end

function Ground:place(key)
  local above = floor(key / self.columns)
  return key - above * self.columns + 1, above + 1
end

function Ground:ask(column, row)
  if self.map:isSolid(column, row) then return huge end
  local rule, cost = self.cost, nil
  if type(rule) == "function" then
    cost = rule(column, row, self.map:get(column, row))
  elseif rule then
    cost = rule[self.map:get(column, row)]
  end
  if cost == nil then cost = 1 end
  if not isCost(cost) then refuseCost(("column %d, row %d"):format(column, row), cost) end
  if cost and cost < self.lowest then
    check.fail("The cost of column %d, row %d is %s, which is under lowestCost", column, row, cost)
  end
  return cost or huge
end

--- The cost of stepping onto a tile, which is infinite if it blocks, and its key if it is on the map.
function Ground:costAt(column, row)
  local key = self:key(column, row)
  if not key then return huge end
  local cost = self.known[key]
  if not cost then
    cost = self:ask(column, row)
    self.known[key] = cost
  end
  return cost, key
end

--- The least that the way on to the goal can cost.
function Ground:estimate(column, row)
  local across, down = abs(column - self.goalColumn), abs(row - self.goalRow)
  return self.lowest * (across + down + (self.diagonal and (DIAGONAL - 2) * min(across, down) or 0))
end

--- The square of the straight distance to the goal.
function Ground:gap(column, row)
  return (column - self.goalColumn) ^ 2 + (row - self.goalRow) ^ 2
end

-- Works outwards from the goal and rules out tiles that block or are walled in. Without it, a goal in a closet would
-- have the whole map searched. Its `gap` is the least that a tile within reach can have.
local Scout = Class:extend() ---@type any

function Scout:new(ground, reached)
  self.ground, self.reached, self.ring, self.listed, self.flooded = ground, reached, Heap(), {}, {}
  self.flood, self.next = {}, 1
  self:list(max(1, min(ground.goalColumn, ground.columns)), max(1, min(ground.goalRow, ground.rows)))
  self:step()
  self:step()
end

function Scout:list(column, row)
  local key = self.ground:key(column, row)
  if not key or self.listed[key] then return end
  self.listed[key] = true
  self.ring:push(key, self.ground:gap(column, row))
end

function Scout:spread(column, row)
  local cost, key = self.ground:costAt(column, row)
  if self.reached[key] then
    self.done = true
  elseif cost < huge and not self.flooded[key] then
    self.flooded[key], self.flood[#self.flood + 1] = true, key
  end
end

function Scout:step()
  if self.done then return end
  local key, visit = self.flood[self.next], self.spread
  if key then
    self.next = self.next + 1
  else
    key, self.gap = self.ring:pop()
    visit = self.list
    self:spread(self.ground:place(key))
  end
  local column, row = self.ground:place(key)
  for step = 1, 4 do visit(self, column + STEP_X[step], row + STEP_Y[step]) end
end

--- The step that points most nearly from the middle of a tile to `point`, if that is off the middle.
local function begunStep(ground, point, column, row)
  local x, y = ground.map:toWorld(column, row)
  local nextX, nextY = ground.map:toWorld(column + 1, row + 1)
  local across, down = (point.x - x) / (nextX - x), (point.y - y) / (nextY - y)
  local best, most = nil, ROUNDING
  for step = 1, ground.diagonal and 8 or 4 do
    local along = (across * STEP_X[step] + down * STEP_Y[step]) / (step > 4 and DIAGONAL or 1)
    if along > most then best, most = step, along end
  end
  return best
end

--- A*. Returns the key of the nearest tile to the goal that it came to, and the step that led to each tile.
local function search(ground, start, begun, limit, nearest)
  local open, spent, steps, closed = Heap(), { [start] = 0 }, {}, {}
  local scout, best, bestGap, visits = Scout(ground, spent), start, huge, 0
  open:push(start, 0)
  while open.count > 0 and bestGap > scout.gap and (nearest or scout.gap == 0) do
    local key = open:pop()
    if not closed[key] then
      closed[key], visits = true, visits + 1
      if visits > MAX_VISITS then check.fail("A search can visit at most %d tiles. Give it a limit", MAX_VISITS) end
      if visits % SCOUT_PACE == 0 then scout:step() end
      local column, row = ground:place(key)
      local gap, soFar = ground:gap(column, row), spent[key]
      if gap < bestGap then best, bestGap = key, gap end
      for step = 1, ground.diagonal and 8 or 4 do
        local toColumn, toRow = column + STEP_X[step], row + STEP_Y[step]
        local cost, to = ground:costAt(toColumn, toRow)
        if step > 4 and cost < huge then
          cost = ground:costAt(toColumn, row) < huge and ground:costAt(column, toRow) < huge and cost * DIAGONAL or huge
        end
        local total = soFar + (key == start and step == begun and cost * HABIT or cost)
        if total < (spent[to] or huge) and not closed[to] then
          local ahead = ground:estimate(toColumn, toRow)
          if total + (nearest and 0 or ahead) <= limit then
            spent[to], steps[to] = total, step
            open:push(to, total + ahead * EAGERNESS)
          end
        end
      end
    end
  end
  return (nearest or bestGap == 0) and best or nil, steps
end

---@return kit.PathPoint[] path, number cost
local function trace(ground, key, steps)
  local path, cost = {}, 0.0
  while steps[key] do
    local step, column, row = steps[key], ground:place(key)
    local x, y = ground.map:toWorld(column, row)
    path[#path + 1] = { x = x, y = y, column = column, row = row }
    cost = cost + ground:costAt(column, row) * (step > 4 and DIAGONAL or 1)
    key = ground:key(column - STEP_X[step], row - STEP_Y[step])
  end
  local count = #path
  for index = 1, count / 2 do path[index], path[count + 1 - index] = path[count + 1 - index], path[index] end
  return path, cost
end

local function checkPoint(point, name)
  check.that(type(point) == "table", name, "a table with x and y", point)
  if type(point.x) == "number" and type(point.y) == "number" and abs(point.x) + abs(point.y) < huge then return end
  check.finite(point.x, name .. ".x")
  check.finite(point.y, name .. ".y")
end

-- Kept aside, so that a path is a plain list that movers can share: the middle of the tile that each path starts on,
-- and how far each mover has come.
local origins, journeys = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

--- A cheapest path and its cost, or nil if there is none. The tile that it starts on is not in it.
---@param map kit.TileMap
---@param from { x: number, y: number }
---@param to { x: number, y: number }
---@param options kit.PathOptions?
---@return kit.PathPoint[]? path, number? cost
function paths.find(map, from, to, options)
  check.that(type(map) == "table" and map.isSolid, "map", "a kit.TileMap", map)
  checkPoint(from, "from")
  checkPoint(to, "to")
  if options == nil then options = {} end
  check.type(options, "table", "options")
  checkOptions(options, "cost lowestCost diagonal limit nearest", "a search")
  local limit = options.limit or huge
  if limit ~= huge then check.notNegative(limit, "limit") end
  if options.lowestCost then check.positive(options.lowestCost, "lowestCost") end
  local ground, column, row = Ground(map, options, map:toTile(to.x, to.y)), map:toTile(from.x, from.y)
  local last, steps = ground:key(column, row), {}
  if ground:gap(column, row) > 0 then
    if not last then return nil end
    last, steps = search(ground, last, begunStep(ground, from, column, row), limit * (1 + ROUNDING), options.nearest)
    if not last then return nil end
  end
  local path, cost = trace(ground, last, steps)
  local x, y = map:toWorld(column, row)
  origins[path] = { x = x, y = y }
  return path, cost
end

--- The nearest point of a path's first stretch. Heading straight for the first tile would clip a corner, and going to
--- the middle of the mover's own tile would take it backwards.
local function entrance(mover, path)
  local origin, first = origins[path], path[1]
  if not (origin and first) then return origin end
  local dx, dy = first.x - origin.x, first.y - origin.y
  local along = (mover.x - origin.x) * dx + (mover.y - origin.y) * dy
  local share = along > 0 and min(along / (dx * dx + dy * dy), 1) or 0
  return { x = origin.x + dx * share, y = origin.y + dy * share }
end

--- Moves `mover` on along a path. Returns whether it has arrived, and the index of the point that it is heading for.
---@param mover { x: number, y: number }
---@param path { x: number, y: number }[]
---@param distance number In pixels, such as `speed * dt`.
---@return boolean arrived, integer next
function paths.follow(mover, path, distance)
  checkPoint(mover, "mover")
  check.that(type(path) == "table", "path", "a list of points", path)
  check.notNegative(distance, "distance")
  local journey = journeys[mover]
  if not journey or journey.path ~= path then
    journey = { path = path, entrance = entrance(mover, path), next = 1 }
    journeys[mover] = journey
  end
  while true do
    local point = journey.entrance or path[journey.next]
    if point == nil then return true, journey.next end
    checkPoint(point, "point")
    local dx, dy = point.x - mover.x, point.y - mover.y
    local length = sqrt(dx * dx + dy * dy)
    if length > distance + ROUNDING then
      mover.x, mover.y = mover.x + dx / length * distance, mover.y + dy / length * distance
      return false, journey.next
    end
    mover.x, mover.y, distance = point.x, point.y, max(distance - length, 0)
    if journey.entrance then journey.entrance = nil else journey.next = journey.next + 1 end
  end
end

return paths
