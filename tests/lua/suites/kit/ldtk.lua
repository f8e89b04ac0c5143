local t = ...
local kit = require("harness.kit")
local make = require("media.kit.levels.make")

local function layer(kind, name, uid, fields)
  fields.__type, fields.__identifier, fields.layerDefUid = kind, name, uid
  fields.__gridSize, fields.__cWid, fields.__cHei = 8, 3, 2
  return fields
end

local function field(name, kind, value) return { __identifier = name, __type = kind, __value = value } end

local function entity(class, iid, x, y, fields)
  return { __identifier = class, iid = iid, px = { x, y }, __pivot = { 0.5, 1 }, width = 4, height = 6,
    __tags = { "alive" }, fieldInstances = fields }
end

local function newProject()
  return {
    jsonVersion = "1.5.3", defaultGridSize = 8, worldLayout = "Free",
    defs = {
      layers = { { uid = 1 }, { uid = 2 }, { uid = 3, intGridValuesGroups = { { uid = 1, identifier = "hard" } },
        intGridValues = {
          { value = 2, identifier = "water", color = "#000080" },
          { value = 1, identifier = "stone", color = "#808080", groupUid = 1 },
        } } },
      tilesets = { { uid = 9, identifier = "Tiles", relPath = "tiles.png", tileGridSize = 8, pxWid = 32, pxHei = 8,
        enumTags = { { enumValueId = "Solid", tileIds = { 1 } } }, customData = { { tileId = 1, data = "hi" } } } },
    },
    levels = {
      { identifier = "One", iid = "1-1", uid = 1, pxWid = 24, pxHei = 16, worldX = 100, worldY = -50,
        __bgColor = "#101010", __neighbours = { { levelIid = "2-2", dir = "e" } },
        fieldInstances = { field("music", "FilePath", "../music/a.ogg") },
        layerInstances = {
          layer("Entities", "Things", 1, { __pxTotalOffsetX = 1, entityInstances = {
            entity("Hero", "h", 10, 16, {
              field("lives", "Int", 3), field("tint", "Color", "#ff0000"), field("name", "String", "Al"),
              field("bag", "Array<LocalEnum.Item>", { "Key" }),
              field("route", "Array<Point>", { { cx = 0, cy = 1 } }), field("none", "String"),
              field("icon", "Tile", { tilesetUid = 9, x = 8, y = 0, w = 8, h = 8 }),
              field("home", "EntityRef", { entityIid = "d", levelIid = "1-1" }),
              field("far", "EntityRef", { entityIid = "z", levelIid = "2-2" }),
            }),
            entity("Door", "d", 0, 0),
          } }),
          layer("Tiles", "Art", 2, { __tilesetDefUid = 9, gridTiles = {
            { t = 0, px = { 0, 0 }, f = 0 }, { t = 1, px = { 0, 0 }, f = 1 }, { t = 2, px = { 10, 0 }, f = 2, a = 0.2 },
          } }),
          layer("IntGrid", "Ground", 3, { intGridCsv = { 0, 0, 0, 1, 2, 1 } }),
        } },
      { identifier = "Two", iid = "2-2", uid = 2, pxWid = 8, pxHei = 8, worldX = 124, worldY = -50,
        layerInstances = {} },
    },
  }
end

local function load(project, fields)
  love.graphics.setDefaultFilter("nearest")
  fields = fields or {}
  fields.file = make.file("made.ldtk", project)
  return kit.Level(fields)
end

t.test("levels are picked by identifier or iid, and know their place", function()
  local level = load(newProject())
  t.equal({ level.name, level.names, level.worldX, level.worldY, level.neighbors, level.properties },
    { "One", { "One", "Two" }, 100, -50, { { name = "Two", direction = "east" } }, { music = "music/a.ogg" } })
  t.equal({ load(newProject(), { name = "Two" }).name, load(newProject(), { name = "2-2" }).name }, { "Two", "Two" })
  t.fails("'Tow', expected one of: 'One', 'Two'", load, newProject(), { name = "Tow" })
  level = load(newProject(), { inWorld = true, solid = "Ground" })
  t.equal(level:getBounds(), { left = 100, top = -50, right = 124, bottom = -34 })
  t.equal({ level:find("Hero").x, level.map:get(level.map:toTile(109, -35)) }, { 111, 2 })
end)

