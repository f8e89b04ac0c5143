local t = ...
local kit = require("harness.kit")

local log

local function logged(name, fields)
  local scene = kit.Scene(fields)
  for _, hook in ipairs({ "enter", "leave", "cover", "uncover", "onPress", "update", "lateUpdate", "draw" }) do
    local own = scene[hook]
    scene[hook] = function(self, value)
      log[#log + 1] = name .. " " .. hook .. (type(value) == "string" and " " .. value or "")
      if own then own(self) end
    end
  end
  return scene
end

local function staged(scene, fields)
  local stage = kit.Stage(fields)
  log = {}
  stage:switch(scene)
  local shape = { x = 0, y = 0, radius = 1, onEnter = function() log[#log + 1] = "collision" end }
  scene.space:add(shape)
  scene.space:add({ x = 0, y = 0 })
  log = {}
  return stage
end

local function frame(stage)
  stage:update(1 / 60)
  stage:draw()
end

t.test("a frame is input, update, late update, collision, draw", function()
  local stage = staged(logged("a"), { input = kit.Input({ actions = { jump = { "space" } } }) })
  stage:handle("keypressed", "space", "space", false)
  frame(stage)
  t.equal(log, { "a onPress jump", "a update", "a lateUpdate", "collision", "a draw" })
end)

t.test("a change of scene skips the old scene's later phases", function()
  local function leave(self) self.stage:switch(logged("b")) end
  frame(staged(logged("a", { update = leave })))
  t.equal(log, { "a update", "a leave", "b enter", "b draw" })
  frame(staged(logged("a", { lateUpdate = leave })))
  t.equal(log, { "a update", "a lateUpdate", "a leave", "b enter", "b draw" })
end)

t.test("a pushed scene covers the one under it until it pops", function()
  local stage = staged(logged("a"))
  stage:push(logged("b", { transparent = true }))
  frame(stage)
  stage.scene.transparent = false
  stage:draw()
  stage:pop("yes")
  t.equal(log, { "a cover", "b enter", "b update", "b lateUpdate", "a draw", "b draw", "b draw", "b leave",
    "a uncover yes" })
end)

t.test("switch empties the stack and destroys its actors", function()
  local stage = staged(logged("a"))
  local actor = stage.scene:add(kit.Actor())
  stage:push(logged("b"))
  stage:switch(logged("c"))
  t.equal(log, { "a cover", "b enter", "b leave", "a leave", "c enter" })
  t.equal(actor.status, "dead")
  t.fails("on the stage already", stage.push, stage, stage.scene)
  t.fails("no scene to pop", function() kit.Stage():pop() end)
end)

t.test("scenes that switch for ever are an error", function()
  local Again = kit.Scene:extend()
  function Again:enter() self.stage:switch(Again()) end
  t.fails("without end", function() kit.Stage():switch(Again()) end)
end)

t.test("a fixed step is interpolated when drawn", function()
  local scene, drawn = kit.Scene(), nil
  local stage = staged(scene, { fixedStep = 0.1 })
  local actor = scene:add(kit.Actor({
    angle = 3,
    update = function(self, dt) self.x, self.angle = self.x + 100 * dt, -self.angle end,
    draw = function(self, x, _, angle) drawn = { self.x, x, angle, (love.graphics.transformPoint(x, 0)) } end,
  }))
  scene.camera:follow(actor)
  stage:update(0.15)
  stage:draw()
  t.equal(drawn, { 10, 5, -math.pi, 160 }, 1e-6)
  stage:update(0.025)
  stage:draw()
  t.equal({ drawn[1], drawn[2] }, { 10, 7.5 }, 1e-6)
  actor:teleport(500, 0)
  stage:draw()
  t.equal(drawn[2], 500)
  stage:update(60)
  t.equal(actor.x, 530, 1e-9)
end)

t.test("with a fixed step, a tap is seen in exactly one step", function()
  local presses = 0
  local scene = kit.Scene({ update = function(self) presses = presses + (self.input:pressed("go") and 1 or 0) end })
  local stage = staged(scene, { fixedStep = 0.05, input = kit.Input({ actions = { go = { "mouse:1" } } }) })
  stage:handle("mousepressed", 1, 1, 1)
  stage:update(0.01)
  stage:update(0.2)
  t.equal(presses, 1)
end)

t.test("run takes over update and draw, and shares events with the game", function()
  log = {}
  kit.Stage():run(logged("a", { keypressed = function(_, key) log[#log + 1] = "scene " .. key end }))
  function love.keypressed(key) log[#log + 1] = "game " .. key end
  love.handlers.keypressed("x", "x", false)
  love.update(0)
  love.draw()
  t.equal(log, { "a enter", "scene x", "game x", "a update", "a lateUpdate", "a draw" })
end)

t.test("a restart makes the top scene anew from its arguments, and leaves those under it", function()
  local seen, Room = {}, kit.Scene:extend({ visits = 0 })
  function Room:new(number, name)
    kit.Scene.new(self)
    self.name = name .. number
  end
  function Room:enter() self.visits, seen[#seen + 1] = self.visits + 1, "enter " .. self.name end
  function Room:leave() seen[#seen + 1] = "leave " .. self.name end
  function Room.uncover() seen[#seen + 1] = "uncover" end
  local stage, first = kit.Stage(), Room(2, "cave")
  t.fails("There is no scene to restart", stage.restart, kit.Stage())
  stage:switch(Room(1, "hall"))
  stage:push(first)
  stage:restart()
  t.equal({ stage.scene ~= first, stage.scene.visits }, { true, 1 })
  t.equal(seen, { "enter hall1", "enter cave2", "leave cave2", "enter cave2" })
end)
