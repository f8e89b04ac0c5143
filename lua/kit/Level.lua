-- A level made in Tiled or LDtk: layers that are drawn, a map to collide with, and objects that become actors.
local Actor = require("kit.Actor")
local Cast = require("kit.internal.level.Cast")
local Images = require("kit.internal.level.Images")
local SolidMap = require("kit.internal.level.SolidMap")
local assets = require("kit.assets")
local check = require("kit.internal.check")
local contents = require("kit.internal.level.contents")
local files = require("kit.internal.files")
local options = require("kit.internal.options")
local view = require("kit.internal.level.view")

---@alias kit.Bounds { left: number, top: number, right: number, bottom: number }

---@class kit.Level: kit.Actor
---@field file string Its name in the folder `levels`; the extension may be left out.
---@field name string Picks a level of an LDtk project, by identifier or iid. Once loaded, the level's name.
---@field solid string|table|nil What blocks: `"walls"`, `{ "walls", "doors" }` or `{ Ground = { 1, "ice" } }`.
---@field actors table<string, kit.Actor|function|false>? What the objects of each class become.
---@field actorLayer string? The layer just under the actors that have the default `drawOrder`.
---@field inWorld boolean Whether it lies at its place in LDtk's world.
---@field map kit.TileMap For collision and path finding.
---@field layers kit.Layer[] From the bottom up.
---@field objects kit.LevelObject[]
---@field properties table<string, any>
---@field backgroundColor number[]?
---@field names string[] Of all the levels in the file.
---@field neighbors { name: string, direction: string }[]
---@field worldX number
---@field worldY number
---@field _bounds kit.Bounds
---@field _cast kit.internal.level.Cast
---@field _time number
---@overload fun(fields: table): kit.Level
local Level = Actor:extend({ inWorld = false, _time = 0 })
options.declare(Level, "file name solid actors actorLayer inWorld init shutdown")

--- What a reader is asked for.
---@class kit.internal.level.Request
---@field path string
---@field bytes string
---@field name string?
---@field x number
---@field y number
---@field inWorld boolean
---@field images kit.internal.level.Images

--- What a reader gives. A layer is described by the fields that it is to have.
---@class kit.internal.level.Description
---@field name string
---@field names string[]
---@field neighbors table[]
---@field worldX number
---@field worldY number
---@field x number Where the editor's origin is in the game's world.
---@field y number
---@field bounds kit.Bounds Measured from there.
---@field grid kit.internal.level.Grid
---@field area kit.internal.level.Area
---@field layers table[]
---@field links kit.internal.level.Link[]
---@field properties table<string, any>
---@field backgroundColor number[]?

--- A property that names an object, and what it is if that object is not in the level.
---@alias kit.internal.level.Link { holder: table, key: any, id: any, elsewhere: table? }

local function read(path, wish)
  local bytes, images = files.read(path), Images()
  local isLdtk = path:lower():find("%.ldtkl?$") or bytes:sub(1, 2000):find('"LDtk Project JSON"', 1, true)
    or path:lower():find("%.json$") and bytes:find('"jsonVersion"', 1, true)
  local reader = isLdtk and require("kit.internal.level.ldtk") or require("kit.internal.level.tiled")
  local description = reader({
    path = path, bytes = bytes, images = images, name = wish.name, x = wish.x, y = wish.y, inWorld = wish.inWorld,
  })
  images:finish()
  return description
end

local function load(level, path, wish)
  local description = read(path, wish)
  local walls = SolidMap.plan(description, level.solid, path)
  local roles = level._cast:plan(description, path)
  local lowest = contents.order(description, roles, level.actorLayer, wish.drawOrder, path)
  -- Nothing that is wrong with the file is left to find, so the level may change.
  local layerOf = contents.renew(level, description, roles)
  SolidMap.renew(level.map, description, walls, layerOf)
  for field in ("name names neighbors worldX worldY properties backgroundColor"):gmatch("%S+") do
    level[field] = description[field]
  end
  local bounds, own, x, y = level._bounds, description.bounds, description.x, description.y
  bounds.left, bounds.top, bounds.right, bounds.bottom = x + own.left, y + own.top, x + own.right, y + own.bottom
  level.drawOrder = lowest
  level._cast:renew()
end

--- Reads the file.
---@param fields table
function Level:new(fields)
  Actor.new(self, fields)
  check.type(self.file, "string", "file")
  if self.name ~= nil then check.type(self.name, "string", "name") end
  check.type(self.inWorld, "boolean", "inWorld")
  for _, field in ipairs({ "x", "y", "drawOrder" }) do check.finite(self[field], field) end
  if self.angle ~= 0 or self.scale ~= 1 then check.fail("A level cannot be turned or scaled. Zoom the camera") end
  self.map, self.layers, self.objects = setmetatable({}, SolidMap), {}, {}
  self._bounds = { left = 0, top = 0, right = 0, bottom = 0 }
  self._cast = self:add(Cast(self.actors))
  local path = assets.locate("level", self.file)
  local wish = { name = self.name, x = self.x, y = self.y, inWorld = self.inWorld, drawOrder = self.drawOrder }
  files.follow(self, function(level)
    if level.status ~= "dead" then load(level, path, wish) end
  end)
end

--- Its edges, for a camera's `bounds`. It is always the same table, which follows a saved file.
---@return kit.Bounds
function Level:getBounds()
  return self._bounds
end

--- The lowest layer of that name.
---@param name string
---@return kit.TileLayer|kit.ObjectLayer|kit.ImageLayer
function Level:getLayer(name)
  return check.choice(self._layersByName, name, "layer")
end

--- The first object of that name, or else of that class, or nil. An id or iid works too.
---@param name string|integer
---@return kit.LevelObject?
function Level:find(name)
  return self._objectsByName[name]
end

--- A property of the topmost tile at a point of the world that has it, or nil.
---@param x number
---@param y number
---@param property string
---@return any
function Level:getProperty(x, y, property)
  local layers = self.layers
  for index = #layers, 1, -1 do
    local layer = layers[index] --[[@as kit.TileLayer]]
    if layer.kind == "tiles" and layer.parallaxX == 1 and layer.parallaxY == 1 then
      local tile = layer:getTile(layer:toTile(x, y))
      local value = tile and tile.properties[property]
      if value ~= nil then return value end
    end
  end
  return nil
end

--- A `cost` for kit.paths: that property of the tiles, or 1 where none has it.
---@param property string
---@return fun(column: integer, row: integer): number|false
function Level:getCosts(property)
  check.type(property, "string", "The property")
  return function(column, row)
    local x, y = self.map:toWorld(column, row)
    local cost = self:getProperty(x, y, property)
    return cost == nil and 1 or cost
  end
end

--- Plays the animated tiles. A scene calls this for you.
---@param dt number
function Level:update(dt)
  check.notNegative(dt, "dt")
  self._time = self._time + dt
end

--- Draws all of the level that is in view. A scene, which gives `x`, draws the layers itself, between its actors.
---@param x number?
function Level:draw(x)
  local graphics, bounds, color = love.graphics, self._bounds, self.backgroundColor
  if color then
    local red, green, blue, alpha = view.tint(color)
    graphics.rectangle("fill", bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top)
    graphics.setColor(red, green, blue, alpha)
  end
  if x and self.scene then return end
  for _, layer in ipairs(self.layers) do layer:draw() end
end

return Level
