-- Writes small files of Tiled and LDtk to the save folder, beside copies of this folder's tileset.
local kit = require("harness.kit")

local make = {}

love.filesystem.createDirectory("levels")
for _, name in ipairs({ "tiles.tsx", "tiles.png", "trees.png", "sky.png" }) do
  love.filesystem.write("levels/" .. name, (love.filesystem.read("media/kit/levels/" .. name)))
end

function make.json(value)
  if type(value) == "string" then return '"' .. value:gsub('[\\"]', "\\%0") .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for index, item in ipairs(value) do parts[index] = make.json(item) end
  if parts[1] or not next(value) then return "[" .. table.concat(parts, ",") .. "]" end
  for key, item in pairs(value) do parts[#parts + 1] = make.json(key) .. ":" .. make.json(item) end
  return "{" .. table.concat(parts, ",\n") .. "}"
end

--- A table is written as JSON. Returns the name.
function make.file(name, content)
  love.filesystem.createDirectory(("levels/" .. name):match("^(.*)/"))
  assert(love.filesystem.write("levels/" .. name, type(content) == "table" and make.json(content) or content))
  return name
end

--- A map of 3 by 2 tiles of 8 pixels, whose `body` starts on line 3.
function make.map(body, attributes)
  return ('<map width="3" height="2" tilewidth="8" tileheight="8" %s>\n%s\n%s</map>'):format(attributes or "",
    '<tileset firstgid="1" source="tiles.tsx"/>', body)
end

function make.layer(name, cells, attributes, inside)
  return ('<layer name="%s" width="3" height="2" %s>%s<data encoding="csv">%s</data></layer>'):format(name,
    attributes or "", inside or "", cells)
end

function make.level(body, fields, attributes)
  fields = fields or {}
  fields.file = make.file("made.tmx", make.map(body, attributes))
  return kit.Level(fields)
end

--- Draws on a canvas, and returns a function that gives a pixel as a word, such as "ff0000".
function make.look(draw, width, height)
  local pixels = require("harness.pictures").onCanvas(width or 32, height or 32, draw)
  return function(x, y)
    local red, green, blue = pixels:getPixel(x, y)
    return ("%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5, blue * 255 + 0.5)
  end
end

function make.picture(level)
  return make.look(function() level:draw() end)
end

--- The numbers in a layer or a map, row by row.
function make.cells(layer)
  local numbers = {}
  for row = 1, layer.rows do
    for column = 1, layer.columns do numbers[#numbers + 1] = layer:get(column, row) end
  end
  return numbers
end

--- Makes a level as --watch does. Returns it, and a function that stands for a save of one of its files.
function make.watched(fields)
  local files = require("kit.internal.files")
  local follow, again = files.follow, nil
  function files.follow(object, load)
    again = function() load(object) end
    again()
  end
  local ok, level = pcall(kit.Level, fields)
  files.follow = follow
  assert(ok, level)
  return level, again
end

return make
