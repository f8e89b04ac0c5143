local t = ...
local kit = require("harness.kit")

t.test("states enter, update and leave", function()
  local log, owner = {}, {}
  local function note(text) return function(who, extra) log[#log + 1] = who == owner and text .. (extra or "") end end
  local machine = kit.StateMachine({ owner = owner, state = "a", states = {
    a = { enter = note("enter a"), update = note("update a "), leave = note("leave a") },
    b = { enter = note("enter b ") },
  } })
  machine:update(2)
  t.equal({ machine.time, machine.progress }, { 2, 0 })
  machine:switch("b", "quickly")
  t.equal(log, { "enter a", "update a 2", "leave a", "enter b quickly" })
  t.fails("Unknown state 'c', expected one of: 'a', 'b'", machine.switch, machine, "c")
  t.fails("duration of 'a'", kit.StateMachine, { states = { a = { next = "a" } } })
end)

t.test("a timed sequence reaches 1 and carries time forward", function()
  local seen = {}
  local function note(machine, dt, progress) seen[#seen + 1] = { machine.state, dt, progress } end
  local machine = kit.StateMachine({ state = "grow", states = {
    grow = { duration = 0.5, next = "rest", update = note },
    rest = { duration = 1.5, next = "fade", update = note },
    fade = { duration = 0.8, update = note },
  } })
  for _, dt in ipairs({ 0.25, 1.95, 5 }) do machine:update(dt) end
  t.equal(seen, { { "grow", 0.25, 0.5 }, { "grow", 0.25, 1 }, { "rest", 1.5, 1 }, { "fade", 0.2, 0.25 },
    { "fade", 5, 1 } }, 1e-9)
end)

t.test("a state of 0.5 s lasts thirty frames, and may end its actor", function()
  local scene = kit.Scene()
  local actor = scene:add(kit.Actor())
  actor:add(kit.StateMachine({ state = "on", states = {
    on = { duration = 0.5, next = "off" },
    off = { enter = kit.Actor.destroy },
  } }))
  for _ = 1, 29 do scene:step(1 / 60) end
  t.equal(actor.status, "active")
  scene:step(1 / 60)
  t.equal(actor.status, "dead")
end)

t.test("a switch from update wins over the next state", function()
  local machine = kit.StateMachine({ state = "a", states = {
    a = { duration = 1, next = "b", update = function(self) self:switch("c") end }, b = {}, c = {},
  } })
  machine:update(2)
  t.equal(machine.state, "c")
end)

t.test("timers fire once or repeatedly, without drift, until cancelled", function()
  local timer, once, often = kit.Timer(), 0, 0
  timer:after(1, function() once = once + 1 end)
  local task = timer:every(0.25, function() often = often + 1 end)
  for _ = 1, 600 do timer:update(1 / 60) end
  timer:update(1)
  task:cancel()
  timer:update(1)
  t.equal({ once, often }, { 1, 44 })
  t.fails("interval must be a number above 0", timer.every, timer, 0, print)
  t.fails("action must be a function", timer.after, timer, 1)
end)

t.test("a tiny interval and a timer that renews itself do not hang", function()
  local timer, count = kit.Timer(), 0
  local function again()
    count = count + 1
    timer:after(0, again)
  end
  again()
  timer:every(1e-300, function() end)
  timer:update(1)
  t.equal(count, 2)
end)

t.test("a tween eases, lands exactly, and yields to a later one", function()
  local timer, object, done = kit.Timer(), { x = 0, y = 0 }, false
  timer:tween(2, object, { x = 0.7, y = 8 }, kit.ease.inQuad, function() done = true end)
  timer:update(1)
  t.equal({ object, done }, { { x = 0.175, y = 2 }, false }, 1e-12)
  timer:tween(0, object, { y = -1 })
  timer:update(0.5)
  timer:update(9)
  t.equal({ object, done }, { { x = 0.7, y = -1 }, true })
  t.fails("field 'z'", timer.tween, timer, 1, object, { z = 1 })
end)

t.test("an actor's timers end with it, even in the same update", function()
  local scene, late = kit.Scene(), false
  local actor = scene:add(kit.Actor())
  local timer = actor:add(kit.Timer())
  timer:after(1, function() actor:destroy() end)
  timer:after(1, function() late = true end)
  scene:step(1)
  t.equal({ actor.status, late }, { "dead", false })
end)

t.test("every curve runs from 0 to 1 without a jump", function()
  for _, curve in pairs(kit.ease) do
    t.equal({ curve(0), curve(1) }, { 0, 1 }, 1e-12)
    for step = 1, 1000 do t.check(math.abs(curve(step / 1000) - curve((step - 1) / 1000)) < 0.02) end
  end
end)

t.test("at 60 frames a second, homing is the difference equation", function()
  local missile, x, y, dx, dy = { x = 0, y = 0, angle = 0 }, 0, 0, 1, 0
  for _ = 1, 50 do
    kit.steer.home(missile, -300, 400, 300, 0.9, 1 / 60)
    local distance = math.sqrt((-300 - x) ^ 2 + (400 - y) ^ 2)
    dx, dy = 0.9 * dx + 0.1 * (-300 - x) / distance, 0.9 * dy + 0.1 * (400 - y) / distance
    x, y = x + dx * 5, y + dy * 5
  end
  t.equal(missile, { x = x, y = y, dx = dx, dy = dy, angle = math.atan2(dy, dx) }, 1e-9)
end)

t.test("steering is alike at any frame rate", function()
  local function fly(rate)
    local missile, value, angle = { x = 0, y = 0 }, 0, 3
    for _ = 1, rate do
      kit.steer.home(missile, -300, 400, 300, 0.95, 1 / rate)
      value, angle = kit.steer.follow(value, 10, 0.95, 1 / rate), kit.steer.turn(angle, -3, 0.95, 1 / rate)
    end
    return missile, { value, angle }
  end
  local wanted, smooth = fly(60)
  t.equal(smooth, { 10 - 10 * 0.95 ^ 60, 3 + (2 * math.pi - 6) * (1 - 0.95 ^ 60) }, 1e-9)
  for _, rate in ipairs({ 7, 30, 144, 1000 }) do
    local missile, values = fly(rate)
    t.check(math.abs(missile.x - wanted.x) + math.abs(missile.y - wanted.y) < 1, rate)
    t.equal(values, smooth, 1e-9)
  end
end)

t.test("homing is finite at distance 0, in no time and at the extremes", function()
  for _, case in ipairs({ { 0, 1 / 60, 5 }, { 0.5, 1 / 60, 5.5 }, { 1, 1 / 60, 6 }, { 0, 0, 5 } }) do
    local missile = { x = 5, y = 5, angle = 0 }
    kit.steer.home(missile, 5, 5, 60, case[1], case[2])
    t.equal({ missile.x, missile.y, missile.angle }, { case[3], 5, 0 }, 1e-12)
  end
  t.fails("smoothing must be a number from 0 to 1, not 5", kit.steer.follow, 0, 1, 5, 1)
end)
