-- Reads Tiled's objects, with what they inherit from their templates and tiles, and places them in the world.
local Object = require("kit.internal.level.Object")
local properties = require("kit.internal.level.tiledProperties")
local tiles = require("kit.internal.level.tiles")

local objects = {}

local SHAPES = { "ellipse", "capsule", "point", "polygon", "polyline", "text" }
local BOTTOM_LEFT, BOTTOM = { 0, 1 }, { 0.5, 1 }

local function shapeOf(node)
  for _, shape in ipairs(SHAPES) do
    if node[shape] then return shape end
  end
  return nil
end

local function readText(source, node, object)
  object.text = source:text(node, "text", "")
  if not require("utf8").len(object.text) then source:fail(node, "a text is not valid UTF-8") end
  local style = {
    size = source:whole(node, "pixelsize", 1, 1024, 16), color = source:color(node, "color") or { 0, 0, 0, 1 },
    alignX = source:choice(node, "halign", { left = 0, center = 0.5, right = 1 }, "left", "text alignment"),
    alignY = source:choice(node, "valign", { top = 0, center = 0.5, bottom = 1 }, "top", "text alignment"),
  }
  for flag in ("wrap bold italic underline strikeout"):gmatch("%S+") do style[flag] = source:flag(node, flag, false) end
  object._style = style
end

--- The corners of an outline, measured from the object's own point.
local function readOutline(source, node, shape, width, height)
  if shape ~= "polygon" and shape ~= "polyline" then
    return { { x = 0, y = 0 }, { x = width, y = 0 }, { x = width, y = height }, { x = 0, y = height } }
  end
  local points = {}
  for index, point in ipairs(source:list(node, shape)) do
    points[index] = { x = source:number(point, "x"), y = source:number(point, "y") }
  end
  return points
end

local function measure(points)
  local first = points[1] or { x = 0, y = 0 }
  local left, top, right, bottom = first.x, first.y, first.x, first.y
  for _, point in ipairs(points) do
    left, right = math.min(left, point.x), math.max(right, point.x)
    top, bottom = math.min(top, point.y), math.max(bottom, point.y)
  end
  return left, top, right - left, bottom - top
end

--- Tiled turns an object round its own point, which is seldom its middle.
local function place(source, node, object, project, originX, originY)
  local x, y, tile, shape = source:number(node, "x", 0), source:number(node, "y", 0), object.tile, object.shape
  local left, top, width, height = 0.0, 0.0, source:number(node, "width", 0), source:number(node, "height", 0)
  if project then x, y = project(x, y) end
  if tile then
    local anchor = tile._anchor or project and BOTTOM or BOTTOM_LEFT
    width, height = width ~= 0 and width or tile.width, height ~= 0 and height or tile.height
    left, top = -anchor[1] * width, -anchor[2] * height
  elseif shape == "polygon" or shape == "polyline" or project and shape ~= "text" and width + height > 0 then
    object.points = readOutline(source, node, shape, width, height)
    if project then
      local zeroX, zeroY = project(0, 0)
      for _, point in ipairs(object.points) do
        local pointX, pointY = project(point.x, point.y)
        point.x, point.y = pointX - zeroX, pointY - zeroY
      end
    end
    left, top, width, height = measure(object.points)
  end
  object.angle = math.rad(source:number(node, "rotation", 0))
  local cos, sin = math.cos(object.angle), math.sin(object.angle)
  local function toWorld(across, down)
    return originX + x + across * cos - down * sin, originY + y + across * sin + down * cos
  end
  for _, point in ipairs(object.points or {}) do point.x, point.y = toWorld(point.x, point.y) end
  if shape == "point" then width, height = 0, 0 end
  object.x, object.y = toWorld(left + width / 2, top + height / 2)
  if width ~= 0 or height ~= 0 then object.width, object.height = width, height end
  return y
end

local function describe(source, node, shape)
  local object = Object({
    id = source:number(node, "id", 0), name = source:word(node, "name"), shape = shape or "rectangle",
    class = source:word(node, "type") or source:word(node, "class"), properties = {},
    visible = source:flag(node, "visible", true), alpha = source:number(node, "opacity", 1),
  })
  if shape == "text" then readText(source, source:table(node, "text"), object) end
  return object
end

local function takeTile(source, node, object, find, links)
  local cell = source:whole(node, "gid", 0, 2 ^ 32 - 1)
  local set, id = find(cell % tiles.FLIP)
  local tile = set and set:get(id)
  if not tile then source:fail(node, "an object has the tile %d, which is in no tileset", cell % tiles.FLIP) end
  object.shape, object.tile, object.class = "tile", tile, object.class or tile.class
  object.flipX, object.flipY = tiles.mirrors(math.floor(cell / tiles.FLIP))
  properties.read(set.source, set.nodes[id] or {}, links, object.properties)
end

--- Returns the object, and the y by which Tiled's editor sorts it. Its image export uses the y in the file.
local function readObject(map, own, layer)
  local source, node, find, template = map.source, own, map.find, nil
  if own.template then
    template = map.openTemplate(source:file(own, "template"))
    node = {}
    for name, value in pairs(template.node) do node[name] = value end
    for name, value in pairs(own) do node[name] = value end
    if not own.gid then find = template.find end
  end
  local object = describe(source, node, shapeOf(own) or shapeOf(node))
  if source:number(node, "gid", 0) ~= 0 then takeTile(source, node, object, find, map.links) end
  if template then properties.read(template.source, template.node, map.links, object.properties) end
  properties.read(source, own, map.links, object.properties)
  return object, place(source, node, object, map.grid.project, layer._x, layer._y)
end

--- Fills in an object layer's description.
---@param map table What the reader knows so far.
---@param layer table
---@param into table
function objects.readLayer(map, layer, into)
  local list, pictures, depth, order = {}, {}, {}, {}
  for index, node in ipairs(map.source:list(layer, "objects")) do
    local object, y = readObject(map, node, into)
    list[index] = object
    if object.tile or object.text then pictures[#pictures + 1], depth[object], order[object] = object, y, index end
  end
  if map.source:choice(layer, "draworder", { topdown = true, index = false }, "topdown", "draw order") then
    table.sort(pictures, function(a, b) return depth[a] < depth[b] or depth[a] == depth[b] and order[a] < order[b] end)
  end
  into.objects, into._pictures = list, pictures
end

--- The shapes that a tile was given in the collision editor.
---@param source kit.internal.level.Source
---@param group table
---@return kit.LevelObject[]
function objects.readShapes(source, group)
  local shapes = {}
  for index, node in ipairs(source:list(group, "objects")) do
    local shape = describe(source, node, shapeOf(node))
    properties.read(source, node, {}, shape.properties)
    place(source, node, shape, nil, 0, 0)
    shapes[index] = shape
  end
  return shapes
end

return objects
