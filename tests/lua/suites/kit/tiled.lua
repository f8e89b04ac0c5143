local t = ...
local kit = require("harness.kit")
local make = require("media.kit.levels.make")

love.graphics.setDefaultFilter("nearest")

local function objects(body, fields, attributes)
  return make.level('<objectgroup name="things">' .. body .. "</objectgroup>", fields, attributes).objects
end

local function box(object)
  return { object.shape, object.x, object.y, object.width, object.height }
end

local function packed(numbers)
  local parts = {}
  for index, number in ipairs(numbers) do parts[index] = love.data.pack("string", "<I4", number) end
  return table.concat(parts)
end

local function base64(bytes) return love.data.encode("string", "base64", bytes) end

-- The recorded pictures are also what Tiled's own renderer makes of these maps.
for _, name in ipairs({ "orthogonal", "isometric", "staggered", "hexagonal" }) do
  t.test("a map that is " .. name .. " is drawn as in the editor", function()
    love.graphics.setDefaultFilter("nearest")
    kit.assets.folders.level = "media/kit/levels"
    local level = kit.Level({ file = name })
    kit.assets.folders.level = "levels"
    local bounds = level:getBounds()
    t.picture(name, bounds.right, bounds.bottom, function() level:draw() end)
    local layer = level:getLayer("tiles")
    for index = 0, 15 do
      local column, row = index % 4 + 1, math.floor(index / 4) + 1
      local x, y = layer:toWorld(column, row)
      t.equal({ layer:toTile(x + 2, y - 1) }, { column, row })
    end
    if name ~= "orthogonal" then t.fails("' is " .. name, function() return level.map.columns end) end
  end)
end

t.test("every encoding gives the same tiles, in XML and in JSON", function()
  local cells = { 1, 0, 2 + 2 ^ 31, 3, 4 + 2 ^ 29, 0 }
  local bytes, elements = packed(cells), '<tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="3"/>'
  local zstd = "\40\181\47\253\32\24\193\0\0" .. bytes
  for _, case in ipairs({
    { data = "\n1,0,2147483650,\n3,536870916,0\n", list = cells, encoding = "csv" },
    { data = elements .. '<tile gid="536870916"/><tile/>', list = cells },
    { data = "\n   " .. base64(bytes) .. "\n  ", encoding = "base64" },
    { data = base64(love.data.compress("string", "zlib", bytes)), encoding = "base64", compression = "zlib" },
    { data = base64(love.data.compress("string", "gzip", bytes)), encoding = "base64", compression = "gzip" },
    { data = base64(zstd), encoding = "base64", compression = "zstd" },
  }) do
    local layer = '<layer name="a" width="3" height="2"><data encoding="%s" compression="%s">%s</data></layer>'
    local xml = make.level(layer:format(case.encoding or "", case.compression or "", case.data))
    local json = kit.Level({ file = make.file("made.tmj", {
      width = 3, height = 2, tilewidth = 8, tileheight = 8, tilesets = { { firstgid = 1, source = "tiles.tsx" } },
      layers = { { type = "tilelayer", name = "a", width = 3, height = 2, encoding = case.encoding,
        compression = case.compression, data = case.list or case.data:match("%S+") } },
    }) })
    for _, level in ipairs({ xml, json }) do
      t.equal(make.cells(level:getLayer("a")), { 1, 0, 2, 3, 4, 0 })
      t.equal(make.picture(level)(22, 2), "ffffff")
    end
  end
end)

