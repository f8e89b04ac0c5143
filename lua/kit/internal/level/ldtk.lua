-- Reads one level of an LDtk project into the description of a level.
local Object = require("kit.internal.level.Object")
local check = require("kit.internal.check")
local document = require("kit.internal.level.document")
local grids = require("kit.internal.level.grids")
local ldtkTiles = require("kit.internal.level.ldtkTiles")
local newPainter = require("kit.internal.level.ldtkPicture")
local readFields = require("kit.internal.level.ldtkFields")

local MAX_GRID, MAX_SIZE = 2 ^ 15, 2 ^ 24
local KINDS = { Entities = "objects", Tiles = "tiles", AutoLayer = "tiles", IntGrid = "tiles" }
local DIRECTIONS = {
  n = "north", s = "south", e = "east", w = "west", ne = "northeast", nw = "northwest", se = "southeast",
  sw = "southwest", o = "overlap", ["<"] = "below", [">"] = "above",
}

-- A game goes from level to level of one project, so the last one that was parsed is kept. Nothing changes it.
local latest = {}

local function byUid(source, definitions, key)
  local found = {}
  for _, node in ipairs(source:list(definitions, key)) do found[source:number(node, "uid")] = node end
  return found
end

--- In a linear layout LDtk gives no places, and the levels follow each other.
local function listLevels(project, world)
  local source, x, y = project.source, 0, 0
  for _, node in ipairs(source:list(world, "levels")) do
    local identifier, iid = source:text(node, "identifier"), source:word(node, "iid")
    local entry = { node = node, name = project.byName[identifier] and iid or identifier, x = x, y = y }
    if world.worldLayout == "LinearHorizontal" then
      x = x + source:number(node, "pxWid")
    elseif world.worldLayout == "LinearVertical" then
      y = y + source:number(node, "pxHei")
    else
      entry.x, entry.y = source:number(node, "worldX", 0), source:number(node, "worldY", 0)
    end
    project.levels[#project.levels + 1], project.byUid[source:number(node, "uid")] = entry, entry
    project.byName[entry.name], project.byName[iid or entry.name] = entry, entry
  end
end

local function openProject(path, bytes)
  if latest.path == path and latest.bytes == bytes then return latest.project end
  local root, source = document.open(path, bytes)
  if not root.defs then
    source:fail(nil, root.layerInstances and "this is one level. Load its project, and give the level's name"
      or "this is not a project of LDtk's")
  end
  local version = source:text(root, "jsonVersion")
  if version:find("^0%.[0-7]%.") then
    source:unsupported(nil, "the format of LDtk " .. version, "Save it again in a newer LDtk")
  end
  local definitions = source:table(root, "defs")
  local project = {
    source = source, gridSize = source:whole(root, "defaultGridSize", 1, MAX_GRID, 16), levels = {}, byName = {},
    byUid = {}, layers = byUid(source, definitions, "layers"), tilesets = byUid(source, definitions, "tilesets"),
    entities = byUid(source, definitions, "entities"),
  }
  listLevels(project, root)
  for _, world in ipairs(source:list(root, "worlds")) do listLevels(project, world) end
  if not project.levels[1] then source:fail(nil, "this project has no levels") end
  latest = { path = path, bytes = bytes, project = project }
  return project
end

local function readEntities(level, node, into)
  local source = level.source
  into.objects, into._pictures = {}, {}
  for index, entity in ipairs(source:list(node, "entityInstances")) do
    local place, pivot = source:table(entity, "px"), source:table(entity, "__pivot")
    local width, height = source:number(entity, "width"), source:number(entity, "height")
    local properties = readFields(level, entity, into)
    local name, tags = properties.name or properties.Name, {}
    for at in ipairs(source:table(entity, "__tags")) do tags[at] = source:text(entity.__tags, at) end
    into.objects[index] = Object({
      id = source:word(entity, "iid") or 0, class = source:text(entity, "__identifier"), shape = "rectangle",
      name = type(name) == "string" and name or nil, tags = tags, _paint = newPainter(level, entity, width, height),
      x = into._x + source:number(place, 1) + (0.5 - source:number(pivot, 1, 0)) * width,
      y = into._y + source:number(place, 2) + (0.5 - source:number(pivot, 2, 0)) * height,
      width = width, height = height, properties = properties,
    })
  end
end

local function readLayer(level, node)
  local source, project, name = level.source, level.project, level.source:text(node, "__identifier")
  local definition = project.layers[node.layerDefUid]
  if not definition then source:fail(nil, "the project does not define the layer '%s'", name) end
  local size = source:whole(node, "__gridSize", 1, MAX_GRID)
  local kind = source:choice(node, "__type", KINDS, nil, "kind of layer")
  local layer = {
    kind = kind, name = name, properties = {}, visible = source:flag(node, "visible", true),
    alpha = source:number(node, "__opacity", 1), _key = tostring(node.layerDefUid),
    parallaxX = 1 - project.source:number(definition, "parallaxFactorX", 0),
    parallaxY = 1 - project.source:number(definition, "parallaxFactorY", 0),
    _grid = grids.orthogonal(size, size), _scale = 1.0,
    -- LDtk takes a layer to be smaller than its level by the offset that it has in this level.
    _eyeX = level.x + (level.width - source:number(node, "pxOffsetX", 0)) / 2,
    _eyeY = level.y + (level.height - source:number(node, "pxOffsetY", 0)) / 2,
  }
  if project.source:flag(definition, "parallaxScaling", true) then
    -- It shrinks towards the middle of the view, as what is far away does.
    layer._scale, layer._eyeX, layer._eyeY = math.max(0.01, layer.parallaxX), level.x, level.y
  end
  layer._x = level.x + source:number(node, "__pxTotalOffsetX", 0) * layer._scale
  layer._y = level.y + source:number(node, "__pxTotalOffsetY", 0) * layer._scale
  if kind == "objects" then readEntities(level, node, layer) else ldtkTiles.read(level, node, definition, layer) end
  return layer
end

local function readBackground(level, node)
  local source, repeats = level.source, node.bgPos == "Repeat"
  local image = level.images:whole(level.project.source:file(node, "bgRelPath"), nil, repeats, repeats)
  local layer = {
    kind = "image", name = "background", properties = {}, visible = true, image = image, _key = "",
    _x = level.x, _y = level.y, _eyeX = level.x, _eyeY = level.y,
  }
  if repeats then
    layer._crop = {
      (image:getWidth() - level.width) * source:number(node, "bgPivotX", 0),
      (image:getHeight() - level.height) * source:number(node, "bgPivotY", 0), level.width, level.height, 1, 1,
    }
    return layer
  end
  local function part(key, index) return source:number(source:table(source:table(node, "__bgPos"), key), index) end
  layer._x, layer._y = level.x + part("topLeftPx", 1), level.y + part("topLeftPx", 2)
  layer._crop = {
    part("cropRect", 1), part("cropRect", 2), part("cropRect", 3), part("cropRect", 4), part("scale", 1),
    part("scale", 2),
  }
  return layer
end

local function readNeighbors(project, node)
  local source, neighbors = project.source, {}
  for _, neighbor in ipairs(source:list(node, "__neighbours")) do
    local entry = project.byName[neighbor.levelIid] or project.byUid[neighbor.levelUid]
    local direction = source:choice(neighbor, "dir", DIRECTIONS, nil, "direction of a neighbour")
    if entry then neighbors[#neighbors + 1] = { name = entry.name, direction = direction } end
  end
  return neighbors
end

---@param request kit.internal.level.Request
---@return kit.internal.level.Description
return function(request)
  local project, names, choices = openProject(request.path, request.bytes), {}, {}
  for index, entry in ipairs(project.levels) do names[index], choices[entry.name] = entry.name, entry end
  local name = request.name or names[1]
  local entry = project.byName[name] or check.choice(choices, name, "level of " .. request.path .. ":")
  local node, source = entry.node, project.source
  if not node.layerInstances and node.externalRelPath then
    node, source = document.open(source:file(node, "externalRelPath"))
  end
  local level = {
    project = project, source = source, images = request.images, links = {}, painters = {},
    x = request.x + (request.inWorld and entry.x or 0), y = request.y + (request.inWorld and entry.y or 0),
    width = source:whole(node, "pxWid", 0, MAX_SIZE), height = source:whole(node, "pxHei", 0, MAX_SIZE),
  }
  local layers, nodes, size = {}, source:list(node, "layerInstances"), project.gridSize
  if source:word(node, "bgRelPath") then layers[1] = readBackground(level, node) end
  for index = #nodes, 1, -1 do layers[#layers + 1] = readLayer(level, nodes[index]) end
  local grid = grids.orthogonal(size, size)
  return {
    name = entry.name, names = names, neighbors = readNeighbors(project, entry.node),
    x = level.x, y = level.y, worldX = entry.x, worldY = entry.y,
    bounds = { left = 0, top = 0, right = level.width, bottom = level.height }, grid = grid,
    area = { x = 0, y = 0, columns = math.ceil(level.width / size), rows = math.ceil(level.height / size) },
    layers = layers, links = level.links, backgroundColor = source:color(node, "__bgColor"),
    properties = readFields(level, node, { _x = level.x, _y = level.y, _grid = grid }),
  }
end
