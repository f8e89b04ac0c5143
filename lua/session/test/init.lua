-- `require("runtime.test")`. lua/types/test.lua describes its functions.
local native = require("runtime.test.native")
local arguments = require("runtime.test.arguments")
local compare = require("runtime.test.compare")
local input = require("runtime.test.input")
local lifecycle = require("runtime.test.lifecycle")
local lookup = require("runtime.test.lookup")
local runner = require("runtime.test.runner")
local raise = require("runtime.test.failure").raise

local pcall, ceil, format = pcall, math.ceil, string.format

local FRAMES_PER_SECOND = 60

local test = { gamepad = require("runtime.test.gamepad").get }
for _, part in ipairs({ compare, input, lifecycle, lookup }) do
  for name, value in pairs(part) do test[name] = value end
end

---@param seconds number
---@return integer
local function framesIn(seconds)
  -- 0.1 s are 6 frames, though the product is a little more.
  return ceil(seconds * FRAMES_PER_SECOND - 1e-6)
end

---@param frames number
local function pass(frames)
  runner.act()
  for _ = 1, frames do
    runner.waitForFrame()
    if runner.ending then return end
  end
end

function test.step(frames)
  frames = frames or 1
  arguments.expectAmount("step", 1, frames)
  if frames > 0 and frames < 1 then raise("test.step counts whole frames. test.wait takes seconds.") end
  pass(frames)
end

function test.wait(seconds)
  arguments.expectAmount("wait", 1, seconds)
  pass(framesIn(seconds))
end

function test.waitUntil(condition, seconds)
  seconds = seconds or 10
  arguments.expect("waitUntil", 1, condition, "function")
  arguments.expectAmount("waitUntil", 2, seconds)
  for _ = 1, framesIn(seconds) do
    if condition() then return end
    pass(1)
  end
  if not condition() then raise(format("The condition did not come true within %g s", seconds)) end
end

function test.picture(name, percent)
  runner.expectGame()
  local ok, problem = pcall(function() native.picture(name, percent) end)
  if not ok then raise(problem --[[@as string]]) end
end

return test
