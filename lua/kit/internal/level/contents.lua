-- Turns a reader's description into a level's layers and objects. Those that the level has already stay the same
-- tables, so that a game may hold on to them while the file is saved again.
local check = require("kit.internal.check")

local contents = {}

---@type table<string, any>
local CLASSES = {
  tiles = require("kit.internal.level.TileLayer"), objects = require("kit.internal.level.ObjectLayer"),
  image = require("kit.internal.level.ImageLayer"), group = require("kit.internal.level.Layer"),
}
local MAX_LAYERS = 1000
-- Between two layers there is room for a game that sorts its actors by y.
local STEP = 100000

--- The object layer with most actors, or else with most objects; of equals the top one. With none, the top layer.
local function busiest(layers, roles)
  local found, most = #layers, -math.huge
  for index, layer in ipairs(layers) do
    if layer.objects then
      local score = (#layer.objects - #layer._pictures) / 2 ^ 24
      for _, object in ipairs(layer.objects) do score = score + (roles[object] and 1 or 0) end
      if score >= most then found, most = index, score end
    end
  end
  return found
end

--- Gives the described layers their draw orders, and returns one that is under them all.
---@param description kit.internal.level.Description
---@param roles table<kit.LevelObject, any>
---@param actorLayer string?
---@param middle number The draw order of the actors on that layer.
---@param path string
---@return number
function contents.order(description, roles, actorLayer, middle, path)
  local layers, places = description.layers, {}
  if #layers > MAX_LAYERS then check.fail("%s: a level can have at most %d layers", path, MAX_LAYERS) end
  for index, layer in ipairs(layers) do
    while layer do places[layer.name], layer = index, layer.group end
  end
  local main = actorLayer and check.choice(places, actorLayer, "actorLayer") or busiest(layers, roles)
  for index, layer in ipairs(layers) do
    layer._actorOrder = middle + (index - main) * STEP
    layer.drawOrder = layer._actorOrder - STEP / 2
  end
  return middle - (main + 1) * STEP
end

--- Returns a function that makes keys unique, for old files in which things have no ids.
local function numberer()
  local counts = {}
  return function(key)
    counts[key] = (counts[key] or 0) + 1
    return counts[key] == 1 and key or key .. "\0" .. counts[key]
  end
end

local function empty(values)
  for key in pairs(values) do values[key] = nil end
end

local function renewLayers(level, description)
  local old, layerOf, unique = level._layersByKey or {}, {}, numberer()
  level._layersByKey, level._layersByName = {}, {}
  empty(level.layers)
  for index, described in ipairs(description.layers) do
    local key = unique(described.kind .. described._key)
    local layer = old[key] or CLASSES[described.kind]()
    layer:_take(described)
    layer.group = layerOf[described.group]
    if not old[key] then level:add(layer) end
    level.layers[index], level._layersByKey[key], layerOf[described], old[key] = layer, layer, layer, nil
    level._layersByName[layer.name] = level._layersByName[layer.name] or layer
  end
  for _, layer in pairs(old) do layer:destroy() end
  return layerOf
end

local function become(object, described)
  local actor = object.actor
  empty(object)
  for name, value in pairs(described) do object[name] = value end
  object.actor = actor
  return object
end

local function renewObjects(level, roles)
  local old, all, unique = level._objectsByKey or {}, level.objects, numberer()
  level._objectsByKey = {}
  empty(all)
  for _, layer in ipairs(level.layers) do
    if layer.objects then
      local objectOf, pictures = {}, {}
      for index, described in ipairs(layer.objects) do
        local key = unique(described.id)
        local object = old[key] and become(old[key], described) or described
        object.layer, object._role = layer, roles[described]
        layer.objects[index], all[#all + 1] = object, object
        level._objectsByKey[key], objectOf[described] = object, object
      end
      for _, described in ipairs(layer._pictures) do
        if not roles[described] then pictures[#pictures + 1] = objectOf[described] end
      end
      layer._pictures = pictures
    end
  end
end

local function indexObjects(level)
  local byName = {}
  for _, field in ipairs({ "id", "name", "class" }) do
    for _, object in ipairs(level.objects) do
      if object[field] then byName[object[field]] = byName[object[field]] or object end
    end
  end
  level._objectsByName = byName
end

--- Returns the level's layers by their descriptions.
---@param level kit.Level
---@param description kit.internal.level.Description
---@param roles table<kit.LevelObject, any> Of the objects that become actors.
---@return table<table, kit.Layer>
function contents.renew(level, description, roles)
  local layerOf = renewLayers(level, description)
  renewObjects(level, roles)
  indexObjects(level)
  for _, link in ipairs(description.links) do
    local object = link.id ~= 0 and level._objectsByKey[link.id] or link.elsewhere
    if object then link.holder[link.key] = object end
  end
  return layerOf
end

return contents
