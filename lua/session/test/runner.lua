-- Runs a test as a coroutine that takes turns with the game's frames.
local native = require("runtime.test.native")
local create, resume, status, running = coroutine.create, coroutine.resume, coroutine.status, coroutine.running
local yield, traceback, stdout = coroutine.yield, debug.traceback, io.stdout
local pcall, tostring, error = pcall, tostring, error

---@class runtime.TestRunner
local runner = {}

local test ---@type thread?

-- What a test has printed must not be lost if it has to be killed.
stdout:setvbuf("no")

---@param problem any
---@return string
local function describe(problem)
  local ok, text = pcall(tostring, problem)
  return ok and text or "(an error that is not text)"
end

--- Where the test is, without the runtime's own frames.
---@return string
local function testTraceback()
  local lines = ""
  for line in traceback(test --[[@as thread]], "", 0):gmatch("\n\t[^\n]*") do
    if not line:find("^\n\t%[runtime ") and not line:find("^\n\t%[C%]") then lines = lines .. line end
  end
  return lines
end

--- Lets the test go on until it waits for the next frame.
---@return boolean isOver
function runner.resume()
  if not test then
    local ok, script = pcall(native.load)
    if not ok then
      native.conclude(script)
      return true
    end
    test = create(script)
  end
  -- The test itself has called something that presents a frame.
  if status(test) ~= "suspended" then return false end
  local ok, problem = resume(test)
  if ok and status(test) ~= "dead" then return false end
  local trace = ok and "" or testTraceback()
  local text = not ok and describe(problem) or nil
  -- One frame says no more than a message that starts with its line.
  if text and (trace:find("\n", 2) or not text:find("^[^\n]-:%d+:")) then
    text = text .. "\nstack traceback:" .. trace
  end
  native.conclude(text)
  return true
end

function runner.waitForFrame()
  if running() ~= test then error("A test cannot let frames pass from a callback or from another coroutine", 0) end
  yield()
end

---@param message any The game's error.
function runner.fail(message)
  native.conclude(describe(message))
  if test and status(test) == "suspended" then
    stdout:write("The game failed while the test was at:", testTraceback(), "\n")
  end
end

return runner
