-- A level's `map`: a TileMap that has no tiles of its own, but looks at the layers that block.
local TileMap = require("kit.TileMap")
local check = require("kit.internal.check")
local tiles = require("kit.internal.level.tiles")

---@class kit.internal.level.SolidMap: kit.TileMap
---@field _walls { layer: kit.TileLayer, blocks: table<integer, boolean> }[] Topmost first.
local SolidMap = TileMap:extend()

-- What the map becomes where cells are not boxes.
local Refusal = {
  __index = function(map)
    check.fail("A level's map needs an orthogonal grid, but %s. A layer has get, toTile and toWorld on any grid",
      rawget(map, "_reason"))
  end,
}

local function isMarked(properties)
  return properties.solid == true or properties.Solid == true
end

local function everything() return true end

local function markedTiles(tile) return isMarked(tile.properties) end

local function listedTiles(list, name)
  local wanted = {}
  for _, item in pairs(type(list) == "table" and list or { list }) do
    check.that(type(item) == "string" or type(item) == "number", "What is solid in '" .. name .. "'",
      "a list of tile numbers or classes", item)
    wanted[item] = true
  end
  return function(tile)
    if wanted[tile.number] or wanted[tile.class] then return true end
    for item in pairs(wanted) do
      if tile.properties[item] == true then return true end
    end
    return false
  end, wanted
end

--- The layer, or the nearest of its groups, that `test` picks.
local function within(layer, test)
  while layer and not test(layer) do layer = layer.group end
  return layer
end

local function checkTiles(layer, wanted, path)
  for item in pairs(wanted) do
    if type(item) == "string" then
      check.choice(layer._labels, item, ("kind of tile for the layer '%s' of %s:"):format(layer.name, path))
    elseif not layer.tiles[item] then
      check.fail("solid has the tile %s, which the layer '%s' of %s cannot have", item, layer.name, path)
    end
  end
end

local function namedRules(layers, solid, path)
  check.that(type(solid) == "table", "solid", "a layer's name or a list of them", solid)
  local rules, names = {}, {}
  for _, layer in ipairs(layers) do
    if layer.kind == "tiles" then within(layer, function(outer) names[outer.name] = true end) end
  end
  for key, value in pairs(solid) do
    local name, rule, wanted = value, everything, {}
    if type(key) == "string" then name, rule, wanted = key, listedTiles(value, key) end
    for _, layer in ipairs(names[name] and {} or layers) do
      if layer.name == name and layer.kind == "objects" then
        check.fail("%s: solid objects are not supported, and '%s' is a layer of objects. Paint the walls on a layer "
          .. "of tiles, which may be hidden", path, name)
      end
    end
    check.choice(names, name, "tile layer of " .. path .. " in solid:")
    for _, layer in ipairs(layers) do
      if layer.kind == "tiles" and within(layer, function(outer) return outer.name == name end) then
        checkTiles(layer, wanted, path)
        rules[layer] = rule
      end
    end
  end
  return rules
end

local function hasAny(layer, rule)
  local tried = {}
  for _, line in pairs(layer._cells) do
    for _, cell in pairs(line) do
      if not tried[cell] and rule(layer.tiles[cell % tiles.FLIP]) then return true end
      tried[cell] = true
    end
  end
  return false
end

local function isAligned(one, other)
  return one._x == other._x and one._y == other._y and one._grid.width == other._grid.width
end

