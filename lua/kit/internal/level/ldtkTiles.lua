-- Reads LDtk's layers of tiles and of IntGrid values.
local Images = require("kit.internal.level.Images")
local check = require("kit.internal.check")
local tiles = require("kit.internal.level.tiles")

local ldtkTiles = {}

local floor, max, min = math.floor, math.max, math.min

local MAX_SIZE = 2 ^ 15
---@type table<integer, integer>
local FLIPS = { [0] = 0, tiles.FLIP_X, tiles.FLIP_Y, tiles.FLIP_X + tiles.FLIP_Y }

local white ---@type love.Image?

local function whitePixel()
  if not white then
    local pixels = love.image.newImageData(1, 1)
    pixels:setPixel(0, 0, 1, 1, 1, 1)
    white = love.graphics.newImage(pixels)
  end
  return white
end

--- An IntGrid value is a tile of one colour. Its name, and its group's, are true among its properties.
local function readValues(source, definition, into)
  local groups = {}
  for _, group in ipairs(source:list(definition, "intGridValuesGroups")) do
    groups[source:number(group, "uid")] = source:word(group, "identifier")
  end
  for index, value in ipairs(source:list(definition, "intGridValues")) do
    local tile = {
      number = source:whole(value, "value", 1, tiles.FLIP - 1, index), class = source:word(value, "identifier"),
      color = source:color(value, "color"), properties = {}, image = whitePixel(), width = 1, height = 1,
      quad = love.graphics.newQuad(0, 0, 1, 1, 1, 1), _offsetX = 0, _offsetY = 0, _fillsCell = true,
    }
    for _, name in pairs({ tile.class, groups[value.groupUid] }) do
      tile.properties[name], into._labels[name] = true, true
    end
    into.tiles[tile.number] = tile
  end
end

