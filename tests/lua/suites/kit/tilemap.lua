local t = ...
local kit = require("harness.kit")

local function mapOf(rows)
  local map = kit.TileMap({ columns = #rows[1], rows = #rows, tileSize = 10 })
  for row, text in ipairs(rows) do
    for column in text:gmatch("()#") do map:set(column, row, 1) end
  end
  return map
end

t.test("tiles are read, edited and located", function()
  local map = mapOf({ "..#", "..." })
  t.equal({ map:get(3, 1), map:get(1, 1), map:get(4, 1), map:set(0, 1, 1), map:set(1, 2, 7) },
    { 1, 0, nil, false, true })
  t.equal({ { map:toTile(29, -1) }, { map:toWorld(3, 1) } }, { { 3, 0 }, { 25, 5 } })
  t.equal(map:getBounds(), { left = 0, top = 0, right = 30, bottom = 20 })
  map.solid = { [7] = true }
  t.equal({ map:isSolid(3, 1), map:isSolid(1, 2), map:isSolid(9, 9) }, { false, true, false })
  t.fails("tile must be a whole number", map.set, map, 1, 1, -1)
  t.fails("columns must be a whole number from 0 to 4096", kit.TileMap, { columns = 1e9, tileSize = 1 })
end)

t.test("a box slides along floors and stops at walls, at any speed", function()
  local map, box = mapOf({ "#....#", "#....#", "######" }), { x = 20, y = 5, width = 6.6, height = 7.7 }
  t.equal({ map:move(box, 10, 500) }, { 0, 1 })
  t.equal({ box.x, box.y }, { 30, 16.15 }, 1e-9)
  t.equal({ map:move(box, 1e12, 1) }, { 1, 1 })
  t.equal({ map:move(box, -1e300, 0) }, { -1, 0 })
  t.equal(box.x, 13.3, 1e-9)
  t.equal({ map:move(box, 0, -100) }, { 0, 0 })
  t.fails("dx must be a finite number", map.move, map, box, 0 / 0, 0)
end)

t.test("a diagonal move does not go round a tile in its way", function()
  local box = { x = 5, y = 5, width = 4, height = 4 }
  local hitX, hitY = mapOf({ ".....", ".....", "..#..", ".....", "....." }):move(box, 40, 40)
  t.check(hitX ~= 0 or hitY ~= 0)
end)

t.test("random moves never end in a wall or outside the room", function()
  local map = mapOf({ "#########", "#...#...#", "#.#...#.#", "#...#...#", "#########" })
  local random, box = love.math.newRandomGenerator(2), { x = 15, y = 15, width = 10, height = 7.3 }
  for _ = 1, 3000 do
    local reach = 10 ^ random:random(-1, 3)
    map:move(box, (random:random() - 0.5) * reach, (random:random() - 0.5) * reach)
    for corner = 0, 3 do
      local x, y = box.x + (corner % 2 - 0.5) * 9.999, box.y + (math.floor(corner / 2) - 0.5) * 7.299
      t.equal(map:get(map:toTile(x, y)), 0)
    end
  end
end)

t.test("a map is saved and loaded, also as other editors save it", function()
  t.check(mapOf({ "..#", "#.." }):save("maps/one.csv"))
  t.equal(love.filesystem.read("maps/one.csv"), "0,0,1\n1,0,0\n")
  love.filesystem.write("maps/two.csv", "\239\187\1910, 0, 1,\r\n1, 0, 0\r\n\r\n")
  for _, path in ipairs({ "maps/one.csv", "maps/two.csv" }) do
    local map = kit.TileMap({ tileSize = 10 }):load(path)
    t.equal({ map.columns, map.rows, map:get(3, 1), map:get(1, 2), map:get(2, 2) }, { 3, 2, 1, 1, 0 })
  end
end)

t.test("a bad file is named with its line, and changes nothing", function()
  local map = mapOf({ "#" })
  for text, message in pairs({
    ["0,0\n\n0"] = "bad.csv:3: this row has 1 tiles, but the first has 2",
    ["0,x"] = "bad.csv:1: a tile must be a whole number",
    [""] = "bad.csv: there are no tiles",
    [("0,"):rep(5000)] = "at most 4096 columns",
  }) do
    love.filesystem.write("bad.csv", text)
    t.fails(message, map.load, map, "bad.csv")
  end
  t.fails("missing.csv", map.load, map, "missing.csv")
  t.equal({ map.columns, map:get(1, 1) }, { 1, 1 })
end)

t.test("only the tiles in view are drawn", function()
  local sheet = kit.Sheet({ image = love.graphics.newImage(love.image.newImageData(40, 40)), frameWidth = 40 })
  local map, drawn = kit.TileMap({ columns = 200, rows = 200, sheet = sheet }), 0
  for index = 0, 200 * 200 - 1 do map:set(index % 200 + 1, math.floor(index / 200) + 1, 1) end
  function sheet:quad(frame)
    drawn = drawn + 1
    return kit.Sheet.quad(self, frame)
  end
  love.graphics.translate(-1020, -1020)
  map:draw()
  t.equal(drawn, 9 * 7)
  love.graphics.setCanvas(love.graphics.newCanvas(80, 40))
  map:draw()
  t.equal(drawn, 9 * 7 + 3 * 2)
end)

t.test("tiles need not be square, nor start at the origin", function()
  local map = kit.TileMap({ columns = 3, rows = 2, tileWidth = 10, tileHeight = 4, left = -15, top = 100 })
  map:set(3, 1, 1)
  map:set(2, 2, 1)
  t.equal({ { map:toTile(-15, 104) }, { map:toWorld(3, 1) } }, { { 1, 2 }, { 10, 102 } })
  t.equal(map:getBounds(), { left = -15, top = 100, right = 15, bottom = 108 })
  local box = { x = -10, y = 101, width = 2, height = 2 }
  t.equal({ map:move(box, 100, 0) }, { 1, 0 })
  t.equal({ map:move(box, 0, 100) }, { 0, 1 })
  t.equal({ box.x, box.y }, { 4, 103 }, 1e-9)
  t.fails("tileHeight must be a number above 0", kit.TileMap, { tileWidth = 10 })
  t.fails("colums", kit.TileMap, { tileSize = 10, colums = 1 })
end)

t.test("a map follows the file that it last loaded", function()
  local files, map = require("kit.internal.files"), kit.TileMap({ tileSize = 8 })
  local follow, again = files.follow, nil
  function files.follow(object, load)
    load(object)
    again = load
  end
  love.filesystem.write("one.csv", "1")
  love.filesystem.write("two.csv", "2")
  local ok, problem = pcall(function() map:load("one.csv"):load("two.csv") end)
  files.follow = follow
  t.check(ok, problem)
  love.filesystem.write("two.csv", "3,4")
  again(map)
  t.equal({ map.columns, map:get(1, 1) }, { 2, 3 })
end)
