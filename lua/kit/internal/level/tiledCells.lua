-- Reads the cells of Tiled's tile layers, in every encoding.
local inflate = require("kit.internal.level.inflate")
local tiles = require("kit.internal.level.tiles")

local FLIP = tiles.FLIP
local MAX_CELLS = 2 ^ 24
local FARTHEST = 1000000

local COMPRESSIONS = {
  none = function(bytes) return bytes end,
  gzip = function(bytes, size) return inflate("gzip", bytes, size) end,
  zlib = function(bytes, size) return inflate("zlib", bytes, size) end,
  zstd = function(bytes, size) return require("kit.internal.zstd")(bytes, size) end,
}

-- Each returns a list of the cells.
local ENCODINGS = {}

function ENCODINGS.csv(source, _, block, count)
  if type(block.data) ~= "string" then return source:table(block, "data") end
  local text, cells, found, cell, hasEnded = block.data, {}, 0, nil, false
  for index = 1, #text + 1 do
    local byte = text:byte(index) or 44
    if byte >= 48 and byte <= 57 and not hasEnded then
      cell = (cell or 0) * 10 + byte - 48
    elseif byte == 44 and (cell or index > #text) then
      found = found + 1
      cells[found], cell, hasEnded = cell, nil, false
      if found > count + 1 then break end
    elseif byte <= 32 then
      hasEnded = cell ~= nil
    else
      source:fail(block, "the tiles must be numbers with commas between, but tile %d is not", found + 1)
    end
  end
  return cells
end

function ENCODINGS.base64(source, layer, block, count)
  local decompress = source:choice(layer, "compression", COMPRESSIONS, "none", "compression")
  local text = source:text(block, "data")
  if text:find("[^%w+/=%s]") then source:fail(block, "the tiles are not valid base64") end
  local bytes, problem = decompress(love.data.decode("string", "base64", text), 4 * count)
  if not bytes then source:fail(block, "the %s data of the tiles cannot be read: %s", layer.compression, problem) end
  local cells = {}
  for index = 1, math.min(math.floor(#bytes / 4), count + 1) do
    local a, b, c, d = bytes:byte(4 * index - 3, 4 * index)
    cells[index] = a + b * 0x100 + c * 0x10000 + d * 0x1000000
  end
  return cells
end

local function readBlock(map, layer, block, x, y, into, seen)
  local source, name = map.source, into.name
  local columns, rows = source:whole(block, "width", 0, FARTHEST), source:whole(block, "height", 0, FARTHEST)
  map.cellCount = map.cellCount + columns * rows
  if map.cellCount > MAX_CELLS then source:fail(block, "a map's layers can have at most %d cells in all", MAX_CELLS) end
  local list = source:choice(layer, "encoding", ENCODINGS, "csv", "encoding")(source, layer, block, columns * rows)
  if #list ~= columns * rows then
    source:fail(block, "the layer '%s' has too %s tiles for %d by %d", name, #list < columns * rows and "few" or "many",
      columns, rows)
  end
  local lines, extent = into._cells, map.extent
  for row = 1, columns > 0 and rows or 0 do
    local line, before, first, last = lines[y + row], (row - 1) * columns, nil, nil
    for column = 1, columns do
      local cell = list[before + column]
      if cell ~= 0 then
        if seen[cell] == nil then
          local isValid = type(cell) == "number" and cell >= 0 and cell < 2 ^ 32
          local tile = isValid and map.tiles[cell % FLIP]
          if not (tile or isValid and cell % FLIP == 0) then
            source:fail(block, "the layer '%s' has the tile %s, which is in no tileset", name,
              tostring(isValid and cell % FLIP or cell))
          end
          seen[cell], into._reach = tile ~= nil, math.max(into._reach, tile and tiles.reach(tile, map.grid) or 0)
        end
        if seen[cell] then
          line = line or {}
          line[x + column], first, last = cell, first or column, column
        end
      end
    end
    lines[y + row] = line
    if first then
      extent.left, extent.right = math.min(extent.left, x + first - 1), math.max(extent.right, x + last)
      extent.top, extent.bottom = math.min(extent.top, y + row - 1), math.max(extent.bottom, y + row)
    end
  end
end

--- Fills in a tile layer's description, and widens the map's `extent` to hold its tiles.
---@param map table What the reader knows so far.
---@param layer table
---@param into table
return function(map, layer, into)
  local source, seen = map.source, {}
  into._cells, into._reach = {}, 0
  if not (map.isInfinite or layer.chunks) then return readBlock(map, layer, layer, 0, 0, into, seen) end
  for _, chunk in ipairs(source:list(layer, "chunks")) do
    readBlock(map, layer, chunk, source:whole(chunk, "x", -FARTHEST, FARTHEST),
      source:whole(chunk, "y", -FARTHEST, FARTHEST), into, seen)
  end
end
