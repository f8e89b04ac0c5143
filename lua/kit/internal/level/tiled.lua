-- Reads a map of Tiled's into the description of a level.
local Tileset = require("kit.internal.level.Tileset")
local document = require("kit.internal.level.document")
local grids = require("kit.internal.level.grids")
local objects = require("kit.internal.level.tiledObjects")
local properties = require("kit.internal.level.tiledProperties")
local readCells = require("kit.internal.level.tiledCells")
local tiles = require("kit.internal.level.tiles")

local MAX_SIZE, MAX_SIDE = 2 ^ 15, 1000000
local ORIENTATIONS = {
  orthogonal = "orthogonal", isometric = "isometric", staggered = "staggered", hexagonal = "hexagonal",
}
local RENDER_ORDERS = {
  ["right-down"] = { 1, 1 }, ["right-up"] = { 1, -1 }, ["left-down"] = { -1, 1 }, ["left-up"] = { -1, -1 },
}
local KINDS = { tilelayer = "tiles", objectgroup = "objects", imagelayer = "image", group = "group" }
local BLEND_MODES = { normal = false, add = "add" }

local function readGrid(source, root)
  local kind = source:choice(root, "orientation", ORIENTATIONS, "orthogonal", "orientation")
  local width, height = source:whole(root, "tilewidth", 1, MAX_SIZE), source:whole(root, "tileheight", 1, MAX_SIZE)
  if kind == "orthogonal" then
    local steps = source:choice(root, "renderorder", RENDER_ORDERS, "right-down", "render order")
    return grids.orthogonal(width, height, steps[1], steps[2])
  end
  if kind == "isometric" then return grids.isometric(width, height, source:whole(root, "height", 0, MAX_SIDE)) end
  return grids.staggered(kind, width, height,
    kind == "hexagonal" and source:whole(root, "hexsidelength", 0, MAX_SIZE, 0) or 0,
    source:choice(root, "staggeraxis", { x = true, y = false }, "y", "stagger axis"),
    source:choice(root, "staggerindex", { even = 0, odd = 1 }, "odd", "stagger index"))
end

local function openAs(kind, path)
  local root, source = document.open(path)
  if (root.type or kind) ~= kind then source:fail(nil, "expected a %s, but this is a %s", kind, tostring(root.type)) end
  return root, source
end

--- Returns a function that gives the tileset and the id of a tile's number, and the tilesets.
--- `known` has those that were read before, by path.
local function readTilesets(source, nodes, images, known, isOfMap)
  local sets, firsts = {}, {}
  for index, node in ipairs(nodes) do
    local first, path = source:whole(node, "firstgid", 1, tiles.FLIP), node.source and source:file(node, "source")
    local fields = { source = source, node = node, images = images, first = isOfMap and first or nil }
    if path and (isOfMap or not known[path]) then
      fields.node, fields.source = openAs("tileset", path)
      known[path] = Tileset(fields)
    end
    sets[index], firsts[index] = path and known[path] or Tileset(fields), first
  end
  return function(number)
    local best
    for index, first in ipairs(firsts) do
      if first <= number and (not best or first >= firsts[best]) then best = index end
    end
    return sets[best], best and number - firsts[best]
  end, sets
end

local function templateOpener(images, tilesets)
  local templates = {}
  return function(path)
    if not templates[path] then
      local root, source = openAs("template", path)
      if not root.object then source:fail(root, "this template has no object") end
      local find = readTilesets(source, { root.tileset and source:table(root, "tileset") }, images, tilesets, false)
      templates[path] = { source = source, node = source:table(root, "object"), find = find }
    end
    return templates[path]
  end
end

local function readImage(map, node, layer)
  local source = map.source
  local path, clear = Tileset.imageOf(source, node)
  layer._repeatX, layer._repeatY = source:flag(node, "repeatx", false), source:flag(node, "repeaty", false)
  layer.image = path and map.images:whole(path, clear, layer._repeatX, layer._repeatY)
  -- Before Tiled 0.15 these were the offset.
  layer._x, layer._y = layer._x + source:number(node, "x", 0), layer._y + source:number(node, "y", 0)
