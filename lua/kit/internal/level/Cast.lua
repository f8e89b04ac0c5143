-- The actors that a level's objects become. As a component of the level, it joins a scene and ends with it.
local Actor = require("kit.Actor")
local Component = require("kit.Component")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

---@class kit.internal.level.Cast: kit.Component
---@field _roles table<string, any> The level's option `actors`.
---@field _members table<kit.LevelObject, table> For each object its role, its actor and the fields that it was given.
---@overload fun(roles?: table): kit.internal.level.Cast
local Cast = Component:extend()

local RESERVED = {}
for name in ([[status scene object level init shutdown update lateUpdate draw onEnter onStay onExit]]):gmatch("%S+") do
  RESERVED[name] = true
end
local TYPES = {
  x = "number", y = "number", angle = "number", scale = "number", width = "number", height = "number",
  drawOrder = "number", visible = "boolean",
}

local function isActorClass(value)
  return type(value) == "table" and rawget(value, "__index") == value
    and check.isInstance(setmetatable({}, value), Actor)
end

---@param roles table?
function Cast:new(roles)
  self._roles, self._members = roles or {}, {}
  check.type(self._roles, "table", "actors")
  for class, role in pairs(self._roles) do
    check.that(type(class) == "string", "A key of actors", "the class of some objects, as in { Coin = Coin }", class)
    check.that(isActorClass(role) or type(role) == "function" or role == false, "actors." .. class,
      "a class made with kit.Actor:extend, a function or false", role)
  end
end

--- A property that would break the actor stays only in `object.properties`.
local function becomesField(name, value, class)
  if RESERVED[name] or name:sub(1, 1) == "_" or type(class[name]) == "function" then return false end
  return not TYPES[name] or type(value) == TYPES[name]
end

--- Whether two texts differ only by a slip. Numbered names, and short ones, differ on purpose.
local function isSlip(one, other)
  if one:lower() == other:lower() then return true end
  if math.max(#one, #other) < 4 or one:gsub("%d", "") == other:gsub("%d", "") then return false end
  return options.nearest(one, { [other] = true }) ~= nil
end

--- Levels may share one table, so a key that is not used is an error only next to a class that is nearly it.
local function checkSpelling(roles, classes, path)
  for key in pairs(roles) do
    for class in pairs(classes[key] and {} or classes) do
      if roles[class] == nil and isSlip(key, class) then
        check.fail("actors has '%s', but %s has '%s'. Spell them alike, or add [\"%s\"] = false to actors", key, path,
          class, class)
      end
    end
  end
end

--- Checks a level's description, and returns what each object is to become.
---@param description kit.internal.level.Description
---@param path string
---@return table<kit.LevelObject, any>
function Cast:plan(description, path)
  local roles, classes = {}, {}
  for _, layer in ipairs(description.layers) do
    for _, object in ipairs(layer.objects or {}) do
      local class = object.class or object.name
      local role = class and self._roles[class] or nil
      if class then classes[class] = true end
      if role then
        if layer.parallaxX ~= 1 or layer.parallaxY ~= 1 then
          check.fail("%s: actors on a layer with parallax are not supported, and the object %s (%s) is on '%s'", path,
            object.id, class, layer.name)
        end
        roles[object] = role
      end
    end
  end
  checkSpelling(self._roles, classes, path)
  return roles
end

--- Objects, which have a metatable, stand for themselves.
local function copy(value)
  if type(value) ~= "table" or getmetatable(value) then return value end
  local result = {}
  for key, item in pairs(value) do result[key] = copy(item) end
  return result
end

local function isSame(one, other)
  if one == other then return true end
  if type(one) ~= "table" or type(other) ~= "table" or getmetatable(one) or getmetatable(other) then return false end
  for key, item in pairs(one) do
    if not isSame(item, other[key]) then return false end
  end
  for key in pairs(other) do
    if one[key] == nil then return false end
  end
  return true
end

local function fieldsOf(object, level, class)
  local fields = {
    x = object.x, y = object.y, angle = object.angle, width = object.width, height = object.height, name = object.name,
    object = object, level = level,
  }
  if not object.visible then fields.visible = false end
  for name, value in pairs(object.properties) do
    if becomesField(name, value, class) then fields[name] = copy(value) end
  end
  return fields
end

local function make(object, level)
  local role = object._role
  local class = type(role) == "table" and role or Actor
  local actor = role(fieldsOf(object, level, class))
  check.that(actor == nil or check.isInstance(actor, Actor), "What a function of actors returns", "an actor or nil",
    actor)
  if actor and class ~= role then
    -- Which methods a function's actor has is known only now.
    class = getmetatable(actor)
    for name in pairs(object.properties) do
      if type(class[name]) == "function" and type(actor[name]) ~= "function" then actor[name] = nil end
    end
  end
  object.actor = actor
  return { role = role, class = class, actor = actor, given = fieldsOf(object, level, class), order = 0 }
end

--- Moves an actor and its components to their layer's place, keeping their order among themselves.
local function lift(member, order)
  local actor, rise = member.actor, order - member.order
  if rise == 0 then return end
  member.order, actor.drawOrder = order, actor.drawOrder + rise
  for _, component in ipairs(actor._components) do component.drawOrder = component.drawOrder + rise end
end

local function amend(member, given)
  local actor, before = member.actor, member.given
  member.given = given
  if not actor or actor.status == "dead" then return end
  for name in pairs(before) do
    if given[name] == nil then actor[name] = nil end
  end
  for name, value in pairs(given) do
    if not isSame(value, before[name]) then actor[name] = copy(value) end
  end
  if given.drawOrder ~= before.drawOrder then actor.drawOrder = actor.drawOrder + member.order end
  if given.x ~= before.x or given.y ~= before.y then actor:teleport(given.x, given.y) end
end

local function dismiss(object, member)
  object.actor = nil
  if member.actor then member.actor:destroy() end
end

--- Makes the actors match the level's objects, if it is in a scene.
function Cast:renew()
  if not self.scene then return end
  local level, members, present = self.actor, self._members, {}
  for _, object in ipairs(level.objects) do present[object] = true end
  for object, member in pairs(members) do
    if not present[object] or member.role ~= object._role then
      members[object] = nil
      dismiss(object, member)
    end
  end
  -- All are made before any `init` runs, so that each can reach the others through `object.actor`.
  for _, object in ipairs(level.objects) do
    if members[object] then
      amend(members[object], fieldsOf(object, level, members[object].class))
    elseif object._role and self.status ~= "dead" then
      members[object] = make(object, level)
    end
  end
  for _, object in ipairs(level.objects) do
    local actor = members[object] and members[object].actor
    if actor and actor.status ~= "dead" then
      if not actor.scene then self.scene:add(actor) end
      lift(members[object], object.layer._actorOrder)
    end
  end
end

Cast.init = Cast.renew

function Cast:shutdown()
  for _, object in ipairs(self.actor.objects) do
    local member = self._members[object]
    if member and member.actor then member.actor:destroy() end
  end
end

return Cast
