-- The keyboard, the mouse and the touch screen of a test.
local native = require("runtime.test.native")
local arguments = require("runtime.test.arguments")
local runner = require("runtime.test.runner")
local raise = require("runtime.test.failure").raise

local act, waitForFrame, expect, next, format = runner.act, runner.waitForFrame, arguments.expect, next, string.format

local input = {}

local MOST_FINGERS = 100

---@type table<integer, { x: number, y: number, worksMouse: boolean }> Those that are down.
local fingers = {}

function input.hold(control)
  act()
  native.hold(control)
  waitForFrame()
end

function input.release(control)
  act()
  native.release(control)
  waitForFrame()
end

function input.type(text)
  act()
  native.type(text)
  waitForFrame()
end

function input.moveMouse(x, y)
  act()
  native.moveMouse(x, y)
  waitForFrame()
end

function input.scroll(x, y)
  act()
  native.scroll(x, y)
  waitForFrame()
end

function input.press(key)
  expect("press", 1, key, "string")
  input.hold(key)
  native.release(key)
  waitForFrame()
end

function input.click(x, y, button)
  button = button or 1
  arguments.expectPoint("click", x, y)
  expect("click", 3, button, "number")
  input.moveMouse(x, y)
  native.hold(button)
  waitForFrame()
  native.release(button)
  waitForFrame()
end

---@param name string
---@param position integer
---@param number any
---@return integer
local function fingerNumber(name, position, number)
  if number == nil then return 1 end
  local expected = "a finger from 1 to " .. MOST_FINGERS
  arguments.check(arguments.isWhole(number, 1, MOST_FINGERS), name, position, number, expected)
  return number
end

---@param number integer
local function lift(number)
  local finger = fingers[number]
  fingers[number] = nil
  native.lift(finger.x, finger.y, number, finger.worksMouse)
  waitForFrame()
end

function input.touch(x, y, number)
  arguments.expectPoint("touch", x, y)
  number = fingerNumber("touch", 3, number)
  act()
  local before, isMouseFree = fingers[number], true
  for other, finger in next, fingers do isMouseFree = isMouseFree and (other == number or not finger.worksMouse) end
  local worksMouse = isMouseFree and (not before or before.worksMouse)
  fingers[number] = { x = x, y = y, worksMouse = worksMouse }
  native[before and "drag" or "touch"](x, y, number, worksMouse)
  waitForFrame()
end

function input.lift(number)
  number = fingerNumber("lift", 1, number)
  if not fingers[number] then raise(format("Finger %d is not on the screen. test.touch puts it there.", number)) end
  act()
  lift(number)
end

function input.tap(x, y, number)
  arguments.expectPoint("tap", x, y)
  number = fingerNumber("tap", 3, number)
  if fingers[number] then raise(format("Finger %d is on the screen already. Tap with another.", number)) end
  input.touch(x, y, number)
  lift(number)
end

return input