t.test("much packed data is measured before it is unpacked", function()
  local random, cells = love.math.newRandomGenerator(1), {}
  -- Flips make it hard to pack, and the runs of zeros give it long matches.
  for index = 1, 400 * 400 do
    cells[index] = index % 5000 < 500 and "\0\0\0\0" or string.char(random:random(4), 0, 0, 16 * random:random(0, 15))
  end
  local function load(side, format, strength)
    local bytes = love.data.compress("string", format, table.concat(cells), strength)
    t.check(#bytes > 2 ^ 17)
    return kit.Level({ file = make.file("large.tmj", {
      width = side, height = side, tilewidth = 8, tileheight = 8, tilesets = { { firstgid = 1, source = "tiles.tsx" } },
      layers = { { type = "tilelayer", width = side, height = side, encoding = "base64", compression = format,
        data = base64(bytes) } },
    }) })
  end
  t.equal(load(400, "gzip", 1).map:get(399, 400), cells[400 * 400 - 1]:byte())
  t.fails("has the wrong size", load, 10, "zlib", 1)
end)

t.test("an infinite map is as large as its tiles, and costs no more", function()
  local chunk = '<chunk x="%d" y="%d" width="2" height="2">%s</chunk>'
  local level = make.level(make.layer("a", chunk:format(-4, -2, "0,1,0,0") .. chunk:format(900000, 800000, "2,0,0,0")),
    nil, 'infinite="1"')
  local map = level.map
  t.equal(level:getBounds(), { left = -24, top = -16, right = 7200008, bottom = 6400008 })
  t.equal({ map.columns, map.rows, map:get(1, 1), map:get(map:toTile(7200001, 6400001)) }, { 900004, 800003, 1, 2 })
  local hero = { x = 100, y = -12, width = 4, height = 4 }
  t.equal({ map:move(hero, -500, 0), hero.x }, { -1, -14 })
  t.equal(make.look(function()
    love.graphics.translate(24, 16)
    level:draw()
    love.graphics.scale(1e-6)
    level:draw()
  end)(4, 3), "ff0000")
end)

t.test("objects have their middle, their size and their points", function()
  local all = objects([[
    <object id="1" x="10" y="20" width="8" height="4"/>
    <object id="2" x="10" y="20" width="8" height="4" rotation="90"/>
    <object id="3" x="1" y="2"><point/></object> <object id="4" x="0" y="0" width="6" height="2"><ellipse/></object>
    <object id="5" x="10" y="10"><polygon points="0,0 -4,6 8,2"/></object> <object id="6" gid="2" x="8" y="16"/>
    <object id="7" x="5" y="5" rotation="180"><polyline points="0,0 4,0"/></object>]])
  t.equal({ box(all[1]), box(all[2]), box(all[3]), box(all[4]), box(all[5]), box(all[6]), box(all[7]) }, {
    { "rectangle", 14, 22, 8, 4 }, { "rectangle", 8, 24, 8, 4 }, { "point", 1, 2 }, { "ellipse", 3, 1, 6, 2 },
    { "polygon", 12, 13, 12, 6 }, { "tile", 12, 12, 8, 8 }, { "polyline", 3, 5, 4, 0 },
  }, 1e-9)
  t.equal({ all[2].angle, all[5].points[2], all[7].points[2] },
    { math.pi / 2, { x = 6, y = 16 }, { x = 1, y = 5 } }, 1e-9)
  local diamond = objects('<object x="8" y="0" width="8" height="8"/>', nil, 'orientation="isometric"')[1]
  t.equal({ box(diamond), diamond.points[2] }, { { "rectangle", 12, 8, 8, 8 }, { x = 16, y = 8 } })
end)

t.test("properties have their types", function()
  local all = objects([[<object id="1"><properties>
    <property name="text">a &lt;b&gt;
&#xD55C;</property> <property name="empty" value=""/> <property name="whole" type="int" value="-3"/>
    <property name="part" type="float" value="0.5"/> <property name="off" type="bool" value="false"/>
    <property name="tint" type="color" value="#33ff0000"/> <property name="unset" type="color" value=""/>
    <property name="song" type="file" value="..\music/a.ogg"/> <property name="nobody" type="object" value="0"/>
    <property name="stats" type="class"><properties><property name="hp" type="int" value="2"/></properties></property>
    <property name="list" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property>
    </properties></object>
    <object id="2"><properties><property name="friend" type="object" value="1"/></properties></object>]])
  t.equal(all[1].properties, {
    text = "a <b>\n한", empty = "", whole = -3, part = 0.5, off = false, tint = { 1, 0, 0, 0.2 }, song = "music/a.ogg",
    stats = { hp = 2 }, list = { 1, { "x" } },
  })
  t.check(all[2].properties.friend == all[1])
end)

t.test("an object inherits from its tile and its template, in XML and in JSON", function()
  make.file("parts/coin.tx", [[<template><tileset firstgid="7" source="../tiles.tsx"/>
    <object name="big" gid="8" width="16" height="16"><properties><property name="worth" type="int" value="10"/>
    <property name="sound" type="file" value="ping.ogg"/></properties></object></template>]])
  make.file("parts/coin.tj", { type = "template", tileset = { firstgid = 7, source = "../tiles.tsx" }, object = {
    name = "big", gid = 8, width = 16, height = 16, properties = {
      { name = "worth", type = "int", value = 10 }, { name = "sound", type = "file", value = "ping.ogg" } } } })
  for _, extension in ipairs({ "tx", "tj" }) do
    local all = objects((([[<object id="1" template="parts/coin.?" x="0" y="16"/>
      <object id="2" template="parts/coin.?" class="Gem" gid="3" width="4">
      <properties><property name="worth" type="int" value="50"/></properties></object>]]):gsub("?", extension)))
    t.equal({ all[1].class, all[1].name, all[1].tile.number, box(all[1]) },
      { "Coin", "big", 2, { "tile", 8, 8, 16, 16 } })
    t.equal(all[1].properties, { cost = 5, worth = 10, sound = "levels/parts/ping.ogg" })
    t.equal({ all[2].class, all[2].tile.number, all[2].width, all[2].properties.worth }, { "Gem", 3, 4, 50 })
  end
end)

t.test("a collection has whole images and parts of images, at their own size or the grid's", function()
  make.file("set.tsj", { type = "tileset", tilerendersize = "grid", fillmode = "preserve-aspect-fit", tiles = {
    { id = 0, image = "tiles.png", x = 20, y = 0, width = 4, height = 2 }, { id = 5, image = "sky.png" } } })
  local level = make.level('<tileset firstgid="5" source="set.tsj"/>' .. make.layer("a", "5,10,0,0,0,0"))
  local pixel = make.picture(level)
  t.equal({ pixel(0, 1), pixel(0, 2), pixel(7, 5), pixel(7, 6), pixel(15, 4), pixel(16, 4) },
    { "000000", "0000ff", "0000ff", "000000", "3c3c5a", "000000" })
end)

t.test("the JSON of Tiled 1.1 is read too", function()
  local level = kit.Level({ file = make.file("old.json", {
    width = 1, height = 1, tilewidth = 8, tileheight = 8, properties = { size = 2 }, propertytypes = { size = "int" },
    layers = { { type = "tilelayer", width = 1, height = 1, data = { 1 } } },
    tilesets = { { firstgid = 1, tiles = { ["0"] = { image = "sky.png" } },
      tileproperties = { ["0"] = { solid = true } }, tilepropertytypes = { ["0"] = { solid = "bool" } } } },
  }) })
  t.equal({ level.properties.size, level.map:isSolid(1, 1) }, { 2, true })
end)

t.test("tiles and tile objects are animated", function()
  local level = make.level(make.layer("a", "4,0,0,0,0,0") .. '<objectgroup><object gid="4" x="8" y="8"/></objectgroup>')
  for _, case in ipairs({ { 0.05, "ffff00" }, { 0.05, "0000ff" }, { 0.29, "0000ff" }, { 0.01, "ffff00" } }) do
    level:update(case[1])
    local pixel = make.picture(level)
    t.equal({ pixel(4, 3), pixel(12, 3) }, { case[2], case[2] })
  end
end)

t.test("parallax is measured from the middle of the view, through groups", function()
  local level = make.level('<group parallaxx="0.5">' .. make.layer("a", "1,0,0,0,0,0", 'parallaxx="0.5"') .. "</group>",
    nil, 'parallaxoriginx="16" backgroundcolor="#112233"')
  local pixel = make.look(function()
    love.graphics.translate(-8, 0)
    level:draw()
  end)
  t.equal({ pixel(5, 3), pixel(6, 3), pixel(15, 15), pixel(16, 15) }, { "ff0000", "112233", "112233", "000000" })
end)

t.test("a layer with parallax stays on whole pixels", function()
  love.graphics.setDefaultFilter("linear")
  local level = make.level(make.layer("a", "1,0,0,0,0,0", 'parallaxx="0.9"'))
  local pixel = make.picture(level)
  t.equal({ pixel(1, 3), pixel(2, 3) }, { "000000", "ff0000" })
  for shift = 1, 4 do
    local sharp = make.look(function()
      love.graphics.translate(shift, 0)
      level:draw()
    end)
    for x = 0, 15 do t.check(sharp(x, 1):find("^[0f][0f][0f][0f][0f][0f]$"), sharp(x, 1)) end
  end
  love.graphics.setDefaultFilter("nearest")
end)

t.test("on an isometric map, the object that is lower on the screen is in front", function()
  local level = make.level('<objectgroup><object gid="1" x="14" y="8"/><object gid="3" x="10" y="10"/></objectgroup>',
    nil, 'orientation="isometric"')
  t.equal({ make.picture(level)(9, 7), make.picture(level)(4, 7) }, { "ff0000", "0000ff" })
end)

t.test("a layer's colours can be added to those under it", function()
  local level = make.level(make.layer("a", "1,0,0,0,0,0") .. make.layer("b", "3,0,0,0,0,0", 'mode="add"'))
  t.equal(make.picture(level)(4, 3), "ff00ff")
end)

t.test("a text object is drawn in its colour and at its place in its box", function()
  local level = make.level([[<objectgroup><object x="0" y="0" width="32" height="32">
    <text color="#00ff00" pixelsize="12" halign="right" valign="bottom" bold="1">H</text></object></objectgroup>]])
  local pixel, left, top = make.picture(level), 32, 32
  for index = 0, 32 * 32 - 1 do
    local x, y = index % 32, math.floor(index / 32)
    if pixel(x, y):find("^00[c-f].00") then left, top = math.min(left, x), math.min(top, y) end
  end
  t.equal(level.objects[1].text, "H")
  t.check(left > 18 and left < 28 and top > 16 and top < 26, left .. ", " .. top)
end)

t.test("files work as people save them", function()
  make.file("타일 묶음/Set.TSX", "\239\187\191<?xml version='1.0'?>\r\n<!DOCTYPE tileset>\r\n<!-- <a> -->\r\n"
    .. "<tileset tilewidth='8' tileheight = '8'><image source='..\\Tiles.PNG' /></tileset >")
  make.file("첫 판.TMX", "\239\187\191" .. make.map(make.layer("벽", "\n1,2,3,\n<![CDATA[4,0,1]]>\n"))
    :gsub("tiles.tsx", "타일 묶음\\Set.TSX"):gsub("\n", "\r\n"))
  local level = kit.Level({ file = "첫 판", solid = "벽" })
  t.equal({ level.name, make.cells(level.map) }, { "첫 판", { 1, 2, 3, 4, 0, 1 } })
end)

t.test("what is not supported, or is wrong, is named with its line", function()
  local data = '<layer width="3" height="2"><data encoding="base64" compression="%s">AAAA</data></layer>'
  for body, message in pairs({
    [make.layer("a", "", 'mode="overlay"')] = "made.tmx:3: the blend mode 'overlay' is not supported",
    [data:format("lzma")] = "made.tmx:3: the compression 'lzma' is not supported",
    [data:format("zlib")] = "made.tmx:3: the zlib data of the tiles cannot be read",
    ['<imagelayer><image format="png"><data/></image></imagelayer>'] = "an image embedded in the file is not supported",
    ['<objectgroup><object><text halign="justify"/></object></objectgroup>'] = "alignment 'justify' is not supported",
    ['<properties><property name="a" type="matrix"/></properties>'] = "the property type 'matrix' is not supported",
    [make.layer("a", "1,2,3")] = "made.tmx:3: the layer 'a' has too few tiles for 3 by 2",
    [make.layer("b", "<frame/><tile/>")] = "the layer 'b' has too few tiles",
    [make.layer("c", ""):gsub("<data", '<data tiles="x"')] = "the layer 'c' has too few tiles",
    [make.layer("a", "1,2,3,4,5,0")] = "the layer 'a' has the tile 5, which is in no tileset",
    [make.layer("a", "1,2,3 4,0,0")] = "with commas between, but tile 3 is not",
    [make.layer("a", "", 'opacity="half"')] = "made.tmx:3: 'opacity' must be a number, not 'half'",
    ['<layer width="100000" height="100000"/>'] = "at most 16777216 cells",
    ['<tileset firstgid="9" source="gone.tsx"/>'] = "gone.tsx",
    ['<tileset firstgid="9" source="made.tmx"/>'] = "expected a tileset, but this is a map",
    ["\n<group>\n</layer>"] = "made.tmx:5: expected </group>, not </layer>",
    ['<layer name="a>'] = "made.tmx:3: the tag <layer> is broken",
    [("<group>"):rep(200)] = "nested more than 100 deep",
  }) do
    t.fails(message, make.level, body)
  end
  t.fails("the orientation 'oblique' is not supported", make.level, "", nil, 'orientation="oblique"')
  t.fails("this is a tileset, not a map", kit.Level, { file = "tiles.tsx" })
  t.fails("blank.tmx: this file is empty", kit.Level, { file = make.file("blank.tmx", "") })
  t.fails("save it as UTF-8", kit.Level, { file = make.file("wide.tmx", "\255\254<\0m\0") })
end)

t.test("a damaged map loads, or fails with a message about the file", function()
  local random, text = love.math.newRandomGenerator(3), love.filesystem.read("media/kit/levels/orthogonal.tmx")
  for _ = 1, 150 do
    local at = random:random(#text)
    local noise = ({ "", "-", "9999999", '"', "<", "\0", "x" })[random:random(7)]
    make.file("torn.tmx", text:sub(1, at) .. noise .. text:sub(at + random:random(8)))
    local ok, problem = pcall(function() make.picture(kit.Level({ file = "torn" })) end)
    t.check(ok or problem:find("levels/", 1, true) and not problem:find("attempt to", 1, true), problem)
  end
end)
