local t = ...
local physics = love.physics

--- Builds a World with something of the game's in each place, lets `finish` end it, and returns what is still held.
local function heldAfter(finish)
  local alive, world = setmetatable({}, { __mode = "v" }), physics.newWorld()
  local function tracked(name)
    local value = {}
    alive[name] = value
    return value
  end
  local function build()
    local a, b = physics.newBody(world, 0, 0, "dynamic"), physics.newBody(world, 1, 0, "dynamic")
    local fixture, joint = physics.newFixture(a, physics.newCircleShape(5)), physics.newWeldJoint(a, b, 0, 0, true)
    physics.newFixture(b, physics.newCircleShape(5))
    for name, part in pairs({ body = a, other = b, fixture = fixture, joint = joint }) do
      part:setUserData(tracked(name))
    end
    local callback, filter = tracked("callback"), tracked("filter")
    world:setCallbacks(function() return callback end)
    world:setContactFilter(function() return filter end)
    return { world = world, body = a, fixture = fixture, joint = joint }
  end
  local kept = build()
  world = nil
  finish(kept)
  for _ = 1, 4 do collectgarbage() end
  local names = {}
  for name in pairs(alive) do names[#names + 1] = name end
  table.sort(names)
  t.check(kept.body)
  return table.concat(names, " ")
end

t.ours("a destroyed or released World holds nothing of the game's", function()
  t.equal(heldAfter(function(kept) kept.world:destroy() end), "")
  t.equal(heldAfter(function(kept) kept.world:release() end), "")
  for _, method in ipairs({ "destroy", "release" }) do
    t.equal(heldAfter(function(kept)
      kept.world:setCallbacks(function() kept.world[method](kept.world) end)
      kept.world:update(0.01)
    end), "")
  end
end)

t.ours("a destroyed Body holds neither its data nor its World", function()
  t.equal(heldAfter(function(kept) kept.body:destroy() end), "callback filter other")
  t.equal(heldAfter(function(kept)
    kept.body:destroy()
    kept.world = nil
  end), "")
end)
