local t = ...
local kit = require("harness.kit")
local paths = require("kit.paths")

local TILES = { ["."] = 0, ["#"] = 1, ["~"] = 2, ["="] = 3, ["^"] = 4 }
local COSTS = { [2] = 3.5, [3] = 0.25, [4] = false }

local function mapOf(rows)
  local map = kit.TileMap({ columns = #rows[1], rows = #rows, tileSize = 10, solid = { [1] = true } })
  for row, text in ipairs(rows) do
    for column, sign in text:gmatch("()(.)") do map:set(column, row, TILES[sign]) end
  end
  return map
end

local function at(map, column, row)
  local x, y = map:toWorld(column, row)
  return { x = x, y = y }
end

local function route(path)
  local places = {}
  for index, point in ipairs(path) do places[index] = point.column .. "," .. point.row end
  return table.concat(places, " ")
end

-- The largest map, with tiles of 20 by 10 pixels and its corner off the origin. It counts the tiles that are looked at.
local function vast(isSolid)
  local map = { columns = 4096, rows = 4096, looks = 0, get = function() return 0 end }
  function map:isSolid(column, row)
    self.looks = self.looks + 1
    return isSolid ~= nil and isSolid(column, row)
  end
  function map.toTile(_, x, y) return math.floor((x + 500) / 20) + 1, math.floor((y + 70) / 10) + 1 end
  function map.toWorld(_, column, row) return (column - 0.5) * 20 - 500, (row - 0.5) * 10 - 70 end
  return map
end

t.test("a path goes round walls, by the middles of tiles", function()
  local map = mapOf({ ".#.", "..." })
  local path, cost = paths.find(map, { x = 1, y = 9 }, { x = 29, y = 0 })
  t.equal({ route(path), cost, path[1] }, { "1,2 2,2 3,2 3,1", 4, { x = 5, y = 15, column = 1, row = 2 } })
  t.equal({ paths.find(map, { x = 1, y = 1 }, { x = 9, y = 9 }) }, { {}, 0 })
  t.equal(route(paths.find(map, at(map, 2, 1), at(map, 3, 1))), "3,1")
end)

t.test("there is no path into a wall, through one, or from or to the outside", function()
  local map = mapOf({ ".#.", "#.." })
  for _, goal in ipairs({ at(map, 2, 1), at(map, 3, 1), at(map, 0, 1), { x = 1e300, y = -1e300 } }) do
    t.equal(paths.find(map, at(map, 1, 1), goal, { diagonal = true }), nil)
  end
  t.equal(paths.find(map, at(map, 4, 1), at(map, 3, 1)), nil)
  t.equal(paths.find(kit.TileMap({ tileSize = 1 }), { x = 0, y = 0 }, { x = 5, y = 5 }, { nearest = true }), nil)
end)

t.test("costs send a path round a swamp, and out of its way to a road", function()
  local map = mapOf({ ".~..", "....", "====" })
  local from, to = at(map, 1, 1), at(map, 4, 1)
  t.equal(select(2, paths.find(map, from, to, { cost = { [2] = 2 } })), 4)
  t.equal(select(2, paths.find(map, from, to, { cost = { [2] = math.huge } })), 5)
  for _, rule in ipairs({ COSTS, function(_, _, tile) return COSTS[tile] end }) do
    local path, cost = paths.find(map, from, to, { cost = rule })
    t.equal({ route(path), cost }, { "1,2 1,3 2,3 3,3 4,3 4,2 4,1", 4 })
  end
end)

t.test("a diagonal step cuts no corner that blocks", function()
  local map = mapOf({ ".^..", "....", "...." })
  local path, cost = paths.find(map, at(map, 1, 1), at(map, 2, 3), { diagonal = true, cost = COSTS })
  t.equal({ route(path), cost }, { "1,2 2,3", 1 + math.sqrt(2) })
end)

t.test("a limit refuses a dearer path, and nearest goes as far as it can", function()
  local map = mapOf({ "....#." })
  local from = at(map, 1, 1)
  t.equal(select(2, paths.find(map, from, at(map, 4, 1), { limit = 0.3, cost = { [0] = 0.1 } })), 0.3, 1e-12)
  t.equal(paths.find(map, from, at(map, 4, 1), { limit = 2.9 }), nil)
  t.equal(route(paths.find(map, from, at(map, 4, 1), { limit = 2.9, nearest = true })), "2,1 3,1")
  t.equal(route(paths.find(map, from, at(map, 60, -3), { nearest = true })), "2,1 3,1 4,1")
  t.equal({ paths.find(map, at(map, 6, 1), from, { nearest = true }) }, { {}, 0 })
  map = mapOf({ "..#..", "....." })
  t.equal(route(paths.find(map, at(map, 5, 1), at(map, 3, 1), { nearest = true })), "4,1")
end)

t.test("bad arguments are named", function()
  local map = mapOf({ "..." })
  local from, to = at(map, 1, 1), at(map, 3, 1)
  local function refused(text, options) t.fails(text, paths.find, map, from, to, options) end
  for _, bad in ipairs({ 0, -1, 0 / 0, "2", true }) do
    refused("The cost of tile 7 must be a number above 0, or false", { cost = { [7] = bad } })
    refused("The cost of column 3, row 1 must be", { cost = function(column) return column < 3 and 1 or bad end })
  end
  refused("A key of cost must be the number of a tile, not 'water'", { cost = { water = 2 } })
  refused("cost must be a table or a function, not 2", { cost = 2 })
  refused("is 0.5, which is under lowestCost", { cost = function() return 0.5 end, lowestCost = 1 })
  refused("limit must be a number from 0 up", { limit = -1 })
  refused("diagonals", { diagonals = true })
  refused("options must be a table", true)
  t.fails("map must be a kit.TileMap", paths.find, from, to)
  t.fails("from must be a table with x and y, not 5", paths.find, map, 5, 5)
  t.fails("to.x must be a finite number, not nil", paths.find, map, from, { 3, 1 })
  t.fails("path must be a list of points, not nil", paths.follow, from, nil, 1)
  t.fails("distance must be a number from 0 up", paths.follow, from, {}, -1)
  t.fails("point.y must be a finite number", paths.follow, from, { { x = 1 } }, 1)
end)

t.test("open ground is crossed without trying every tie", function()
  for _, options in ipairs({ {}, { diagonal = true }, { cost = function() return 1.1 end, lowestCost = 1.1 } }) do
    local map = vast()
    local path = paths.find(map, at(map, 1, 1), at(map, 4096, 2500), options)
    t.equal(#path, options.diagonal and 4095 or 4095 + 2499)
    t.check(map.looks < #path * 6, map.looks .. " looks")
  end
end)

t.test("a goal in a wall or a closet does not have the whole map searched", function()
  local map = vast(function(column, row) return math.max(math.abs(column - 2000), math.abs(row - 2000)) == 3 end)
  local from = at(map, 1980, 2000)
  t.equal(paths.find(map, from, at(map, 2003, 2000)), nil)
  t.equal(paths.find(map, from, at(map, 2000, 2000)), nil)
  t.equal(#paths.find(map, from, at(map, 2000, 2000), { nearest = true }), 16)
  t.equal(#paths.find(map, at(map, 20, 2000), at(map, -50, 2000), { nearest = true }), 19)
  t.check(map.looks < 3000, map.looks .. " looks")
end)

local function randomMap(random, signs)
  local rows, columns = {}, random:random(2, 12)
  for row = 1, random:random(2, 12) do
    rows[row] = ("."):rep(columns):gsub(".", function()
      local index = random:random(#signs)
      return signs:sub(index, index)
    end)
  end
  return mapOf(rows)
end

local function stepCost(map, options, column, row, dx, dy)
  local function costAt(x, y)
    local tile = map:get(x, y)
    local cost = options.cost and COSTS[tile]
    return (not tile or tile == 1 or cost == false) and math.huge or cost or 1
  end
  if math.abs(dx) + math.abs(dy) == 1 then return costAt(column + dx, row + dy) end
  local isOpen = options.diagonal and dx * dx * dy * dy == 1
    and costAt(column + dx, row) + costAt(column, row + dy) < math.huge
  return isOpen and costAt(column + dx, row + dy) * math.sqrt(2) or math.huge
end

-- The cost of every tile within reach, by column * 100 + row.
local function dijkstra(map, options, start)
  local open, settled = { [start] = 0 }, {}
  while next(open) do
    local best = next(open)
    for key, cost in pairs(open) do
      if cost < open[best] then best = key end
    end
    settled[best], open[best] = open[best], nil
    for around = 0, 8 do
      local dx, dy = around % 3 - 1, math.floor(around / 3) - 1
      local key = best + dx * 100 + dy
      local cost = settled[best] + stepCost(map, options, math.floor(best / 100), best % 100, dx, dy)
      if not settled[key] and cost < (open[key] or options.limit or math.huge) then open[key] = cost end
    end
  end
  return settled
end

t.test("paths are walkable, the same each time, and as cheap and as near as Dijkstra's", function()
  local random, rules = love.math.newRandomGenerator(7), { COSTS, function(_, _, tile) return COSTS[tile] end }
  for _ = 1, 600 do
    local map = randomMap(random, ({ "......#~=^", "...##~=", ".........#" })[random:random(3)])
    local options = {
      cost = rules[random:random(3)], diagonal = random:random() < 0.5, nearest = random:random() < 0.5,
      limit = random:random() < 0.3 and random:random() * 12 or nil,
    }
    local column, row = random:random(map.columns), random:random(map.rows)
    local goalColumn, goalRow = random:random(0, map.columns + 1), random:random(map.rows)
    local from, to = at(map, column + random:random() * 0.8 - 0.4, row + 0.1), at(map, goalColumn, goalRow)
    local function gap(key) return (math.floor(key / 100) - goalColumn) ^ 2 + (key % 100 - goalRow) ^ 2 end
    local costs, least = dijkstra(map, options, column * 100 + row), math.huge
    for key in pairs(costs) do least = math.min(least, gap(key)) end
    local path, cost = paths.find(map, from, to, options)
    t.equal(path ~= nil, least == 0 or options.nearest)
    t.equal(paths.find(map, from, to, options), path)
    if path then
      local sum = 0
      for _, point in ipairs(path) do
        sum = sum + stepCost(map, options, column, row, point.column - column, point.row - row)
        column, row = point.column, point.row
      end
      t.equal({ sum, costs[column * 100 + row], gap(column * 100 + row) }, { cost, cost, least }, 1e-9)
    end
  end
end)

t.test("movers share a path, and come equally far at any frame rate", function()
  local map = mapOf({ ".#.", "..." })
  local path = paths.find(map, at(map, 1, 1), at(map, 3, 1))
  for _, frames in ipairs({ 1, 7, 144 }) do
    local mover = at(map, 1, 1)
    for _ = 1, frames do t.equal(paths.follow(mover, path, 25 / frames), false) end
    t.equal({ mover, paths.follow(mover, path, 0) }, { { x = 20, y = 15 }, false, 3 }, 1e-9)
    for frame = 1, frames do t.equal(paths.follow(mover, path, 15 / frames), frame == frames) end
    t.equal({ mover, paths.follow(mover, path, 99) }, { { x = 25, y = 5 }, true, 5 })
  end
end)

t.test("a list of one's own can be followed, and an empty path leads to the middle of its tile", function()
  local map, mover = mapOf({ "." }), { x = 0, y = 0 }
  t.equal(paths.follow(mover, {}, 0), true)
  t.equal(paths.follow(mover, { { x = 0, y = 0 }, { x = 3, y = 4 }, { x = 3, y = 9 } }, 6), false)
  t.equal(mover, { x = 3, y = 5 })
  t.equal({ paths.follow(mover, paths.find(map, mover, mover), 2), mover }, { true, { x = 5, y = 5 } })
end)

local function touchesWall(map, mover)
  for corner = 0, 3 do
    local x, y = mover.x + (corner % 2 - 0.5) * 9.99, mover.y + (math.floor(corner / 2) - 0.5) * 9.99
    if map:isSolid(map:toTile(x, y)) then return true end
  end
  return false
end

t.test("a mover as big as a tile that keeps searching loses no ground and touches no wall", function()
  local random = love.math.newRandomGenerator(3)
  local function anywhere(map) return at(map, random:random(map.columns), random:random(map.rows)) end
  for round = 1, 300 do
    local map, options = randomMap(random, ".....#"), { diagonal = round % 2 == 0 }
    local mover, goal, stride, every = anywhere(map), anywhere(map), 0.5 + random:random() * 3, random:random(9)
    local path, cost = paths.find(map, mover, goal, options)
    if path and not touchesWall(map, mover) then
      local frames = math.ceil(cost * 10 / stride)
      for frame = 1, frames do
        if frame % every == 0 then path = paths.find(map, mover, goal, options) end
        t.equal(paths.follow(mover, path, stride), frame == frames)
        t.check(not touchesWall(map, mover))
      end
      t.equal(mover, goal)
      options.nearest = true
      for frame = 1, 60 do
        if frame % every == 0 then path = paths.find(map, mover, anywhere(map), options) end
        paths.follow(mover, path, stride)
        t.check(not touchesWall(map, mover))
      end
    end
  end
end)