--- Layers that block nothing now are included where they fit, because the game may yet set a solid tile there.
local function markedRules(layers)
  local rules, candidates, first, blocking = {}, {}, nil, nil
  for _, layer in ipairs(layers) do
    if layer.kind == "tiles" then
      if within(layer, function(outer) return isMarked(outer.properties) end) then
        rules[layer] = everything
      elseif layer.parallaxX == 1 and layer.parallaxY == 1 then
        candidates[#candidates + 1] = layer
      end
      blocking, first = blocking or rules[layer] and layer, first or candidates[1]
    end
  end
  local model, isMixed = blocking or first, false
  for _, layer in ipairs(candidates) do isMixed = isMixed or not isAligned(layer, model) end
  for _, layer in ipairs(isMixed and candidates or {}) do
    if hasAny(layer, markedTiles) then rules[layer], blocking = markedTiles, blocking or layer end
  end
  for _, layer in ipairs(candidates) do
    if isAligned(layer, blocking or model) then rules[layer] = markedTiles end
  end
  return rules
end

--- Checks the option `solid` against a level's description, and returns what `renew` needs.
---@param description kit.internal.level.Description
---@param solid string|table|nil
---@param path string
---@return table
function SolidMap.plan(description, solid, path)
  local layers, plan = description.layers, {}
  if type(solid) == "string" then solid = { solid } end
  local rules = solid == nil and markedRules(layers) or namedRules(layers, solid, path)
  for index = #layers, 1, -1 do
    local layer = layers[index]
    if rules[layer] then
      plan[#plan + 1] = { layer = layer, rule = rules[layer] }
      if not isAligned(layer, plan[1].layer) then
        check.fail("%s: solid layers with different offsets or grids ('%s' and '%s') are not supported", path,
          layer.name, plan[1].layer.name)
      end
    end
  end
  return plan
end

--- Makes `map` the map of this level, in place.
---@param map table
---@param description kit.internal.level.Description
---@param plan table
---@param layerOf table<table, kit.Layer> The layers, by their descriptions.
function SolidMap.renew(map, description, plan, layerOf)
  local grid, area, x, y = description.grid, description.area, description.x, description.y
  if grid.kind ~= "orthogonal" then
    for name in pairs(map) do map[name] = nil end
    map._reason = ("'%s' is %s"):format(description.name, grid.kind)
    setmetatable(map, Refusal)
    return
  end
  setmetatable(map, SolidMap)
  map.columns, map.rows, map._walls = area.columns, area.rows, {}
  for index, wall in ipairs(plan) do
    local layer = wall.layer
    grid, x, y, map.columns, map.rows = layer._grid, layer._x, layer._y, layer.columns, layer.rows
    map._walls[index] = { layer = layerOf[layer], blocks = setmetatable({ [0] = false }, {
      __index = function(blocks, number)
        blocks[number] = wall.rule(layer.tiles[number])
        return blocks[number]
      end,
    }) }
  end
  map.left, map.top = x + area.x * grid.width, y + area.y * grid.height
  map.tileWidth, map.tileHeight, map.tileSize = grid.width, grid.height, grid.width == grid.height and grid.width or nil
end

--- The topmost tile that blocks, or else the topmost tile.
---@param column integer
---@param row integer
---@return integer?
function SolidMap:get(column, row)
  if not (column >= 1 and row >= 1 and column <= self.columns and row <= self.rows) then return nil end
  local walls, found = self._walls, 0
  for index = 1, #walls do
    local number = walls[index].layer:get(column, row) --[[@as integer]]
    if walls[index].blocks[number] then return number end
    if found == 0 then found = number end
  end
  return found
end

---@param column integer
---@param row integer
---@return boolean
function SolidMap:isSolid(column, row)
  if self.solid then return TileMap.isSolid(self, column, row) end
  local walls = self._walls
  for index = 1, #walls do
    if walls[index].blocks[walls[index].layer:get(column, row) or 0] then return true end
  end
  return false
end

--- Changes the tile that `get` gives, or in an empty cell the topmost layer. 0 also clears all else that blocks.
---@param column integer
---@param row integer
---@param tile integer
---@return boolean
function SolidMap:set(column, row, tile)
  local walls, old = self._walls, self:get(column, row)
  if not walls[1] then check.fail("This level has no tile layer to change") end
  local target = walls[1].layer
  for index = #walls, 1, -1 do
    local layer = walls[index].layer
    if old ~= 0 and layer:get(column, row) == old then target = layer end
  end
  for _, wall in ipairs(tile == 0 and old and walls or {}) do
    if wall.blocks[wall.layer:get(column, row)] then wall.layer:set(column, row, 0) end
  end
  return target:set(column, row, tile)
end

function SolidMap:load() -- luacheck: no self
  return check.fail("A level's map gets its tiles from the level's file, so it cannot load others")
end

return SolidMap
