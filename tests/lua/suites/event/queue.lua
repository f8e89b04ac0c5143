local t = ...
local event = love.event

t.test("events come out in order, with their arguments", function()
  event.clear()
  t.record(event.push("first", 1.5, "two\0", false))
  t.record(event.push("second"))
  t.record(event.poll_i())
  t.record(event.poll()())
  t.record(event.poll_i())
end)

t.test("the first nil ends the arguments", function()
  event.push("gap", 1, nil, 3)
  t.record(event.poll_i())
end)

t.test("tables are copied and objects are shared", function()
  local shared = { "x" }
  local sent, data = { 1, { a = shared, b = shared }, [true] = 0.5 }, love.image.newImageData(1, 1)
  event.push("values", setmetatable(sent, {}), data)
  sent[1] = 2
  local _, got, object = event.poll_i()
  t.record(got, getmetatable(got), got[2].a == got[2].b, rawequal(object, data))
end)

t.test("quit is an event", function()
  t.record(event.quit())
  t.record(event.poll_i())
  event.quit("restart")
  t.record(event.poll_i())
end)

t.test("clear empties the queue", function()
  event.push("dropped")
  event.clear()
  t.record(event.poll_i())
end)

t.test("what cannot be copied is refused", function()
  local cycle = {}
  cycle[1] = { cycle }
  t.fails("Cycle detected in table", event.push, "bad", cycle)
  t.failsInOurWords("or table expected, got function", event.push, "bad", print)
  t.failsInOurWords("or table expected, got function", event.push, "bad", { { print } })
  t.fails("string expected", event.push)
  t.record(event.poll_i())
end)

t.ours("nesting and size have limits", function()
  local function nest(depth, inner)
    for _ = 1, depth do inner = { inner } end
    return inner
  end
  t.check(event.push("deep", nest(200, 1)))
  t.equal(select(2, event.poll_i()), nest(200, 1))
  t.fails("nested more than 200 deep", event.push, "deep", nest(201, 1))
  local part = nest(150, 1)
  t.fails("nested more than 200 deep", event.push, "deep", { part, nest(150, part) })
  local doubled = {}
  for _ = 1, 100 do doubled = { doubled, doubled } end
  t.fails("too large", event.push, "wide", doubled)
end)

t.ours("wait returns an event that is already queued", function()
  event.push("ready", 1)
  t.equal({ event.wait() }, { "ready", 1 })
end)

t.ours("a thread can push events and read the devices, but not use the window", function()
  local thread = love.thread.newThread([[
    for name in ("event keyboard joystick timer window"):gmatch("%S+") do require("love." .. name) end
    love.event.pump()
    love.event.push("seen", love.keyboard.isDown("a"), #love.joystick.getJoysticks(), pcall(love.window.getTitle))
  ]])
  thread:start()
  thread:wait()
  t.equal({ event.poll_i() }, { "seen", false, 0, false, "The window can only be used from the main thread" })
end)
