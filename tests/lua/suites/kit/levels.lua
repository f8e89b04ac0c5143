local t = ...
local kit = require("harness.kit")
local make = require("media.kit.levels.make")

local Hero, Coin = kit.Actor:extend(), kit.Actor:extend({ worth = 0 })

function Hero:jump() self.y = 0 end

local function things(body, attributes)
  return ('<objectgroup name="things" %s>%s</objectgroup>'):format(attributes or "", body)
end

local function with(name, kind, value)
  return ('<properties><property name="%s" type="%s" value="%s"/></properties>'):format(name, kind, value)
end

local function object(id, class, x, inside)
  return ('<object id="%d" type="%s" x="%d" y="0" width="8" height="8">%s</object>'):format(id, class, x, inside or "")
end

t.test("objects become actors when the level joins a scene, and end with it", function()
  local seen
  local Lever = kit.Actor:extend({ init = function(self) seen = { self.level, self.opens.actor } end })
  local level = make.level(things(object(1, "Lever", 0, with("opens", "object", 2)) .. object(2, "Hero", 8)
    .. '<object id="3" gid="2" x="0" y="8" visible="0"/><object id="4" name="start" x="1" y="2"/>'
    .. object(5, "Note", 0)), { actors = { Lever = Lever, Hero = Hero, Coin = Coin, Boss = Hero,
    start = function(fields) return Hero({ x = fields.x, mark = fields.name }) end } })
  t.equal({ #level.objects, level:find("start").x, level:find("Note").id, level:find("nothing") }, { 5, 1, 5 })
  local scene = kit.Scene()
  scene:add(level)
  local hero, coin = scene:all(Hero)[1], scene:all(Coin)[1]
  t.equal({ hero.x, hero.y, hero.width, hero.height, hero.angle }, { 12, 4, 8, 8, 0 })
  t.equal({ coin.worth, coin.visible, scene:all(Hero)[2].mark, #scene:all() }, { 1, false, "start", 5 })
  t.check(seen[1] == level and seen[2] == hero and hero.object == level.objects[2])
  level:destroy()
  t.equal(#scene:all(), 0)
end)

t.test("a property that would break its actor stays with its object", function()
  local names, properties = "jump destroy update onEnter status scene level object _components x width", ""
  for name in names:gmatch("%S+") do properties = properties .. ('<property name="%s" value="a"/>'):format(name) end
  for _, role in ipairs({ Hero, function(fields) return Hero(fields) end }) do
    local function save(value)
      local inside = "<properties>" .. properties:gsub('"a"', value) .. "</properties>"
      return make.file("live.tmx", make.map(things(object(1, "Hero", 0, inside))))
    end
    local level, reload = make.watched({ file = save('"a"'), actors = { Hero = role } })
    local hero = kit.Scene():add(level):find("Hero").actor
    for _, value in ipairs({ "a", "b" }) do
      for name in names:gmatch("%S+") do
        t.check(hero.object.properties[name] == value and hero[name] ~= value, name)
      end
      t.check(hero.level == level and hero.jump == Hero.jump and hero.x == 4 and hero.status == "active")
      save('"b"')
      reload()
    end
  end
end)

t.test("misspelt options are caught, and a table of actors can be shared", function()
  local function load(class, actors) return make.level(things(object(1, class, 0)), { actors = actors }) end
  for _, key in ipairs({ "coin", "Coins", "Cion", "Coim", "Con" }) do
    t.fails(("actors has '%s', but levels/made.tmx has 'Coin'"):format(key), load, "Coin", { [key] = Coin })
  end
  t.check(load("Coin", { Corn = Coin, Coin = false }))
  t.check(load("Bat", { Rat = Coin }) and load("Boss1", { Boss2 = Coin }))
  t.fails("actors.Coin must be a class", load, "Coin", { Coin = Coin() })
  t.fails("A key of actors", load, "Coin", { Coin })
  t.fails("solid", make.level, "", { soild = "a" })
  t.fails("'wals', expected one of: 'walls'", make.level, make.layer("walls", "0,0,0,0,0,0"), { solid = "wals" })
  t.fails("solid objects are not supported, and 'things' is a layer of objects", make.level, things(""),
    { solid = "things" })
  t.fails("Unknown actorLayer 'a'", make.level, "", { actorLayer = "a" })
  t.fails("cannot be turned or scaled", make.level, "", { scale = 2 })
  t.fails("There is no level 'nowhere'", kit.Level, { file = "nowhere" })
  t.fails("actors on a layer with parallax are not supported", make.level,
    things(object(1, "Coin", 0), 'parallaxx="0.5"'), { actors = { Coin = Coin } })
end)

t.test("what blocks is named, or marked in the editor", function()
  local body = make.layer("ground", "2,2,1,0,0,0") .. '<group name="hard">' .. make.layer("walls", "0,0,0,3,2,0")
    .. "</group>" .. make.layer("doors", "0,0,0,0,0,3", nil, with("solid", "bool", true))
  local function walls(solid)
    local map, marks = make.level(body, { solid = solid }).map, ""
    for index = 0, 5 do marks = marks .. (map:isSolid(index % 3 + 1, math.floor(index / 3) + 1) and "#" or ".") end
    return marks
  end
  t.equal({ walls(), walls("walls"), walls({ "hard", "doors" }), walls({ walls = { "Coin" }, ground = { 1 } }) },
    { "..#..#", "...##.", "...###", "..#.#." })
  t.equal(walls({}), "......")
  t.fails("'Cion', expected one of", walls, { walls = { "Cion" } })
  t.fails("solid layers with different offsets or grids ('b' and 'c') are not supported", make.level,
    make.layer("b", "1,0,0,0,0,0") .. make.layer("c", "1,0,0,0,0,0", 'offsetx="1"'))
  body = make.layer("b", "2,0,0,0,0,0") .. make.layer("c", "1,0,0,0,0,0", 'offsetx="3"')
  local map = make.level(body, { x = 100 }).map
  t.equal({ map:is(kit.TileMap), map:isSolid(1, 1), map:toWorld(1, 1) }, { true, true, 107, 4 })
end)

t.test("the map and the layers are one: read, edited, hidden, and priced", function()
  local level = make.level(make.layer("ground", "2,3,3,3,3,3") .. make.layer("walls", "0,1,0,0,0,0"),
    { solid = "walls" })
  local map, walls, cost = level.map, level:getLayer("walls"), level:getCosts("cost")
  t.equal({ cost(1, 1), cost(3, 1), level:getProperty(1, 1, "worth"), walls:getTile(2, 1).class }, { 5, 1, 1, "Wall" })
  t.equal({ walls:getTile(2, 1).shapes[1].y, make.picture(level)(12, 3) }, { 5, "ff0000" })
  t.equal({ map:set(2, 1, 0), walls:set(3, 2, 1), walls:set(4, 1, 1), map:get(4, 1) }, { true, true, false })
  t.equal({ make.cells(map), map:isSolid(2, 1), map:isSolid(3, 2) }, { { 0, 0, 0, 0, 0, 1 }, false, true })
  t.equal({ make.picture(level)(12, 3), make.picture(level)(20, 11) }, { "0000ff", "ff0000" })
  walls.visible = false
  t.equal({ make.picture(level)(20, 11), map:isSolid(3, 2) }, { "0000ff", true })
  t.check(map:save("walls.csv") and love.filesystem.read("walls.csv") == "0,0,0\n0,0,1\n")
  t.fails("tile must be 0 or the number of a tile of the layer 'walls', not 5", map.set, map, 1, 1, 5)
  t.fails("Unknown layer 'wall', expected one of: 'ground', 'walls'", level.getLayer, level, "wall")
end)

t.test("a path goes round walls and costly tiles", function()
  local level = make.level(make.layer("ground", "3,2,3,3,3,3") .. make.layer("walls", "0,0,0,0,0,0"),
    { solid = "walls", x = -40 })
  local function price()
    local cost = level:getCosts("cost")
    return select(2, require("kit.paths").find(level.map, { x = -36, y = 4 }, { x = -20, y = 4 }, { cost = cost }))
  end
  t.equal(price(), 4)
  level.map:set(2, 2, 1)
  t.equal(price(), 6)
  level:getLayer("ground").tiles[2].properties.cost = false
  t.equal(price(), nil)
end)

t.test("actors and their sprites are drawn at their layer's place", function()
  local Box = kit.Actor:extend()
  function Box:init()
    self:add(kit.Component({ draw = function(_, x, y) love.graphics.rectangle("fill", x - 4, y - 4, 8, 16) end }))
  end
  local function look(fields)
    local scene = kit.Scene()
    scene:add(Box({ x = 20, y = 4 }))
    scene:add(make.level(make.layer("ground", "3,3,3,3,3,3") .. things(object(1, "Box", 0) .. object(2, "Box", 0))
      .. make.layer("roofs", "0,0,0,1,1,1") .. things(object(3, "Box", 8)), fields))
    local pixel = make.look(function() scene:render() end)
    return { pixel(5, 3), pixel(5, 11), pixel(13, 11), pixel(21, 3), pixel(21, 11) }
  end
  t.equal(look({ actors = { Box = Box } }), { "ffffff", "ff0000", "ffffff", "ffffff", "ff0000" })
  t.equal(look({ actors = { Box = Box }, actorLayer = "roofs" }), { "ffffff", "ff0000", "ffffff", "ffffff", "ffffff" })
end)

t.test("a tile object is drawn by its layer, or else by its actor", function()
  local body = things('<object gid="2" x="0" y="8"/>')
  local Shown = kit.Actor:extend({ draw = function(self, x, y) self.object:draw(x + 8, y) end })
  local scene = kit.Scene()
  scene:add(make.level(body, { actors = { Coin = Shown } }))
  local pixel = make.look(function() scene:render() end)
  t.equal({ make.picture(make.level(body))(4, 3), pixel(4, 3), pixel(12, 3) }, { "00ff00", "000000", "00ff00" })
end)

t.test("no seam shows at any zoom, with either filter", function()
  local random = love.math.newRandomGenerator(5)
  for round = 1, 20 do
    love.graphics.setDefaultFilter(round % 2 == 0 and "nearest" or "linear")
    local level, zoom, shift = make.level(make.layer("a", "2,2,2,2,2,2")), 2.2 + random:random() * 2, random:random()
    local pixel = make.look(function()
      love.graphics.translate(-shift, -shift)
      love.graphics.scale(zoom)
      level:draw()
    end)
    for x = 0, 31 do t.equal(pixel(x, math.floor(4 * zoom)):match("^(..)ff%1$") ~= nil, true) end
  end
end)

t.test("a moving view shows what a still one does", function()
  love.graphics.setDefaultFilter("nearest")
  local random, cells = love.math.newRandomGenerator(6), {}
  for index = 1, 40 * 40 do cells[index] = random:random(0, 3) end
  local level = kit.Level({ file = make.file("wide.tmj", {
    width = 40, height = 40, tilewidth = 8, tileheight = 8, tilesets = { { firstgid = 1, source = "tiles.tsx" } },
    layers = { { type = "tilelayer", width = 40, height = 40, data = cells } },
  }) })
  local whole, x, y = make.look(function() level:draw() end, 320, 320), 0, 0
  for _ = 1, 60 do
    x, y = (x + random:random(0, 9)) % 288, (y + random:random(-9, 3)) % 288
    local part = make.look(function()
      love.graphics.translate(-x, -y)
      level:draw()
    end)
    t.equal({ part(0, 0), part(31, 0), part(31, 31) }, { whole(x, y), whole(x + 31, y), whole(x + 31, y + 31) })
  end
end)

t.test("a saved file changes the level in place", function()
  local function save(cells, body) make.file("live.tmx", make.map(make.layer("walls", cells) .. things(body))) end
  local kept = object(1, "Hero", 0, with("target", "object", 2)) .. object(6, "Coin", 0)
  save("1,0,0,0,0,0", kept .. object(2, "Coin", 8, with("worth", "int", 1)) .. object(3, "Coin", 0)
    .. object(4, "Coin", 0, with("worth", "int", 1)) .. object(7, "Coin", 0))
  local level, reload = make.watched({ file = "live", solid = "walls", actors = { Hero = Hero, Coin = Coin } })
  local scene = kit.Scene()
  scene:add(level)
  local function actor(id) return level:find(id).actor end
  local map, walls, bounds = level.map, level:getLayer("walls"), level:getBounds()
  local hero, moved, removed, plain, turned = actor(1), actor(2), actor(3), actor(4), actor(7)
  hero.x, moved.worth, walls.alpha = 99, 7, 0.2
  actor(6):destroy()
  make.picture(level)
  save("0,2,0,0,0,0", kept .. object(2, "Coin", 16, with("worth", "int", 1)) .. object(4, "Coin", 0)
    .. object(5, "Coin", 0) .. object(7, "Hero", 0))
  reload()
  t.check(level.map == map and level:getLayer("walls") == walls and actor(1) == hero and hero.target.actor == moved)
  t.equal({ make.cells(map), make.picture(level)(12, 3) }, { { 0, 2, 0, 0, 0, 0 }, "003300" })
  t.equal({ hero.x, moved.x, moved.worth, plain.worth }, { 99, 20, 7, 0 })
  t.equal({ removed.status, actor(6).status, turned.status, actor(5).status, actor(7):is(Hero), #scene:all() },
    { "dead", "dead", "dead", "active", true, 6 })

  for _, bad in ipairs({ "<object", object(1, "Hero", 50, with("jump", "int", "a")), object(9, "Coins", 0) }) do
    save("3,3,3,3,3,3", bad)
    t.fails("live.tmx", reload)
    t.equal({ map:get(1, 1), hero.x, #level.objects, #scene:all() }, { 0, 99, 6, 6 })
  end

  make.file("live.tmx", (make.map(make.layer("walls", "1,1,1,1,1,1")):gsub('"3" height="2"', '"6" height="1"')))
  reload()
  t.equal({ bounds.right, bounds.bottom, map.columns, #level.layers, #scene:all() }, { 48, 8, 6, 1, 1 })
end)
