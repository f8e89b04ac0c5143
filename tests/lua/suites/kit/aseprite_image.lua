local t = ...
local kit = require("harness.kit")
local make = require("media.kit.levels.make")

local function pack(format, ...) return love.data.pack("string", "<" .. format, ...) end

local function chunk(kind, body) return pack("I4 I2", #body + 6, kind) .. body end

local function layer(spec)
  return chunk(0x2004, pack("I2 I2 I2 xxxx I2 B xxx s2", spec.flags or 1, spec.kind or 0, spec.depth or 0,
    spec.mode or 0, spec.opacity or 255, spec.name or "art"))
end

-- A row of pixels, which are of the picture's depth.
local function cel(index, x, width, bytes, spec)
  spec = spec or {}
  return chunk(0x2005, pack("I2 i2 i2 B I2 i2 xxxxx I2 I2", index, x, 0, spec.opacity or 255, spec.isRaw and 0 or 2,
    spec.lift or 0, width, spec.height or 1) .. (spec.isRaw and bytes or love.data.compress("string", "zlib", bytes)))
end

-- A picture of 3 by 1 pixels, whose transparent index is 1.
local function sprite(depth, flags, chunks)
  local header = pack("xxxx I2 I2 I2 I2 I2 I4 xxxxxxxxxx B", 0xA5E0, 1, 3, 1, depth, flags, 1)
  local body = table.concat(chunks)
  return header .. ("\0"):rep(128 - #header) .. pack("I4 I2 I2 xxxxxxxx", #body + 16, 0xF1FA, #chunks) .. body
end

local function shown(bytes, name)
  love.graphics.setDefaultFilter("nearest")
  local file = make.file(name or "art.aseprite", bytes)
  local pixel = make.picture(make.level(('<imagelayer><image source="%s"/></imagelayer>'):format(file)))
  return { pixel(0, 0), pixel(1, 0), pixel(2, 0) }
end

local RED, GREEN, BLUE = "\255\0\0\255", "\0\255\0\255", "\0\0\255\255"

t.test("layers lie on each other, with their opacity and their cels'", function()
  t.equal(shown(sprite(32, 1, {
    layer({}), layer({ opacity = 51 }), layer({}),
    cel(1, 1, 3, BLUE:rep(3)), cel(0, -1, 3, GREEN .. RED .. RED, { isRaw = true }),
    cel(2, 0, 1, GREEN, { opacity = 102 }),
  }), "Art.ASE"), { "996600", "cc0033", "000033" })
  t.equal(shown(sprite(32, 0, { layer({ opacity = 0 }), cel(0, 0, 1, RED) }))[1], "ff0000")
  local lifted = { layer({}), layer({}), cel(0, 0, 1, RED, { lift = 1 }), cel(1, 0, 1, BLUE) }
  t.equal(shown(sprite(32, 1, lifted))[1], "ff0000")
end)

t.test("what is hidden, in a hidden group or only for reference is left out, and a group fades as one", function()
  local chunks = {
    layer({ flags = 0, mode = 1 }), layer({ flags = 65 }), layer({ flags = 0, kind = 1 }), layer({ depth = 1 }),
    layer({ kind = 1, opacity = 51 }), layer({ depth = 1 }), layer({ depth = 1 }),
    cel(0, 0, 1, RED), cel(1, 0, 1, RED), cel(3, 0, 1, RED), cel(5, 1, 2, RED .. RED), cel(6, 2, 1, BLUE),
  }
  t.equal(shown(sprite(32, 3, chunks)), { "000000", "330000", "000033" })
  t.equal(shown(sprite(32, 1, chunks)), { "000000", "ff0000", "0000ff" })
end)

t.test("grey and indexed pictures, with either kind of palette", function()
  t.equal(shown(sprite(16, 1, { layer({}), cel(0, 0, 2, "\100\255\255\51") })), { "646464", "333333", "000000" })
  local old = chunk(0x0004, "\1\0" .. "\0\3" .. "\255\0\0" .. "\0\255\0" .. "\0\0\255")
  local new = chunk(0x2019, pack("I4 I4 I4 xxxxxxxx", 3, 0, 2) .. "\1\0" .. BLUE .. pack("s2", "sky") .. "\0\0" .. GREEN
    .. "\0\0\255\0\0\51")
  t.equal(shown(sprite(8, 1, { old, layer({}), cel(0, 0, 3, "\0\1\2") })), { "ff0000", "000000", "0000ff" })
  t.equal(shown(sprite(8, 1, { new, old, layer({ flags = 9 }), cel(0, 0, 3, "\0\1\2") })),
    { "0000ff", "00ff00", "330000" })
end)

t.test("a tileset of LDtk's can be such a file", function()
  make.file("set.aseprite", sprite(32, 1, { layer({}), cel(0, 0, 3, RED .. GREEN .. BLUE) }))
  local level = kit.Level({ file = make.file("art.ldtk", {
    jsonVersion = "1.5.3",
    defs = { layers = { { uid = 1 } }, tilesets = {
      { uid = 2, identifier = "Set", relPath = "set.aseprite", tileGridSize = 1, pxWid = 3, pxHei = 1 } } },
    levels = { { identifier = "One", uid = 3, pxWid = 1, pxHei = 1, layerInstances = { {
      __type = "Tiles", __identifier = "Art", layerDefUid = 1, __gridSize = 1, __cWid = 1, __cHei = 1,
      __tilesetDefUid = 2, gridTiles = { { t = 2, px = { 0, 0 } } } } } } },
  }) })
  t.equal(make.picture(level)(0, 0), "0000ff")
end)

t.test("what is not supported is named, and a damaged file is refused", function()
  local red = cel(0, 0, 1, RED)
  t.fails("art.aseprite: the blend mode 'multiply' is not supported (the layer 'shade')", shown,
    sprite(32, 1, { layer({ mode = 1, name = "shade" }), red }))
  t.fails("a tilemap layer is not supported (the layer 'art')", shown, sprite(32, 1, { layer({ kind = 2 }), red }))
  t.fails("at most 33554432 pixels", shown, sprite(32, 1, { layer({}), cel(0, 0, 65535, RED, { height = 65535 }) }))
  local good, random = sprite(32, 1, { layer({}), red }), love.math.newRandomGenerator(7)
  for length = 1, #good - 1, 3 do t.fails("levels/art.aseprite is damaged", shown, good:sub(1, length)) end
  for _ = 1, 60 do
    local at = random:random(129, #good)
    local ok, problem = pcall(shown, good:sub(1, at - 1) .. string.char(random:random(0, 255)) .. good:sub(at + 1))
    t.check(ok or problem:find("levels/art.aseprite", 1, true), problem)
  end
end)
