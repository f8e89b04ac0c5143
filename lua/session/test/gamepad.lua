-- The gamepads of a test. This module is their class, so that one can be used on both sides of a restart.
local native = require("runtime.test.native")
local arguments = require("runtime.test.arguments")
local runner = require("runtime.test.runner")
local raise = require("runtime.test.failure").raise

local act, waitForFrame, expect = runner.act, runner.waitForFrame, arguments.expect
local next, setmetatable, getmetatable = next, setmetatable, getmetatable
local loaded, format = package.loaded, string.format

---@class runtime.GamepadOfTest
---@field number integer
local Gamepad = { MOST = 16 }
Gamepad.__index = Gamepad

local isPlugged = {} ---@type table<integer, boolean>

--- The numbers of those that are plugged in.
---@return integer[]
function Gamepad.plugged()
  local numbers = {}
  for number = 1, Gamepad.MOST do numbers[#numbers + 1] = isPlugged[number] and number or nil end
  return numbers
end

--- Plugs in those that `test.start` has asked for, or that were there before a restart.
function Gamepad.plugAtStart()
  for _, number in next, loaded["love.joystick"] and native.gamepads or {} do
    isPlugged[number] = true
    native.plug(number)
  end
end

function Gamepad.get(number)
  if number == nil then number = 1 end
  local expected = "a number from 1 to " .. Gamepad.MOST
  arguments.check(arguments.isWhole(number, 1, Gamepad.MOST), "gamepad", 1, number, expected)
  if not isPlugged[number] then
    act()
    if not loaded["love.joystick"] then raise("The game has no gamepads, since t.modules.joystick is off") end
    isPlugged[number] = true
    native.plug(number)
    waitForFrame()
  end
  return setmetatable({ number = number }, Gamepad)
end

--- Begins a use of the pad, and gives its number.
---@param pad any
---@param method string
---@return integer
local function use(pad, method)
  if getmetatable(pad) ~= Gamepad then raise(format("Call this with a colon, as in pad:%s(...)", method)) end
  local number = pad.number
  if not isPlugged[number] then raise(format("Gamepad %d is unplugged. test.gamepad plugs it in again.", number)) end
  act()
  return number
end

---@param pad any
---@param method string
---@param button any
---@param isDown boolean
local function setButton(pad, method, button, isDown)
  local number = use(pad, method)
  expect(method, 1, button, "string")
  native.setButton(number, button, isDown)
  waitForFrame()
end

function Gamepad:hold(button)
  setButton(self, "hold", button, true)
end

function Gamepad:release(button)
  setButton(self, "release", button, false)
end

function Gamepad:press(button)
  setButton(self, "press", button, true)
  native.setButton(self.number, button, false)
  waitForFrame()
end

function Gamepad:move(axis, position)
  local number = use(self, "move")
  expect("move", 1, axis, "string")
  expect("move", 2, position, "number")
  native.moveAxis(number, axis, position)
  waitForFrame()
end

function Gamepad:unplug()
  local number = use(self, "unplug")
  isPlugged[number] = nil
  native.unplug(number)
  waitForFrame()
end

return Gamepad
