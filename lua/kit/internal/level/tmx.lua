-- Gives Tiled's XML files the shape of its JSON files, so that one reader serves both. Values stay strings.
local tmx = {}

local function append(node, key, item)
  if type(node[key]) ~= "table" then node[key] = {} end
  node[key][#node[key] + 1] = item
end

local function listed(key)
  return function(parent, node) append(parent, key, node) end
end

local function named(key)
  return function(parent, node) parent[key] = node end
end

local function layer(kind)
  return function(parent, node)
    node.type = kind
    append(parent, "layers", node)
  end
end

local function outline(parent, node, element)
  local points = {}
  for pair in (node.points or ""):gmatch("%S+") do
    local x, y = pair:match("^([^,]*),?(.*)$")
    points[#points + 1] = { x = x, y = y, _line = element.line }
  end
  parent[element.tag] = points
end

local function mark(parent, _, element)
  parent[element.tag] = true
end

local function valued(key)
  return function(parent, node, element)
    if node.type == "class" then
      node.value, node._members = nil, node.properties or {}
    elseif node.type == "list" then
      node.value = node.items
    else
      node.value = node.value or (element.text ~= "" and element.text or nil)
    end
    append(parent, key, node)
  end
end

--- The cells are `data`: a text, or with no encoding a list.
local function gatherCells(node, element)
  node.data = element[1] and element[1].tag == "tile" and {} or element.text
  for index, tile in ipairs(type(node.data) == "table" and element or {}) do
    node.data[index] = tonumber(tile.attributes.gid or 0) or tile.attributes.gid
  end
end

-- How each element joins its parent. Any other is the editor's own business.
local JOIN = {
  tileset = listed("tilesets"), tile = listed("tiles"), object = listed("objects"), frame = listed("frames"),
  tileoffset = named("tileoffset"), property = valued("list"), item = valued("items"),
  layer = layer("tilelayer"), objectgroup = layer("objectgroup"), imagelayer = layer("imagelayer"),
  group = layer("group"), polygon = outline, polyline = outline, ellipse = mark, capsule = mark, point = mark,
}

function JOIN.properties(parent, node)
  parent.properties = node.list
end

function JOIN.animation(parent, node)
  parent.animation = node.frames
end

function JOIN.text(parent, node, element)
  parent.text, node.text = node, element.text
end

function JOIN.image(parent, node)
  parent.image, parent.transparentcolor, parent._isEmbedded = node.source, node.trans, node.data ~= nil
end

function JOIN.chunk(parent, node, element)
  gatherCells(node, element)
  append(parent, "chunks", node)
end

function JOIN.data(parent, node, element)
  gatherCells(node, element)
  parent.data, parent.chunks, parent.encoding, parent.compression = node.data, node.chunks, node.encoding,
    node.compression
end

local function convert(element)
  local node = element.attributes ---@type table
  node._line = element.line
  for _, child in ipairs(element) do
    if JOIN[child.tag] then JOIN[child.tag](node, convert(child), child) end
  end
  if element.tag == "tile" and node.layers then node.objectgroup = node.layers[1] end
  return node
end

--- The root's tag becomes `type`.
---@param root kit.internal.xml.Element
---@return table
function tmx.convert(root)
  local node = convert(root)
  node.type = root.tag
  if root.tag == "template" then
    node.tileset, node.object = node.tilesets and node.tilesets[1], node.objects and node.objects[1]
  end
  return node
end

return tmx
