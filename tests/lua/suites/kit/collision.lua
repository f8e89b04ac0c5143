local t = ...
local kit = require("harness.kit")

local function overlaps(a, b)
  local space = kit.Space()
  space:add(b)
  return #space:query(a) == 1
end

t.test("boxes, circles and points overlap by their true outlines", function()
  local box, circle = { x = 0, y = 0, width = 20, height = 10 }, { x = 0, y = 0, radius = 10 }
  for index, case in ipairs({
    { box, { x = 19, y = 9, width = 20, height = 10 }, true },
    { box, { x = 20, y = 0, width = 20, height = 10 }, false },
    { box, { x = 13, y = 8, radius = 5 }, true },
    { box, { x = 14, y = 9, radius = 5 }, false },
    { box, { x = -10, y = -5 }, true },
    { box, { x = 10, y = 0 }, false },
    { circle, { x = 14, y = 0, radius = 5 }, true },
    { circle, { x = 11, y = 11, radius = 5 }, false },
    { circle, { x = 11, y = 11, radius = 5, scale = -2 }, true },
    { circle, { x = 7, y = 7 }, true },
    { circle, { x = 8, y = 8 }, false },
    { { x = 1, y = 1 }, { x = 1, y = 1 }, false },
    { circle, { x = 0 / 0, y = 0, radius = 5 }, false },
    { box, { x = 0, y = 0 / 0, width = 5, height = 5 }, false },
    { box, { x = 1 / 0, y = 1e300, width = 5, height = 5 }, false },
    { box, { x = 0, y = 0, width = 1e15, height = 1e15 }, true },
    { { x = 1e300, y = 0, radius = 1 }, { x = 1e300, y = 0, radius = 1 }, true },
  }) do
    t.equal({ index, overlaps(case[1], case[2]), overlaps(case[2], case[1]) }, { index, case[3], case[3] })
  end
  t.fails("height must be", overlaps, box, { x = 0, y = 0, width = 1 })
  t.fails("hits must be a list", overlaps, box, { x = 0, y = 0, hits = "enemy" })
end)

t.test("the hash finds what comparing every pair finds, once each", function()
  local random, space, shapes = love.math.newRandomGenerator(5), kit.Space({ cellSize = 16 }), {}
  local choices = { false, {}, { "a" }, { "b", "a", "b" } }
  local function told(self, other) self.met[other.id] = (self.met[other.id] or 0) + 1 end
  for id = 1, 150 do
    shapes[id] = space:add({ id = id, x = 0, y = 0, radius = random:random() ^ 8 * 300 + 1, onEnter = told,
      onStay = told, layer = id % 3 == 0 and "a" or "b", hits = choices[id % 4 + 1] or nil })
  end
  for _ = 1, 5 do
    for _, shape in ipairs(shapes) do
      shape.x, shape.y, shape.met = random:random(-400, 400), random:random(-400, 400), {}
    end
    space:update()
    for _, a in ipairs(shapes) do
      local wanted = {}
      for id, b in ipairs(shapes) do
        local wants = not a.hits or table.concat(a.hits):find(b.layer)
        if a ~= b and wants and (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 < (a.radius + b.radius) ^ 2 then wanted[id] = 1 end
      end
      t.equal(a.met, wanted)
    end
  end
end)

local function watcher(scene, log, fields)
  local actor = kit.Actor()
  for _, hook in ipairs({ "onEnter", "onStay", "onExit" }) do
    actor[hook] = function(_, other, own) log[#log + 1] = own.layer .. " " .. hook .. " " .. other.layer end
  end
  actor:add(kit.Collider(fields))
  return scene:add(actor)
end

t.test("an overlap enters, stays and exits, however it ends", function()
  for _, finish in ipairs({
    function(coin) coin.x = 100 end,
    function(coin) coin:destroy() end,
    function(coin) coin:get(kit.Collider).enabled = false end,
  }) do
    local scene, log = kit.Scene(), {}
    watcher(scene, log, { radius = 5, layer = "hero" })
    local coin = watcher(scene, log, { radius = 5, layer = "coin", hits = {} })
    scene:step(1)
    scene:step(1)
    finish(coin)
    scene:step(1)
    scene:step(1)
    t.equal(log, { "hero onEnter coin", "hero onStay coin", "hero onExit coin" })
  end
end)

t.test("a bullet that dies on a hit hits once, and its target hears of it", function()
  for place = 1, 3 do
    local scene, log = kit.Scene(), {}
    for index = 1, 3 do
      if index == place then
        watcher(scene, log, { layer = "bullet" }).onEnter = kit.Actor.destroy
      else
        watcher(scene, log, { radius = 5, layer = "enemy", hits = { "bullet" } })
      end
    end
    scene:step(1)
    t.equal(log, { "enemy onEnter bullet" })
  end
end)

t.test("a collider follows its actor's transform, and ignores its own actor", function()
  local scene, log = kit.Scene(), {}
  local actor = watcher(scene, log, { radius = 50, offsetX = 10 })
  actor:add(kit.Collider({ radius = 50 }))
  function actor:lateUpdate() self.x, self.angle, self.scale = 100, math.pi / 2, 2 end
  scene:step(1)
  local collider = actor:get(kit.Collider)
  t.equal({ collider.x, collider.y, collider.scale, log }, { 100, 20, 2, {} }, 1e-9)
  t.check(scene.space:query({ x = 100, y = 115 })[1] == collider)
end)

t.test("hooks that add overlapping shapes do not hang an update", function()
  local space, count = kit.Space(), 0
  local function spawn()
    count = count + 1
    space:add({ x = 0, y = 0, radius = 1, onEnter = spawn })
  end
  for _ = 1, 3 do spawn() end
  space:update()
  t.equal(count, 9)
end)