local function readIntGrid(source, node, into)
  local values, columns = source:table(node, "intGridCsv"), into.columns
  if #values ~= columns * into.rows then
    source:fail(nil, "the layer '%s' has %d values for %d by %d cells", into.name, #values, columns, into.rows)
  end
  for row = 1, into.rows do
    local line = {}
    for column = 1, columns do
      local value = values[(row - 1) * columns + column]
      if value ~= 0 then
        if not into.tiles[value] then
          source:fail(nil, "the layer '%s' has the value %s, which it does not define", into.name, tostring(value))
        end
        line[column] = value
      end
    end
    into._cells[row] = line
  end
end

--- A tile's enum tags are true among its properties, and its custom data is the property `data`.
local function readProperties(source, node)
  local all = {}
  local function put(id, name, value)
    all[id] = all[id] or {}
    all[id][name] = value
  end
  for _, tag in ipairs(source:list(node, "enumTags")) do
    for _, id in ipairs(source:table(tag, "tileIds")) do put(id, source:text(tag, "enumValueId"), true) end
  end
  for _, custom in ipairs(source:list(node, "customData")) do
    put(source:number(custom, "tileId"), "data", source:text(custom, "data"))
  end
  return all
end

--- Why the tiles of a tileset cannot be drawn, if they cannot.
---@param source kit.internal.level.Source
---@param node table
---@return string?
function ldtkTiles.refusal(source, node)
  local name, path = source:text(node, "identifier"), source:word(node, "relPath")
  local problem = path and Images.refusal(path) or not path and ("the tileset '%s' has no image"):format(name)
  if node.embedAtlas then
    problem = ("the tileset '%s' is LDtk's built-in icons, which are not supported"):format(name)
  end
  return problem and source.path .. ": " .. problem or nil
end

--- Returns the catalog of its tiles, and why they cannot be drawn if they cannot.
local function readTileset(level, node)
  local source = level.project.source
  local size, padding = source:whole(node, "tileGridSize", 1, MAX_SIZE), source:whole(node, "padding", 0, MAX_SIZE, 0)
  local cut = { x = padding, y = padding, width = size, height = size }
  cut.spacing = source:whole(node, "spacing", 0, MAX_SIZE, 0)
  cut.columns = math.ceil((source:whole(node, "pxWid", 0, MAX_SIZE) - 2 * padding) / (size + cut.spacing))
  cut.rows = math.ceil((source:whole(node, "pxHei", 0, MAX_SIZE) - 2 * padding) / (size + cut.spacing))
  local problem, properties, pick = ldtkTiles.refusal(source, node), readProperties(source, node), nil
  return tiles.catalog(function(number)
    if cut.columns < 1 or number > cut.columns * cut.rows then return nil end
    local tile = { number = number, width = size, height = size, _offsetX = 0, _offsetY = 0 }
    tile.properties = properties[number - 1] or {}
    if not problem then
      pick = pick or level.images:atlas(source:file(node, "relPath"), nil, cut)
      tile.image, tile.quad = pick(number - 1)
    end
    return tile --[[@as kit.Tile]]
  end), problem
end

--- LDtk cuts off what sticks out of a level. Returns the stamp, or nil if nothing is left of it.
---@return kit.internal.level.Stamp?
local function crop(stamp, box, cellSize)
  local tile, top = stamp.tile, stamp.y + cellSize - stamp.tile.height
  local west, east = max(box.left - stamp.x, 0), max(stamp.x + tile.width - box.right, 0)
  local north, south = max(box.top - top, 0), max(top + tile.height - box.bottom, 0)
  if west + east + north + south == 0 or not tile.image then return stamp end
  local width, height = tile.width - west - east, tile.height - north - south
  if width <= 0 or height <= 0 then return nil end
  local x, y = tile.quad:getViewport()
  local flipX, flipY = tiles.mirrors(stamp.flips)
  x, y = x + (flipX and east or west), y + (flipY and south or north)
  stamp.x, stamp.y, stamp.tile = stamp.x + west, stamp.y - south, {
    image = tile.image, quad = love.graphics.newQuad(x, y, width, height, tile.image:getDimensions()),
    width = width, height = height, _offsetX = 0, _offsetY = 0,
  }
  return stamp
end

local function readStamps(level, list, definition, catalog, into)
  local source, size, tints, count = level.source, into._grid.width, {}, 0
  local reach = 0 ---@type number
  local pivotX, pivotY = source:number(definition, "tilePivotX", 0), source:number(definition, "tilePivotY", 0)
  local left, top = (level.x - into._x) / into._scale, (level.y - into._y) / into._scale
  local box = { left = left, top = top, right = left + level.width, bottom = top + level.height }
  -- A batch stands a tile on its cell's bottom left corner; LDtk lines their pivots up.
  local function stamp(tile, flips, x, y)
    local spare = size - tile.width
    count = count + 1
    x, y = x + spare * pivotX, y + spare * (pivotY - 1)
    return crop({ tile = tile, flips = flips, x = x, y = y, order = count }, box, size)
  end
  for _, node in ipairs(list) do
    local tile, place = catalog[source:number(node, "t") + 1], source:table(node, "px")
    if not tile then source:fail(nil, "the tile %s of the layer '%s' is not in its tileset", node.t, into.name) end
    local x, y, alpha = source:number(place, 1), source:number(place, 2), source:number(node, "a", 1)
    local column = max(1, min(floor(x / size + 0.5) + 1, into.columns))
    local row = max(1, min(floor(y / size + 0.5) + 1, into.rows))
    local made = stamp(tile, FLIPS[source:whole(node, "f", 0, 3, 0)], x, y)
    if made then
      tints[alpha] = tints[alpha] or { 1, 1, 1, alpha }
      made.tint, made.under = tints[alpha], into._stamps[row] and into._stamps[row][column]
      tiles.store(into._stamps, column, row, made)
    end
    if into.tiles == catalog then tiles.store(into._cells, column, row, tile.number) end
    local stray = max(math.abs(x - (column - 1) * size), math.abs(y - (row - 1) * size))
    reach = max(reach, tile.width + stray)
  end
  into._reach = reach
  if into.tiles == catalog then
    function into._stamp(number, x, y) return stamp(catalog[number], 0, x * size, y * size) end
  end
end

--- Fills in a layer's description.
---@param level table What the reader knows so far.
---@param node table
---@param definition table
---@param into table
function ldtkTiles.read(level, node, definition, into)
  local source, isIntGrid = level.source, node.__type == "IntGrid"
  into.columns, into.rows = source:whole(node, "__cWid", 0, MAX_SIZE), source:whole(node, "__cHei", 0, MAX_SIZE)
  into._firstX, into._firstY, into._cells, into._reach, into.tiles, into._labels = 0, 0, {}, 0, {}, {}
  if isIntGrid then
    readValues(level.project.source, definition, into)
    readIntGrid(source, node, into)
  end
  local list = source:list(node, node.__type == "Tiles" and "gridTiles" or "autoLayerTiles")
  local tileset = level.project.tilesets[node.__tilesetDefUid]
  if not tileset then
    if list[1] then source:fail(nil, "the layer '%s' has tiles but no tileset", into.name) end
    return
  end
  local catalog, problem = readTileset(level, tileset)
  into.tiles, into._stamps = isIntGrid and into.tiles or catalog, {}
  for _, tag in ipairs(isIntGrid and {} or source:list(tileset, "enumTags")) do
    into._labels[level.project.source:text(tag, "enumValueId")] = true
  end
  readStamps(level, list, definition, catalog, into)
  if not problem then return end
  -- The game may yet show the layer, or give it a tile.
  function into._paint(layer)
    if next(layer._stamps) then check.fail("%s (the layer '%s' draws it)", problem, layer.name) end
  end
  if into.visible and into.alpha > 0 then into:_paint() end
end

return ldtkTiles
