-- Loading levels of `size` cells, drawing a frame of one, and making actors of `size` objects.
local kit = require("kit")

local TILESET = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>'

local function write(name, text)
  love.filesystem.createDirectory("levels")
  love.image.newImageData(256, 256):encode("png", "levels/tiles.png")
  assert(love.filesystem.write("levels/" .. name, text))
  return name
end

--- Returns the side of a square of about `size` cells, and what `format(tile, x, y)` makes of each.
local function cells(size, format)
  local random, side, list = love.math.newRandomGenerator(1), math.floor(math.sqrt(size)), {}
  for index = 0, side * side - 1 do
    list[index + 1] = format(random:random(255), index % side * 16, math.floor(index / side) * 16)
  end
  return side, list
end

local function tmx(side, body)
  return write("bench.tmx", ('<map width="%d" height="%d" tilewidth="16" tileheight="16">%s%s</map>'):format(side, side,
    TILESET, body))
end

local function tmxLayer(side, encoding, data)
  return tmx(side, ('<layer width="%d" height="%d"><data %s>%s</data></layer>'):format(side, side, encoding, data))
end

local function csv(size)
  local side, list = cells(size, tostring)
  return tmxLayer(side, 'encoding="csv"', table.concat(list, ","))
end

local function zlib(size)
  local side, list = cells(size, function(tile) return string.char(tile, 0, 0, 0) end)
  local bytes = love.data.compress("string", "zlib", table.concat(list))
  return tmxLayer(side, 'encoding="base64" compression="zlib"', love.data.encode("string", "base64", bytes))
end

local function tmj(size)
  local side, list = cells(size, tostring)
  return write("bench.tmj", ([[{"width":%d,"height":%d,"tilewidth":16,"tileheight":16,
    "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"tiles.png"}],
    "layers":[{"type":"tilelayer","width":%d,"height":%d,"data":[%s]}]}]]):format(side, side, side, side,
    table.concat(list, ",")))
end

local function ldtk(size, name)
  local side, list = cells(size, function(tile, x, y)
    return ('{"px":[%d,%d],"src":[0,0],"f":0,"t":%d,"d":[0],"a":1}'):format(x, y, tile)
  end)
  return write(name or "bench.ldtk", ([[{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1}],"tilesets":[{"uid":2,
    "identifier":"Tiles","relPath":"tiles.png","tileGridSize":16,"pxWid":256,"pxHei":256}]},"levels":[{"uid":3,
    "identifier":"One","pxWid":%d,"pxHei":%d,"layerInstances":[{"__identifier":"Tiles","__type":"Tiles",
    "layerDefUid":1,"__tilesetDefUid":2,"__gridSize":16,"__cWid":%d,"__cHei":%d,"gridTiles":[%s]}]}]}]]):format(
    16 * side, 16 * side, side, side, table.concat(list, ",\n")))
end

local function loading(make)
  return function(size)
    local file = make(size)
    return function() kit.Level({ file = file }) end
  end
end

--- Two projects take turns, because the last one is not parsed again.
local function loadingAnew(size)
  local file, other = ldtk(size), ldtk(size, "other.ldtk")
  return function()
    file, other = other, file
    kit.Level({ file = file })
  end
end

local function scrolling(make)
  return function(size)
    local level, canvas = kit.Level({ file = make(size) }), love.graphics.newCanvas(640, 360)
    return function()
      love.graphics.push("all")
      love.graphics.setCanvas(canvas)
      for _ = 1, 60 do
        love.graphics.translate(-4, -2)
        level:draw()
      end
      love.graphics.pop()
    end
  end
end

local function spawning(size)
  local side, list = cells(size, function(tile, x, y)
    return ('<object id="%d" type="Coin" x="%d" y="%d" width="8" height="8"><properties>'
      .. '<property name="worth" type="int" value="%d"/></properties></object>'):format(y * 1000 + x + 1, x, y, tile)
  end)
  local file = tmx(side, "<objectgroup>" .. table.concat(list, "\n") .. "</objectgroup>")
  return function() kit.Scene():add(kit.Level({ file = file, actors = { Coin = kit.Actor:extend() } })) end
end

return {
  { name = "load a .tmx, CSV (cells)", size = 100000, prepare = loading(csv) },
  { name = "load a .tmx, zlib (cells)", size = 100000, prepare = loading(zlib) },
  { name = "load a .tmj (cells)", size = 100000, prepare = loading(tmj) },
  { name = "load an .ldtk (tiles)", size = 10000, prepare = loadingAnew },
  { name = "load an .ldtk again (tiles)", size = 10000, prepare = loading(ldtk) },
  { name = "draw 60 scrolling frames of a .tmx (cells)", size = 100000, prepare = scrolling(csv) },
  { name = "draw 60 scrolling frames of an .ldtk (tiles)", size = 10000, prepare = scrolling(ldtk) },
  { name = "load and spawn objects", size = 2000, prepare = spawning },
}