end

local READERS = { tiles = readCells, objects = objects.readLayer, image = readImage }

local function readLayers(map, parent, outer, group)
  local source = map.source
  for _, node in ipairs(source:list(parent, "layers")) do
    local layer = {
      kind = source:choice(node, "type", KINDS, nil, "kind of layer"), name = source:text(node, "name", ""),
      class = source:word(node, "class"), properties = properties.read(source, node, map.links), group = group,
      visible = source:flag(node, "visible", true), alpha = source:number(node, "opacity", 1),
      color = source:color(node, "tintcolor"),
      parallaxX = outer.parallaxX * source:number(node, "parallaxx", 1),
      parallaxY = outer.parallaxY * source:number(node, "parallaxy", 1),
      _x = outer._x + source:number(node, "offsetx", 0), _y = outer._y + source:number(node, "offsety", 0),
      _eyeX = outer._eyeX, _eyeY = outer._eyeY,
      _blend = source:choice(node, "mode", BLEND_MODES, "normal", "blend mode") or outer._blend,
    }
    layer._key = node.id and tostring(node.id) or layer.name
    map.layers[#map.layers + 1] = layer
    if layer.kind == "group" then readLayers(map, node, layer, layer) else READERS[layer.kind](map, node, layer) end
  end
end

--- An infinite map is as large as its tiles are.
---@return kit.internal.level.Area
local function areaOf(map, root)
  local extent = map.extent
  if map.isInfinite and extent.left < extent.right then
    local columns, rows = extent.right - extent.left, extent.bottom - extent.top
    return { x = extent.left, y = extent.top, columns = columns --[[@as integer]], rows = rows --[[@as integer]] }
  end
  local columns, rows = map.source:whole(root, "width", 0, MAX_SIDE), map.source:whole(root, "height", 0, MAX_SIDE)
  return { x = 0, y = 0, columns = columns, rows = rows }
end

---@param request kit.internal.level.Request
---@return kit.internal.level.Description
return function(request)
  local root, source = document.open(request.path, request.bytes)
  if (root.type or "map") ~= "map" or not (root.type or root.tilewidth and root.layers) then
    source:fail(nil, "this is %s, not a map of Tiled's or a project of LDtk's",
      type(root.type) == "string" and "a " .. root.type or "another kind of file")
  end
  if request.name then source:fail(nil, "a map of Tiled's is one level, so it takes no name") end
  local x, y, images, tilesets = request.x, request.y, request.images, {}
  local find, sets = readTilesets(source, source:list(root, "tilesets"), images, tilesets, true)
  local map = {
    source = source, images = images, grid = readGrid(source, root), isInfinite = source:flag(root, "infinite", false),
    find = find, openTemplate = templateOpener(images, tilesets), layers = {}, links = {}, cellCount = 0,
    extent = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge },
    tiles = tiles.catalog(function(number)
      local set, id = find(number)
      return set and set:get(id)
    end),
  }
  readLayers(map, root, {
    parallaxX = 1, parallaxY = 1, _x = x, _y = y,
    _eyeX = x + source:number(root, "parallaxoriginx", 0), _eyeY = y + source:number(root, "parallaxoriginy", 0),
  })
  local area, labels = areaOf(map, root), {}
  for _, set in ipairs(sets) do set:addLabels(labels) end
  for _, layer in ipairs(map.layers) do
    if layer.kind == "tiles" then
      layer.tiles, layer._grid, layer._labels = map.tiles, map.grid, labels
      layer._firstX, layer._firstY, layer.columns, layer.rows = area.x, area.y, area.columns, area.rows
    end
  end
  local name = request.path:gsub("^.*/", ""):gsub("%.%w+$", "")
  return {
    name = name, names = { name }, neighbors = {}, worldX = 0, worldY = 0, x = x, y = y, grid = map.grid, area = area,
    bounds = grids.bounds(map.grid, area), layers = map.layers, links = map.links,
    properties = properties.read(source, root, map.links), backgroundColor = source:color(root, "backgroundcolor"),
  }
end
