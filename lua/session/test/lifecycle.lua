-- How a test starts its game, and what it does about a quit or a restart.
local native = require("runtime.test.native")
local arguments = require("runtime.test.arguments")
local carry = require("runtime.test.carry")
local failure = require("runtime.test.failure")
local Gamepad = require("runtime.test.gamepad")
local runner = require("runtime.test.runner")

local type, next, running, sethook, getinfo = type, next, coroutine.running, debug.sethook, debug.getinfo
local find, format, raise, huge = string.find, string.format, failure.raise, math.huge

local lifecycle = {}

local SECONDS_TO_END = 10
local OPTIONS = { arguments = "table", saves = "table", gamepads = "number" }

--- The one that the game has until it names its own.
local defaultIdentity = native.identity()
local hasStarted = false

---@param options table
local function checkOptions(options)
  for name, value in next, options do
    if not OPTIONS[name] then
      raise(format("test.start has no option '%s'. It has arguments, saves and gamepads.", failure.describe(name)))
    elseif type(value) ~= OPTIONS[name] then
      raise(format("The option '%s' must be a %s, not a %s value", name, OPTIONS[name], type(value)))
    end
  end
  for index, word in next, options.arguments or {} do
    local isWord = type(word) == "number" or type(word) == "string" and not find(word, "%z")
    if not (isWord and arguments.isWhole(index, 1, #options.arguments)) then
      raise('The option \'arguments\' must be a list of strings, as in { "--level", "3" }')
    end
  end
  for name, contents in next, options.saves or {} do
    if type(name) ~= "string" or type(contents) ~= "string" then
      raise('The option \'saves\' must have a string for each file name, as in { ["best.txt"] = "120" }')
    end
  end
  if not arguments.isWhole(options.gamepads or 0, 0, Gamepad.MOST) then
    raise(format("The option 'gamepads' must be a count from 0 to %d, not %s", Gamepad.MOST, options.gamepads))
  end
end

function lifecycle.start(options)
  arguments.expect("start", 1, options, "table")
  checkOptions(options)
  if hasStarted or runner.hasActed or native.sequel then
    raise("test.start must come first in a test, before any frame passes, and only once")
  end
  hasStarted = native.isStartedAsAsked
  if hasStarted then return end
  local gamepads = {}
  for number = 1, options.gamepads or 0 do gamepads[number] = number end
  local passingIdentity = native.identity() ~= defaultIdentity and defaultIdentity or nil
  native.startAgain(options.arguments or {}, options.saves or {}, gamepads, passingIdentity)
end

--- Lets frames pass until the game has ended, unless it has already.
---@param verb string
local function awaitEnding(verb)
  if runner.ending and not runner.isEndingExpected then return end
  runner.act()
  for _ = 1, SECONDS_TO_END * 60 do
    runner.waitForFrame()
    if runner.ending then return end
  end
  raise(format("The game did not %s within %d s. This call goes after what makes it %s.", verb, SECONDS_TO_END, verb))
end

function lifecycle.expectQuit(code)
  if code == nil then code = 0 end
  arguments.check(arguments.isWhole(code, -huge, huge), "expectQuit", 1, code, "an exit code")
  awaitEnding("quit")
  if runner.ending == "restart" then raise("The game restarted, and did not quit") end
  if runner.ending ~= code then raise(format("Expected the exit code %s, got %s", code, runner.ending)) end
  runner.hasActed, runner.isEndingExpected = true, true
end

---@param name string
---@param sequel any
local function expectSequel(name, sequel)
  if type(sequel) == "function" and getinfo(sequel, "S").what ~= "C" then return end
  raise(format("test.%s needs the rest of the test as a function: test.%s(function() ... end)", name, name))
end

--- Puts the rest of the test aside for the restarted game.
---@param name string
---@param sequel function
---@param restart "asked"|"own"
local function leave(name, sequel, restart)
  native.setSequel(carry.pack(sequel), Gamepad.plugged())
  runner.restart = restart
  -- Whatever follows would check the old game, and so must not pass.
  return sethook(running(), function()
    if running() ~= failure.thread then return end
    sethook()
    failure.swallowed = format("%sThis comes after test.%s, and belongs inside its function", failure.position(), name)
    failure.error(failure.swallowed, 0)
  end, "c")
end

function lifecycle.restart(sequel)
  expectSequel("restart", sequel)
  -- A game that has quit can be started again too.
  if not runner.isEndingExpected then runner.act() end
  return leave("restart", sequel, "asked")
end

function lifecycle.expectRestart(sequel)
  expectSequel("expectRestart", sequel)
  awaitEnding("restart")
  if runner.ending ~= "restart" then raise(format("The game quit with code %s, and did not restart", runner.ending)) end
  runner.isEndingExpected = true
  return leave("expectRestart", sequel, "own")
end

return lifecycle
