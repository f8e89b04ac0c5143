local t = ...
local kit = require("harness.kit")

t.test("classes inherit methods, defaults and metamethods", function()
  local Animal = kit.Class:extend({ legs = 4, __tostring = function(self) return self.name end })
  function Animal:walk() return self.legs end
  local Bird = Animal:extend({ legs = 2 })
  function Bird:new(name) Animal.new(self, { name = name }) end
  local bird = Bird("wren")
  t.equal({ bird:walk(), Animal():walk(), tostring(bird) }, { 2, 4, "wren" })
  t.equal({ bird:is(Bird), bird:is(Animal), bird:is(kit.Class), Animal():is(Bird), bird:is(nil) },
    { true, true, true, false, false })
end)

t.test("every module loads alone and is the field of its name", function()
  for name, module in pairs(kit) do t.check(require("kit." .. name) == module, name) end
end)

t.test("a mistake is explained at the game's line", function()
  local scene = kit.Scene()
  t.check(t.fails("got a class", function() scene:add(kit.Actor) end):find("actors.lua:%d+: Expected"))
  t.fails("Expected a kit.Actor, got nil", function() scene:add() end)
  t.fails("Expected a kit.Component", function() kit.Actor():add(kit.Actor()) end)
  t.fails("a table of fields", function() kit.Actor(10, 20) end)
  t.fails("with a colon", function() kit.Actor.extend() end)
  t.fails("only once", function() scene:add(scene:add(kit.Actor())) end)
  t.fails("only once", function() kit.Actor():add(kit.Actor():add(kit.Component())) end)
  t.fails("dt must be", function() scene:step(0 / 0) end)
end)

local function logging(log, name, fields)
  fields = fields or {}
  for _, hook in ipairs({ "init", "update", "shutdown" }) do
    fields[hook] = function() log[#log + 1] = name .. " " .. hook end
  end
  return fields
end

t.test("components start once, run by update order and shut down once", function()
  local log, scene = {}, kit.Scene()
  local actor = kit.Actor(logging(log, "actor"))
  actor:add(kit.Component(logging(log, "late", { updateOrder = 5 })))
  scene:add(actor)
  actor:add(kit.Component(logging(log, "a")))
  actor:add(kit.Component(logging(log, "b")))
  scene:step(1)
  actor:destroy()
  actor:destroy()
  scene:step(1)
  t.equal(log, {
    "actor init", "late init", "a init", "b init",
    "actor update", "a update", "b update", "late update",
    "actor shutdown", "a shutdown", "b shutdown", "late shutdown",
  })
end)

t.test("paused actors are not updated, and dead ones cannot be resumed", function()
  local scene, count = kit.Scene(), 0
  local actor = scene:add(kit.Actor())
  actor:add(kit.Component({ update = function() count = count + 1 end }))
  actor:pause()
  scene:step(1)
  t.equal({ count, actor.status }, { 0, "paused" })
  actor:resume()
  scene:step(1)
  actor:destroy()
  actor:resume()
  t.equal({ count, actor.status, #scene:all() }, { 1, "dead", 0 })
end)

t.test("actors and components are found by class", function()
  local Enemy, scene = kit.Actor:extend(), kit.Scene()
  scene:add(kit.Actor())
  local boss = scene:add(Enemy:extend()())
  local timer = boss:add(kit.Timer())
  t.check(#scene:all() == 2 and #scene:all(Enemy) == 1 and scene:all(Enemy)[1] == boss)
  t.check(boss:get(kit.Timer) == timer and boss:get(kit.Sprite) == nil)
  timer:destroy()
  t.equal(boss:get(kit.Timer), nil)
end)

--- Members add and destroy one another at random as they update.
local function churn(scene, spawn)
  local random, members, frame = love.math.newRandomGenerator(7), {}, 0
  local function add()
    members[#members + 1] = spawn({ born = frame, runs = 0, update = function(self)
      t.check(self.status == "active")
      self.runs = self.runs + 1
      scene:all()
      if random:random() < 0.2 then members[random:random(#members)]:destroy() end
      if random:random() < 0.06 then members.add() end
    end })
  end
  members.add = add
  for _ = 1, 60 do add() end
  for _ = 1, 12 do
    frame = frame + 1
    scene:step(1)
    for _, member in ipairs(members) do
      if member.status ~= "dead" then t.equal(member.runs, frame - member.born) end
    end
  end
  t.check(#members > 60)
end

t.test("changing the actors in mid-update skips and repeats none", function()
  local scene = kit.Scene()
  churn(scene, function(fields) return scene:add(kit.Actor(fields)) end)
end)

t.test("changing the components in mid-update skips and repeats none", function()
  local scene, order = kit.Scene(), 0
  local actor = scene:add(kit.Actor())
  churn(scene, function(fields)
    order = (order + 3) % 7
    fields.updateOrder = order
    return actor:add(kit.Component(fields))
  end)
end)

t.test("drawing goes by draw order, then by age, as the orders change", function()
  local scene, random, actors, drawn = kit.Scene(), love.math.newRandomGenerator(3), {}, nil
  for age = 1, 77 do
    actors[age] = scene:add(kit.Actor({ age = age, draw = function(self) drawn[#drawn + 1] = self.age end }))
  end
  actors[5].visible = false
  actors[6]:destroy()
  for _ = 1, 20 do
    for _ = 1, random:random(30) do actors[random:random(77)].drawOrder = random:random(-2, 2) end
    local wanted = {}
    for order = -2, 2 do
      for age, actor in ipairs(actors) do
        if actor.drawOrder == order and age ~= 5 and age ~= 6 then wanted[#wanted + 1] = age end
      end
    end
    drawn = {}
    scene:render()
    t.equal(drawn, wanted)
  end
end)

t.test("an actor that respawns as it dies does not outlive a cleared scene", function()
  local scene, Phoenix = kit.Scene(), kit.Actor:extend()
  function Phoenix:shutdown() self.scene:add(Phoenix()) end
  scene:add(Phoenix()):destroy()
  t.equal(#scene:all(), 1)
  scene:clear()
  t.equal(#scene:all(), 0)
end)
