local t = ...
local physics, scene = love.physics, require("harness.physics")

t.test("the four callbacks of a bounce", function()
  local world, _, floor = scene.floored()
  local body, box = scene.box(world, 0, 80)
  floor:setUserData("floor")
  box:setUserData("box")
  box:setRestitution(0.6)
  body:setLinearVelocity(20, 100)
  local function log(name)
    return function(a, b, contact, ...)
      t.record(name, a:getUserData(), b:getUserData(), world:isLocked(), contact:isTouching(), ...)
      if name == "begin" then t.record({ contact:getNormal() }, { contact:getPositions() }, contact:getChildren()) end
    end
  end
  local callbacks = { log("begin"), log("end"), log("pre"), log("post") }
  world:setCallbacks(unpack(callbacks))
  t.equal({ world:getCallbacks() }, callbacks)
  scene.run(world, 25)
  world:setCallbacks(nil, callbacks[2])
  t.record(world:getCallbacks())
end)

t.test("preSolve changes a contact", function()
  for _, change in ipairs({ { "setEnabled", false }, { "setFriction", 0 }, { "setRestitution", 0.9 },
    { "setTangentSpeed", 2 }, { "resetFriction" }, { "resetRestitution" } }) do
    local world, seen = scene.floored(), nil
    local body = scene.box(world, 0, 70)
    body:setLinearVelocity(30, 0)
    world:setCallbacks(nil, nil, function(_, _, contact)
      contact:setFriction(0.5)
      contact:setRestitution(0.1)
      contact[change[1]](contact, change[2])
      seen = { contact:isEnabled(), contact:getFriction(), contact:getRestitution(), contact:getTangentSpeed() }
    end)
    scene.run(world, 50)
    t.recordWithin(0, seen, scene.state(body))
  end
end)

t.test("a contact keeps its identity until it ends", function()
  local world, _, floor = scene.floored()
  local body, ball = scene.ball(world, 0, 90)
  local begun, ended
  world:setCallbacks(function(_, _, contact) begun = contact end, function(_, _, contact) ended = contact end)
  scene.run(world, 3)
  t.equal({ world:getContacts(), world:getContactList(), body:getContacts() }, { { begun }, { begun }, { begun } })
  t.equal({ begun:getFixtures() }, { floor, ball })
  body:setY(0)
  scene.run(world, 1)
  t.record(rawequal(begun, ended), begun:isDestroyed())
  t.recordError(begun.getNormal, begun)
end)

t.test("the contact filter", function()
  local world = scene.floored()
  local ghost, solid = scene.ball(world, 0, 80), scene.ball(world, 50, 80)
  local function filter(a, b) return a:getBody() ~= ghost and b:getBody() ~= ghost end
  world:setContactFilter(filter)
  t.equal(world:getContactFilter(), filter)
  scene.run(world, 60)
  world:setContactFilter()
  t.record(ghost:getY(), solid:getY(), world:getContactFilter())
end)

t.test("destroying inside a callback waits for the end of the step", function()
  local world = scene.floored()
  local body = scene.ball(world, 0, 92)
  local other, fixture = scene.ball(world, 50, 92)
  local joint = physics.newMouseJoint(other, 50, 92)
  fixture:setUserData("kept")
  world:setCallbacks(function()
    body:destroy()
    fixture:destroy()
    joint:destroy()
    t.record("begin", body:isDestroyed(), fixture:isDestroyed(), joint:isDestroyed())
  end, function(_, b) t.record("end", b:getUserData(), world:isLocked()) end)
  scene.run(world, 1)
  t.record(body:isDestroyed(), fixture:isDestroyed(), joint:isDestroyed(), world:getBodyCount())
  scene.ball(world, 0, 92)
  world:setCallbacks(function() world:destroy() end)
  scene.run(world, 1)
  t.record(world:isDestroyed(), other:isDestroyed())
end)

t.test("removing a body from play ends its contacts", function()
  for _, change in ipairs({ { "destroy" }, { "setActive", false }, { "setType", "static" } }) do
    local world, ends = scene.floored(), 0
    local body = scene.ball(world, 0, 92)
    world:setCallbacks(nil, function() ends = ends + 1 end)
    scene.run(world, 1)
    body[change[1]](body, change[2])
    t.record(ends, world:getContactCount())
  end
end)

t.ours("endContact outside a step may do anything", function()
  local world, floor = scene.floored()
  local balls, ends = { scene.ball(world, 0, 92), (scene.ball(world, 15, 92)) }, 0
  scene.run(world, 1)
  world:setCallbacks(nil, function()
    ends = ends + 1
    scene.ball(world, 900, 0)
    for _, body in ipairs({ floor, unpack(balls) }) do
      if not body:isDestroyed() then body:destroy() end
    end
  end)
  floor:destroy()
  t.equal({ ends, world:getBodyCount() }, { 3, 3 })
end)

t.ours("a locked world says so and stays usable", function()
  local world, floor = scene.floored()
  local body = scene.ball(world, 0, 92)
  world:setCallbacks(function()
    for _, attempt in ipairs({ { physics.newBody, world }, { physics.newFixture, body, physics.newCircleShape(1) },
      { physics.newWeldJoint, body, floor, 0, 0 }, { physics.newMouseJoint, body, 0, 0 }, { body.setX, body, 1 },
      { body.setType, body, "static" }, { body.setActive, body, false }, { body.setMass, body, 2 },
      { world.translateOrigin, world, 1, 1 }, { world.update, world, 1 } }) do
      t.fails("the World is locked", unpack(attempt))
    end
    error("the game's own mistake")
  end)
  t.check(t.fails("the game's own mistake", scene.run, world, 1):find("^suites/physics/contacts.lua:%d+: the"))
  scene.ball(world, 0, 0)
  scene.run(world, 1)
  t.equal({ world:isLocked(), world:getBodyCount() }, { false, 3 })
end)

t.ours("a contact that never touched ends too", function()
  local world = physics.newWorld()
  local body = scene.ball(world, 0, 0)
  scene.ball(world, 18, 18)
  scene.run(world, 1)
  local contact = world:getContacts()[1]
  t.equal({ contact:isTouching(), contact:isDestroyed(), contact:getPositions() }, { false, false })
  body:setX(-500)
  scene.run(world, 1)
  t.fails("destroyed contact", contact.getFriction, contact)
end)
