-- Runs a test as a coroutine that takes turns with the game's frames, and gives the verdict.
local native = require("runtime.test.native")
local chunks = require("runtime.test.chunks")
local failure = require("runtime.test.failure")
local load = require("runtime.test.load")
local threads = require("runtime.test.threads")
local now = require("runtime.session.native").now

local create, resume, status, running = coroutine.create, coroutine.resume, coroutine.status, coroutine.running
local yield, traceback, sethook, stdout = coroutine.yield, debug.traceback, debug.sethook, io.stdout
local find, format, gmatch, ceil, write = string.find, string.format, string.gmatch, math.ceil, stdout.write
local type, tonumber, describe = type, tonumber, failure.describe

---@class runtime.TestRunner
---@field ending (number|"restart")? How the game has ended by itself, if it has.
---@field isEndingExpected boolean?
---@field restart ("asked"|"own")? Who restarts the game, once the rest of the test has been put aside for that.
---@field hasActed boolean? Whether the test has sent input or let a frame pass.
local runner = {
  --- The seconds that the game was played for before `test.restart`.
  elapsed = native.elapsed,
}

local test ---@type thread?
local isOver, hasFailed, hasGameFailed, isFinished = false, false, false, false
local plugGamepads ---@type fun()

-- What a test has printed must not be lost if it has to be killed.
stdout:setvbuf("no")

--- The first failure counts.
---@param problem string?
local function failIf(problem)
  if not problem or hasFailed then return end
  isOver, hasFailed = true, true
  native.conclude(problem)
end

--- Where the test is, without the runtime's own frames.
---@return string
local function testTraceback()
  local lines = ""
  for line in gmatch(traceback(test --[[@as thread]], "", 0), "\n\t[^\n]*") do
    if not find(line, "^\n\t%[runtime ") and not find(line, "^\n\t%[C%]") then lines = lines .. line end
  end
  return lines
end

--- Lets the test go on until it waits for the next frame.
---@return string? problem
local function advance()
  test = test or create(load.run)
  failure.thread = test
  local ok, problem = resume(test)
  if runner.restart then sethook() end
  isOver = status(test) == "dead"
  if ok then return nil end
  local text, trace = describe(problem), testTraceback()
  -- One frame says no more than a message that starts with its line.
  if trace ~= "" and (find(trace, "\n", 2) or not find(text, "^[^\n]-:%d+:")) then
    return text .. "\nstack traceback:" .. trace
  end
  return text
end

---@return string
local function unexpectedEnding()
  if runner.ending == "restart" then
    return "The game restarted before the test ended. If it should, follow with test.expectRestart."
  end
  return format("The game ended before the test did (exit code %s). If it should, follow with test.expectQuit.",
    runner.ending)
end

--- To be called before any of the game's code.
function runner.start()
  chunks.watchLua()
  load.prepare(require("runtime.test"))
  plugGamepads = require("runtime.test.gamepad").plugAtStart
  local exit = os.exit
  rawset(os, "exit", function(code, close)
    local number = type(code) == "boolean" and (code and 0 or 1) or tonumber(code or 0)
    if number then runner.finish(number) end
    return exit(code, close)
  end)
end

--- To be called once the modules are loaded.
function runner.watchModules()
  chunks.watchLove()
  threads.watch()
  plugGamepads()
end

--- To be called at the end of each frame.
---@return boolean isLast
function runner.resume()
  -- Either an error screen or the test itself presents this frame.
  if isOver or test and status(test) ~= "suspended" then return false end
  local problem = not failure.swallowed and advance() or nil
  failIf(failure.swallowed or problem)
  return isOver
end

--- Stops a test that needs a game that has failed. No pcall can catch that.
function runner.expectGame()
  if hasGameFailed then yield() end
end

--- To be called before input is sent or frames pass.
function runner.act()
  if running() ~= test then failure.raise("A test cannot let frames pass from a callback or from another coroutine") end
  runner.expectGame()
  if runner.isEndingExpected then failure.raise("The game has quit, so no frames can pass") end
  if runner.ending then failure.raise(unexpectedEnding()) end
  runner.hasActed = true
end

--- Once the game has ended, this returns at once, so that the test can come to where it expects that.
function runner.waitForFrame()
  if not runner.ending then yield() end
end

---@param message any The game's error.
function runner.fail(message)
  if not test and not native.isStartedAsAsked and not native.sequel then
    -- The game may need the arguments or saves that the test is about to ask for.
    hasGameFailed = true
    advance()
  elseif test and status(test) == "suspended" and not isOver then
    write(stdout, "The game failed while the test was at:", testTraceback(), "\n")
  end
  failIf(describe(message))
end

--- Lets a test whose game has ended by itself run to its own end.
---@param code any
local function playOut(code)
  runner.ending = (code == "restart" or type(code) == "number") and code or 0
  if test and status(test) ~= "suspended" then
    return failIf(failure.position() .. "os.exit was called by the test, and not in a frame of the game")
  end
  local problem = advance()
  failIf(failure.swallowed or problem)
  if not (runner.isEndingExpected and isOver) then failIf(unexpectedEnding()) end
end

--- To be called when the game ends, for whatever reason.
---@param code any Its exit code, or "restart".
---@return boolean restarts Whether the test goes on in this process.
function runner.finish(code)
  if isFinished then return false end
  isFinished = true
  -- Threads end here and saves are completed, so the test finds them as the next start would.
  native.stopServices()
  if not isOver then playOut(code) end
  failIf(failure.swallowed or threads.unseenError())
  if hasFailed then return false end
  if runner.restart == "asked" then native.restartAfterExit(runner.elapsed + ceil(now())) end
  if not runner.restart then native.conclude(nil) end
  return runner.restart == "own"
end

return runner