t.test("worlds, linear layouts and separate files", function()
  local project, other = newProject(), newProject().levels
  make.file("made/One.ldtkl", other[1])
  other[1].layerInstances, other[1].externalRelPath, other[1].iid, other[2].iid = nil, "made\\One.ldtkl", "a", "b"
  project.worlds = { { levels = project.levels }, { worldLayout = "LinearHorizontal", levels = other } }
  project.levels = {}
  local level = load(project, { name = "a" })
  t.equal({ level.names, #level.objects, load(project, { name = "b" }).worldX }, { { "One", "Two", "a", "b" }, 2, 24 })
  t.fails("Load its project", kit.Level, { file = "made/One.ldtkl" })
end)

t.test("entities have their middle and typed fields", function()
  local Hero, scene = kit.Actor:extend(), kit.Scene()
  local level = scene:add(load(newProject(), { actors = { Hero = Hero } }))
  local hero = scene:all(Hero)[1]
  t.equal({ hero.x, hero.y, hero.width, hero.height, hero.name, hero.object.tags }, { 11, 13, 4, 6, "Al", { "alive" } })
  t.equal({ hero.lives, hero.tint, hero.bag, hero.route, hero.far, hero.icon }, {
    3, { 1, 0, 0, 1 }, { "Key" }, { { x = 5, y = 12 } }, { id = "z", level = "Two" },
    { file = "levels/tiles.png", x = 8, y = 0, width = 8, height = 8 },
  })
  t.check(hero.home == level:find("d") and hero.none == nil)
end)

t.test("tiles stack, flip, fade and lie off the grid, and plain values have their colours", function()
  local level = load(newProject())
  local pixel, art = make.picture(level), level:getLayer("Art")
  t.equal({ pixel(1, 3), pixel(6, 3), pixel(9, 3), pixel(17, 3), pixel(12, 1), pixel(3, 12), pixel(12, 12) },
    { "00ff00", "ffffff", "101010", "0d0d40", "404040", "808080", "000080" })
  t.equal({ make.cells(art), art:getTile(1, 1).properties }, { { 2, 3, 0, 0, 0, 0 }, { Solid = true, data = "hi" } })
  art:set(1, 1, 0)
  art:set(3, 2, 4)
  level:getLayer("Ground"):set(1, 2, 2)
  pixel = make.picture(level)
  t.equal({ pixel(4, 3), pixel(20, 12), pixel(3, 12) }, { "101010", "ffff00", "000080" })
end)

t.test("values block by number, name or group, and tiles by the tag Solid", function()
  local function walls(solid)
    local map = load(newProject(), { solid = solid }).map
    return { map:isSolid(1, 1), map:isSolid(1, 2), map:isSolid(2, 2) }
  end
  t.equal(walls(nil), { true, false, false })
  t.equal(walls("Ground"), { false, true, true })
  t.equal(walls({ Ground = { 2 } }), { false, false, true })
  t.equal(walls({ Ground = { "hard" } }), { false, true, false })
  t.equal(walls({ "Art", Ground = { "water" } }), { true, false, true })
  t.fails("'watre', expected one of: 'hard', 'stone', 'water'", walls, { Ground = { "watre" } })
end)

t.test("an IntGrid with rules shows their tiles, which go with a cleared cell", function()
  local project = newProject()
  local ground = project.levels[1].layerInstances[3]
  ground.__tilesetDefUid, ground.autoLayerTiles = 9, { { t = 3, px = { 0, 8 } } }
  local level = load(project, { solid = "Ground" })
  t.equal({ make.picture(level)(4, 11), make.picture(level)(12, 11), level.map:get(1, 2) }, { "ffff00", "101010", 1 })
  level.map:set(1, 2, 0)
  t.equal(make.picture(level)(4, 11), "101010")
end)

t.test("parallax, with and without scaling, and a background image", function()
  local project = newProject()
  local first = project.levels[1]
  first.bgRelPath = "tiles.png"
  first.__bgPos = { topLeftPx = { 20, 0 }, scale = { 1, 2 }, cropRect = { 28, 0, 4, 2 } }
  project.defs.layers[3].parallaxFactorX, project.defs.layers[3].parallaxFactorY = 0.5, 0.5
  local pixel = make.picture(load(project))
  t.equal({ pixel(23, 3), pixel(23, 4), pixel(7, 12), pixel(8, 12), pixel(12, 15) },
    { "ffff00", "101010", "101010", "808080", "000080" })
  project.defs.layers[3].parallaxScaling = false
  pixel = make.picture(load(project))
  t.equal({ pixel(1, 12), pixel(2, 12), pixel(10, 19) }, { "101010", "808080", "000080" })
  first.layerInstances[3].pxOffsetX, first.layerInstances[3].__pxTotalOffsetX = 4, 4
  pixel = make.picture(load(project))
  t.equal({ pixel(6, 12), pixel(7, 12) }, { "101010", "808080" })
end)

t.test("tiles are cut off at the level's edge", function()
  local project = newProject()
  local tiles = { { t = 1, px = { 4, 4 }, f = 1 }, { t = 2, px = { 12, 4 }, f = 2 } }
  project.levels[1].layerInstances = { layer("Tiles", "Art", 2, { __tilesetDefUid = 9, gridTiles = tiles }) }
  local whole = make.picture(load(project))
  project.levels[1].pxWid, project.levels[1].pxHei = 13, 6
  project.levels[1].layerInstances[1].__pxTotalOffsetX, tiles[3] = -5, { t = 0, px = { 20, 0 } }
  local cut = make.picture(load(project, { x = 5 }))
  for index = 0, 32 * 8 - 1 do
    local x, y = index % 32, math.floor(index / 32)
    t.equal(cut(x, y), x >= 5 and x < 18 and y < 6 and whole(x, y) or "000000")
  end
end)

t.test("an entity is drawn with its tile in each of the ways to fit it, or else in its colour", function()
  local pixels = love.image.newImageData(4, 4)
  pixels:mapPixel(function(x) return (x + 1) / 255, 0, 0, 1 end)
  pixels:encode("png", "levels/ramp.png")
  local function drawn(mode, width, height, isFlipped)
    local project, box = newProject(), { tilesetUid = 8, x = 0, y = 0, w = 4, h = 4 }
    local hero = project.levels[1].layerInstances[1].entityInstances[1]
    project.defs.tilesets[2] = { uid = 8, identifier = "Ramp", relPath = mode == "Gone" and "gone.png" or "ramp.png" }
    project.defs.tilesets[2].embedAtlas = mode == "Icon" and "LdtkIcons" or nil
    project.defs.entities = { { uid = 5, tileRenderMode = mode, nineSliceBorders = { 1, 1, 1, 1 } } }
    hero.defUid, hero.width, hero.height, hero.__smartColor, hero.__tile = 5, width, height, "#070000", mode and box
    local object, marks = load(project):find("Hero"), ""
    object.flipX = isFlipped
    local pixel = make.look(function() object:draw(4, 8 - height / 2) end)
    for x = 0, 7 do marks = marks .. pixel(x, 7):sub(2, 2) end
    return marks
  end
  t.equal({ drawn("Stretch", 8, 4), drawn("Stretch", 8, 4, true), drawn("FitInside", 8, 4), drawn("Cover", 4, 8) },
    { "11223344", "44332211", "00123400", "00223300" })
  t.equal({ drawn("FullSizeCropped", 2, 4), drawn("FullSizeUncropped", 2, 4), drawn("Repeat", 6, 4) },
    { "00023000", "00123400", "01234120" })
  t.equal({ drawn("NineSlice", 8, 4), drawn(nil, 2, 4), drawn("Icon", 4, 4) }, { "12323234", "00077000", "00777700" })
  t.fails("gone.png", drawn, "Gone", 4, 4)
end)

t.test("a tileset that cannot be read is an error only where it is drawn", function()
  local project = newProject()
  project.defs.tilesets[1].relPath = "tiles.gif"
  t.fails("a .gif image is not supported", load, project)
  project.defs.tilesets[1].relPath, project.defs.tilesets[1].embedAtlas = nil, "LdtkIcons"
  t.fails("LDtk's built-in icons, which are not supported (the layer 'Art' draws it)", load, project)
  project.levels[1].layerInstances[2].visible = false
  local level = load(project)
  t.equal({ make.picture(level)(3, 3), level.map:isSolid(1, 1) }, { "101010", true })
  level:getLayer("Art").visible = true
  t.fails("built-in icons", level.draw, level)
end)

t.test("an unchanged project is parsed once, and its levels share nothing", function()
  local json, text, parsed = require("kit.json"), make.json(newProject()) .. " ", 0
  local decode = json.decode
  function json.decode(...)
    parsed = parsed + 1
    return decode(...)
  end
  local first = load(text)
  first:getLayer("Ground"):set(1, 2, 0)
  table.insert(first:find("Hero").properties.bag, "Map")
  local second = load(text)
  json.decode = decode
  t.equal({ parsed, second:getLayer("Ground"):get(1, 2), second:find("Hero").properties.bag }, { 1, 1, { "Key" } })
end)

t.test("a saved project changes its level in place", function()
  local project, Hero = newProject(), kit.Actor:extend()
  local level, reload = make.watched({ file = make.file("live.ldtk", project), solid = "Ground",
    actors = { Hero = Hero } })
  local hero, layers = kit.Scene():add(level):find("Hero").actor, project.levels[1].layerInstances
  hero.x, hero.bag[2] = 99, "Map"
  layers[1].entityInstances[1].fieldInstances[1].__value, layers[3].intGridCsv[1] = 9, 2
  make.file("live.ldtk", project)
  reload()
  t.equal({ hero.x, hero.lives, hero.bag, level.map:get(1, 1) }, { 99, 9, { "Key", "Map" }, 2 })
  t.check(hero.home == level:find("Door") and level:find("Hero").actor == hero)
end)

t.test("a project with any value wrong loads, or fails with a message about the file", function()
  local project, random, places = newProject(), love.math.newRandomGenerator(4), {}
  local function list(node)
    local keys = {}
    for key in pairs(node) do keys[#keys + 1] = key end
    table.sort(keys)
    for _, key in ipairs(keys) do
      places[#places + 1] = { node, key }
      if type(node[key]) == "table" then list(node[key]) end
    end
  end
  list(project)
  for _, place in ipairs(places) do
    local node, key = place[1], place[2]
    local right = node[key]
    node[key] = ({ "x", -1, 1e9, 0.5, {}, { 1 }, true })[random:random(8)]
    local ok, problem = pcall(function() make.picture(load(project)) end)
    t.check(ok or problem:find("levels/", 1, true) and not problem:find("attempt to", 1, true), problem)
    node[key] = right
  end
  project.jsonVersion = "0.6.0"
  t.fails("the format of LDtk 0.6.0 is not supported", load, project)
end)
