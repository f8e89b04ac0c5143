local t = ...
local kit = require("harness.kit")

local function simulatedPad()
  return {
    buttons = {}, axes = {},
    isGamepadDown = function(self, button) return self.buttons[button] == true end,
    getGamepadAxis = function(self, axis) return self.axes[axis] or 0 end,
  }
end

t.test("an action is pressed once, held by any of its controls, and released once", function()
  local pad, log = simulatedPad(), {}
  local input = kit.Input({
    joystick = pad, actions = { jump = { "space", "pad:a", "pad:b" } },
    onPress = function(_, action) log[#log + 1] = "press " .. action end,
    onRelease = function(_, action) log[#log + 1] = "release " .. action end,
  })
  local function after(buttons)
    pad.buttons = buttons
    input:update()
    return { input:pressed("jump"), input:held("jump"), input:released("jump") }
  end
  t.equal(after({ a = true }), { true, true, false })
  t.equal(after({ b = true }), { false, true, false })
  t.equal(after({}), { false, false, true })
  t.equal(after({}), { false, false, false })
  t.equal(log, { "press jump", "release jump" })
end)

t.test("held keys and mouse buttons are read from LÖVE", function()
  local input = kit.Input({ actions = { left = { "a" }, right = { "d" }, fire = { "mouse:2" } } })
  local keyDown, mouseDown = love.keyboard.isDown, love.mouse.isDown
  function love.keyboard.isDown(key) return key == "a" end
  function love.mouse.isDown(button) return button == 2 end
  input:update()
  love.keyboard.isDown, love.mouse.isDown = keyDown, mouseDown
  t.equal({ input:axis("left", "right"), input:held("fire") }, { -1, true })
end)

t.test("a tap between updates counts, but a key repeat or another's gamepad does not", function()
  local pad = simulatedPad()
  local input = kit.Input({ joystick = pad, actions = { go = { "space", "mouse:1", "pad:a" } } })
  local function counts(...)
    input:update()
    input:handle(...)
    input:update()
    return input:pressed("go")
  end
  t.check(counts("keypressed", "space", "space", false) and counts("mousepressed", 0, 0, 1))
  t.check(counts("gamepadpressed", pad, "a"))
  t.check(not counts("keypressed", "space", "space", true) and not counts("gamepadpressed", simulatedPad(), "a"))
end)

t.test("sticks are analogue past the dead zone", function()
  local pad = simulatedPad()
  local input = kit.Input({ joystick = pad, actions = { left = { "pad:leftx-" }, right = { "pad:leftx+" } } })
  for tilt, wanted in pairs({ [0.2] = 0, [0.625] = 0.5, [-1] = -1 }) do
    pad.axes.leftx = tilt
    input:update()
    t.equal(input:axis("left", "right"), wanted)
  end
end)

t.test("bind replaces controls and refuses wrong names", function()
  local input = kit.Input({ actions = { go = { "space" } } })
  input:bind("go", { "return" })
  input:handle("keypressed", "space")
  input:update()
  t.equal(input:held("go"), false)
  t.fails("Unknown action 'og', expected one of: 'go'", input.held, input, "og")
  t.fails("Unknown control 'spacebar'", input.bind, input, "go", { "spacebar" })
  t.fails("Unknown gamepad control 'leftx'", input.bind, input, "go", { "pad:leftx" })
  t.fails("must be a list", input.bind, input, "go", "space")
end)

t.test("bindings are saved, taken back into a changed game, and reset", function()
  local old = kit.Input({ actions = { jump = { "space" }, fire = { "f" }, gone = { "g" } } })
  old:bind("jump", { "z", "pad:a", "z" })
  local saved = old:getBindings()
  t.equal(saved, { jump = { "z", "pad:a" }, fire = { "f" }, gone = { "g" } })
  saved.fire = { "no such key" }
  local input = kit.Input({ actions = { jump = { "space" }, fire = { "x" }, dash = { "c" } } })
  input:setBindings(saved)
  t.equal(input:getBindings(), { jump = { "z", "pad:a" }, fire = { "x" }, dash = { "c" } })
  input:reset()
  t.equal({ input:getActions(), input:getControls("jump") }, { { "dash", "fire", "jump" }, { "space" } })
end)

--- A stage whose top scene is popped by `hook`, over one that logs what it gets.
local function covered(hook)
  local pad, log = simulatedPad(), {}
  local stage = kit.Stage({ input = kit.Input({ joystick = pad, actions = { go = { "space", "mouse:1", "pad:a" } } }) })
  local under = kit.Scene()
  for _, name in ipairs({ "onPress", "onRelease", "textinput", "mousepressed", "touchpressed" }) do
    under[name] = function() log[#log + 1] = name end
  end
  stage:switch(under)
  stage:push(kit.Scene({ [hook] = function() stage:pop() end }))
  return stage, log, pad
end

t.test("the press that closes a scene neither begins nor ends in the next", function()
  for _, hook in ipairs({ "gamepadpressed", "onPress" }) do
    local stage, log, pad = covered(hook)
    for _, wanted in ipairs({ {}, { "onPress", "onRelease" } }) do
      pad.buttons.a = true
      stage:handle("gamepadpressed", pad, "a")
      for _ = 1, 3 do stage:update(0) end
      t.check(stage.input:held("go"))
      pad.buttons.a = false
      stage:update(0)
      t.equal(log, wanted)
    end
  end
end)

t.test("nor does its text or its twin, but a later press in that frame counts", function()
  for _, events in ipairs({
    { { "keypressed", "space", "space", false }, { "textinput", " " } },
    { { "mousepressed", 1, 1, 1, true }, { "touchpressed", 7, 1, 1, 0, 0, 1 } },
    { { "touchpressed", 7, 1, 1, 0, 0, 1 }, { "mousepressed", 1, 1, 1, true } },
  }) do
    local stage, log = covered(events[1][1])
    for _, event in ipairs(events) do stage:handle(unpack(event)) end
    stage:update(0)
    stage:update(0)
    t.equal(log, {})
  end
  local stage, log = covered("keypressed")
  stage:handle("keypressed", "p", "p", false)
  stage:handle("keypressed", "space", "space", false)
  stage:handle("textinput", " ")
  stage:update(0)
  t.equal(log, { "textinput", "onPress" })
end)
