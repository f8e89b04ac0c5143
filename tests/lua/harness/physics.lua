-- Small scenes for the physics suites.
local physics = love.physics
local scene = {}

--- A body with one fixture, and that fixture.
function scene.add(world, x, y, shape, bodyType)
  local body = physics.newBody(world, x, y, bodyType or "dynamic")
  return body, physics.newFixture(body, shape)
end

function scene.ball(world, x, y, bodyType) return scene.add(world, x, y, physics.newCircleShape(10), bodyType) end

function scene.box(world, x, y, bodyType) return scene.add(world, x, y, physics.newRectangleShape(20, 20), bodyType) end

--- A world with gravity and a floor whose top is at y = 100, and the floor's body and fixture.
function scene.floored()
  local world = physics.newWorld(0, 300)
  return world, scene.add(world, 0, 110, physics.newRectangleShape(1000, 20), "static")
end

function scene.run(world, steps)
  for _ = 1, steps do world:update(1 / 60) end
end

function scene.state(body)
  local x, y, angle = body:getTransform()
  return x, y, angle, body:getAngularVelocity(), body:getLinearVelocity()
end

return scene
