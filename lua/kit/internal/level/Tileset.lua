-- One of Tiled's tilesets: an image cut into tiles, or a collection of images.
local Class = require("kit.Class")
local properties = require("kit.internal.level.tiledProperties")

---@class kit.internal.level.Tileset: kit.Class
---@field source kit.internal.level.Source
---@field node table
---@field first integer? The number of its first tile. One that only a template uses has none.
---@field images kit.internal.level.Images
---@field nodes table<integer, table> Of the tiles that have more than a picture, by id.
---@field _made table<integer, kit.Tile>
---@overload fun(fields: table): kit.internal.level.Tileset
local Tileset = Class:extend()

local MAX_SIZE, MAX_ID = 2 ^ 15, 2 ^ 28 - 1
local ANCHORS = {
  unspecified = false, topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 }, left = { 0, 0.5 },
  center = { 0.5, 0.5 }, right = { 1, 0.5 }, bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
}

--- The path of a tileset's, tile's or layer's image, if it has one, and its transparent colour.
---@param source kit.internal.level.Source
---@param node table
---@return string?, number[]?
function Tileset.imageOf(source, node)
  if node._isEmbedded then source:unsupported(node, "an image embedded in the file", "Save it as a PNG of its own") end
  if not source:word(node, "image") then return nil end
  return source:file(node, "image"), source:color(node, "transparentcolor")
end

--- The JSON of Tiled 1.1 and older has tiles, their properties and the types of those in three tables by id.
local function listOldTiles(source, node)
  local list, tiles, values = {}, source:table(node, "tiles"), source:table(node, "tileproperties")
  for id in pairs(values) do tiles[id] = tiles[id] or {} end
  for id in pairs(tiles) do
    local tile = source:table(tiles, id)
    tile.id, tile.properties, tile.propertytypes = id, values[id], source:table(node, "tilepropertytypes")[id]
    list[#list + 1] = tile
  end
  return list
end

---@param fields table
function Tileset:new(fields)
  Class.new(self, fields)
  local source, node = self.source, self.node
  self.nodes, self._made = {}, {}
  local list = source:table(node, "tiles")[1] and source:list(node, "tiles") or listOldTiles(source, node)
  for _, tile in ipairs(list) do self.nodes[source:whole(tile, "id", 0, MAX_ID)] = tile end
  local offset = source:table(node, "tileoffset")
  self._shared = {
    _offsetX = source:number(offset, "x", 0), _offsetY = source:number(offset, "y", 0),
    _anchor = source:choice(node, "objectalignment", ANCHORS, "unspecified", "object alignment"),
    _fillsCell = source:choice(node, "tilerendersize", { tile = false, grid = true }, "tile", "tile render size"),
    _keepsShape = source:choice(node, "fillmode", { stretch = false, ["preserve-aspect-fit"] = true }, "stretch",
      "fill mode"),
  }
end

--- Done when a tile is first needed, so that a tileset that a map lists but does not use costs nothing.
local function cutImage(set)
  local source, node = set.source, set.node
  local path, clear = Tileset.imageOf(source, node)
  if not path then return { count = 0 } end
  local margin, wide, high = source:whole(node, "margin", 0, MAX_SIZE, 0), set.images:measure(path, clear)
  local cut = {
    x = margin, y = margin, spacing = source:whole(node, "spacing", 0, MAX_SIZE, 0),
    width = source:whole(node, "tilewidth", 1, MAX_SIZE), height = source:whole(node, "tileheight", 1, MAX_SIZE),
  }
  cut.columns = math.floor((wide - margin + cut.spacing) / (cut.width + cut.spacing))
  cut.rows = math.floor((high - margin + cut.spacing) / (cut.height + cut.spacing))
  -- An image that was made wider since the tileset was saved must not renumber the tiles.
  local saved = source:number(node, "columns", 0)
  if saved >= 1 then cut.columns = math.floor(saved) end
  if cut.columns < 1 or cut.rows < 1 then source:fail(node, "%s is smaller than one tile", path) end
  return { count = cut.columns * cut.rows, pick = set.images:atlas(path, clear, cut) }
end

--- The texture and quad of a tile, if there is such a tile.
local function pictureOf(set, id)
  local source, node, images = set.source, set.nodes[id], set.images
  set._atlas = set._atlas or cutImage(set)
  if id < set._atlas.count then return set._atlas.pick(id) end
  if not node then return nil end
  local path, clear = Tileset.imageOf(source, node)
  if not path then return nil end
  if source:number(node, "width", 0) == 0 then
    local image = images:whole(path, clear)
    return image, love.graphics.newQuad(0, 0, image:getWidth(), image:getHeight(), image:getDimensions())
  end
  return images:part(path, clear, source:whole(node, "x", 0, MAX_SIZE, 0), source:whole(node, "y", 0, MAX_SIZE, 0),
    source:whole(node, "width", 1, MAX_SIZE), source:whole(node, "height", 1, MAX_SIZE))
end

---@return table?
local function makeStill(set, id)
  local image, quad = pictureOf(set, id)
  if not image then return nil end
  local tile = { number = set.first and set.first + id, image = image, quad = quad }
  tile.width, tile.height = select(3, quad:getViewport())
  for name, value in pairs(set._shared) do tile[name] = value end
  return tile
end

local function readKind(source, node)
  return source:word(node, "type") or source:word(node, "class"), properties.read(source, node, {})
end

local function readFrames(set, node)
  local source, frames, ends = set.source, {}, 0
  for index, frame in ipairs(source:list(node, "animation")) do
    local id = source:whole(frame, "tileid", 0, MAX_ID)
    ends = ends + source:whole(frame, "duration", 0, 2 ^ 31)
    frames[index] = { tile = makeStill(set, id), ends = ends }
    if not frames[index].tile then source:fail(frame, "the animation frame %d is not in the tileset", id) end
  end
  return ends > 0 and frames or nil
end

--- Adds the classes of its tiles, and the names of their properties, to a set.
---@param labels table<string, true>
function Tileset:addLabels(labels)
  for _, node in pairs(self.nodes) do
    local class, values = readKind(self.source, node)
    if class then labels[class] = true end
    for name in pairs(values) do labels[name] = true end
  end
end

--- The tile with this id, if there is one.
---@param id integer
---@return kit.Tile?
function Tileset:get(id)
  if self._made[id] then return self._made[id] end
  local source, node, tile = self.source, self.nodes[id] or {}, makeStill(self, id)
  if not tile then return nil end
  tile._frames, tile.class, tile.properties = readFrames(self, node), readKind(source, node)
  if node.objectgroup then
    tile.shapes = require("kit.internal.level.tiledObjects").readShapes(source, source:table(node, "objectgroup"))
  end
  self._made[id] = tile
  return tile
end

return Tileset
