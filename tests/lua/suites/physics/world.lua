local t = ...
local physics, scene = love.physics, require("harness.physics")

t.test("settings and lists", function()
  local world = physics.newWorld(1, 2, false)
  t.record(world:isSleepingAllowed(), world:isLocked(), world:getBodyCount(), world:getGravity())
  world:setGravity(0, 50)
  world:setSleepingAllowed(true)
  local a, b = scene.ball(world, 0, 0), scene.ball(world, 5, 0)
  local joint = physics.newRopeJoint(a, b, 0, 0, 5, 0, 9, true)
  world:update(0.1, 2, 1)
  world:translateOrigin(100, 200)
  t.record(world:isSleepingAllowed(), world:getBodyCount(), world:getJointCount(), world:getContactCount())
  t.recordWithin(0, scene.state(a))
  t.equal({ world:getBodies(), world:getBodyList() }, { { b, a }, { b, a } })
  t.equal({ world:getJoints(), world:getJointList() }, { { joint }, { joint } })
  world:destroy()
  t.record(world:isDestroyed(), a:isDestroyed(), joint:isDestroyed())
  t.recordError(world.update, world, 1)
  t.recordError(world.getCallbacks, world)
  t.recordError(physics.newBody, world)
end)

local function field()
  local world, random = physics.newWorld(), love.math.newRandomGenerator(6)
  for index = 1, 60 do
    local add = index % 2 == 0 and scene.ball or scene.box
    select(2, add(world, random:random(0, 400), random:random(-40, 40))):setUserData(index)
  end
  return world
end

t.test("queryBoundingBox", function()
  local world = field()
  for _, limit in ipairs({ 2, 100 }) do
    local found = {}
    world:queryBoundingBox(100, -10, 200, 10, function(fixture)
      found[#found + 1] = fixture:getUserData()
      return #found < limit
    end)
    t.record(found)
  end
end)

t.test("rayCast", function()
  local world = field()
  for _, answer in ipairs({ 1, 0, -1, 0.5, "nearest" }) do
    local order, last = {}, nil
    world:rayCast(450, 9, -50, -7, function(fixture, ...)
      order[#order + 1], last = fixture:getUserData(), { ... }
      return answer == "nearest" and last[5] or answer
    end)
    t.record(order, last)
  end
  t.fails("didn't return a number", world.rayCast, world, 450, 9, -50, -7, function() end)
end)

t.test("user data outlives the userdata that it was set through", function()
  local world, data = physics.newWorld(), {}
  do
    local body, fixture = scene.ball(world, 0, 0)
    t.record(body:getUserData())
    body:setUserData(data)
    fixture:setUserData(false)
    physics.newMouseJoint(body, 0, 0):setUserData("joint")
    body:release()
  end
  collectgarbage()
  local body = world:getBodies()[1]
  t.check(body:getUserData() == data)
  t.record(body:getFixtures()[1]:getUserData(), world:getJoints()[1]:getUserData())
  body:setUserData(nil)
  t.record(body:getUserData())
end)

local function collect()
  for _ = 1, 3 do collectgarbage() end
end

t.ours("a dropped world is freed although its own data refers to it", function()
  local watched = setmetatable({}, { __mode = "k" })
  local function build()
    local world = physics.newWorld()
    local entity = { world = world, parts = { scene.ball(world, 0, 0) } }
    entity.parts[2]:setUserData(entity)
    world:setCallbacks(function() return entity end)
    watched[entity] = true
  end
  build()
  collect()
  t.equal(next(watched), nil)
end)

t.ours("a body keeps its world, and lets go of its user data when destroyed", function()
  local watched = setmetatable({}, { __mode = "v" })
  local body = physics.newBody(physics.newWorld(), 30, 0)
  watched[1] = {}
  body:setUserData(watched[1])
  collect()
  local world = body:getWorld()
  t.check(watched[1] and body:getUserData() == watched[1])
  body:destroy()
  collect()
  t.equal({ watched[1], world:getBodyCount() }, { nil, 0 })
end)

t.ours("a search may change the world", function()
  local world, visits = field(), 0
  world:rayCast(450, 9, -50, -7, function(fixture)
    fixture:getBody():destroy()
    return 1
  end)
  t.check(world:getBodyCount() < 60)
  world:queryBoundingBox(-1 / 0, -1 / 0, 1 / 0, 1 / 0, function()
    visits = visits + 1
    world:destroy()
    return true
  end)
  t.equal(visits, 1)
end)

t.ours("bad steps and rays are explained", function()
  local world = physics.newWorld()
  t.fails("finite number expected", world.update, world, 0 / 0)
  t.fails("at most", world.update, world, 1, 1e9, 1)
  t.fails("needs a length", world.rayCast, world, 1, 1, 1, 1, print)
end)
