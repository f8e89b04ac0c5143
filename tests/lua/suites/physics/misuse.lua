-- Calls functions at random, also from callbacks, on live and destroyed objects.
-- PHYSICS_WORLDS sets how many worlds to try.
local t = ...
local physics, scene = love.physics, require("harness.physics")

local CALLS_PER_WORLD = 1500
local WILD_NUMBERS = { 0, -1, 1e-30, 1e9, 3e38, -3e38, 1 / 0, -1 / 0, 0 / 0 }
local BODY_TYPES = { "static", "kinematic", "dynamic" }
local LEFT_OUT = { setMeter = true, setCallbacks = true, setContactFilter = true, __gc = true, __index = true }

local sorted = {}

local function sortedFunctions(owner)
  if sorted[owner] then return sorted[owner] end
  local names = {}
  sorted[owner] = names
  for name in pairs(owner) do
    if not LEFT_OUT[name] then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

--- Random joints can blow a body up to NaN. Box2D survives that, but slowly.
local function removeExploded(world)
  for _, body in ipairs(world:getBodies()) do
    local sum = body:getX() + body:getY() + body:getAngle()
    if sum ~= sum then body:destroy() end
  end
end

local function misuse(seed, wildness)
  local random, world = love.math.newRandomGenerator(seed), scene.floored()
  local pools = { World = { world }, Body = {}, Fixture = {}, Joint = {}, Shape = {}, Contact = {} }
  local kinds, constructors = { "World", "Body", "Fixture", "Joint", "Shape", "Contact" }, sortedFunctions(physics)
  local depth, successes, problem = 0, 0, nil

  local function pick(list) return list[random:random(math.max(1, #list - 11), #list)] end
  local function any(list) return list[random:random(#list)] end
  local function number() return random:random() < wildness and any(WILD_NUMBERS) or random:random(-20, 100) end

  local function keep(...)
    for _, value in pairs({ ... }) do
      if type(value) == "table" then keep(value[1]) end
      for _, kind in ipairs(type(value) == "userdata" and kinds or {}) do
        if value:typeOf(kind) then table.insert(pools[kind], value) end
      end
    end
  end

  local function finish(ok, ...)
    if ok then
      successes = successes + 1
      keep(...)
    elseif type(...) ~= "string" or (...):find("Internal error") then
      problem = problem or tostring(...)
    end
  end

  local act
  local function callback(...)
    if depth < 3 and random:random() < 0.02 then
      keep(...)
      act()
    end
    return 1
  end

  --- Arguments of about the right types, after `list`.
  local function complete(name, list)
    if name == "setType" then return { list[1], any(BODY_TYPES) } end
    if name == "isTouching" then return { list[1], pick(pools.Body) } end
    if name == "newBody" then return { world, number(), number(), any(BODY_TYPES) } end
    if list[1] == world and (name == "rayCast" or name == "queryBoundingBox") then
      return { world, number(), number(), number(), number(), callback }
    end
    if name:find("^set") and random:random() < 0.4 then return { list[1], random:random() < 0.6 } end
    for _ = 1, random:random(9) do list[#list + 1] = number() end
    return list
  end

  local function leadingArguments(name)
    if name == "newFixture" then return { pick(pools.Body), pick(pools.Shape) } end
    if name == "getDistance" then return { pick(pools.Fixture), pick(pools.Fixture) } end
    if name == "newGearJoint" then return { pick(pools.Joint), pick(pools.Joint) } end
    if name == "newMouseJoint" then return { pick(pools.Body) } end
    if name == "newChainShape" then return { random:random() < 0.5 } end
    return name:find("Joint") and { pick(pools.Body), pick(pools.Body) } or {}
  end

  function act()
    depth = depth + 1
    local roll, object = random:random(), pick(pools[any(kinds)])
    if roll < 0.05 then
      finish(pcall(world.update, world, 1 / 60))
      pcall(removeExploded, world)
    elseif roll < 0.08 then
      finish(pcall(any({ scene.ball, scene.box }), world, number(), number()))
    elseif roll < 0.3 or not object then
      local name = any(constructors)
      if name ~= "newWorld" then finish(pcall(physics[name], unpack(complete(name, leadingArguments(name))))) end
    else
      local name = any(sortedFunctions(getmetatable(object)))
      if object:type() ~= "World" or (name ~= "destroy" and name ~= "release") or random:random() < 0.02 then
        finish(pcall(object[name], unpack(complete(name, { object }))))
      end
    end
    depth = depth - 1
  end

  world:setCallbacks(callback, callback, callback, callback)
  world:setContactFilter(callback)
  for _ = 1, CALLS_PER_WORLD do act() end
  t.equal(problem, nil)
  return successes
end

for _, wildness in ipairs({ 0, 0.1 }) do
  t.ours("random calls, with a share of " .. wildness .. " wild numbers", function()
    love.setDeprecationOutput(false)
    local worlds, successes = tonumber(os.getenv("PHYSICS_WORLDS")) or 10, 0
    for seed = 1, worlds do successes = successes + misuse(seed, wildness) end
    t.check(successes > worlds * CALLS_PER_WORLD / 4, "too few calls succeed to test much")
  end)
end
