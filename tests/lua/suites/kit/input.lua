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
