-- `require("runtime.test")`. lua/types/test.lua describes its functions.
local native = require("runtime.test.native")
local runner = require("runtime.test.runner")
local variables = require("runtime.test.variables")

local waitForFrame, globals, getRealDirectory = runner.waitForFrame, _G, love.filesystem.getRealDirectory

local FRAMES_PER_SECOND = 60
local LONGEST_SHOWN = 200

local test = {}

--- Fails, at the line of the test, unless argument `position` of the function `name` has this type.
---@param name string
---@param position integer
---@param value any
---@param kind string
local function expect(name, position, value, kind)
  if type(value) == kind then return end
  error(("bad argument #%d to '%s' (%s expected, got %s)"):format(position, name, kind, type(value)), 3)
end

--- The same, for a number that is finite and not negative.
---@param name string
---@param position integer
---@param value any
local function expectAmount(name, position, value)
  if type(value) == "number" and value >= 0 and value < math.huge then return end
  local got = type(value) == "number" and value or type(value)
  error(("bad argument #%d to '%s' (a number of 0 or more expected, got %s)"):format(position, name, got), 3)
end

---@param seconds number
---@return integer
local function framesIn(seconds)
  -- 0.1 s are 6 frames, though the product is a little more.
  return math.ceil(seconds * FRAMES_PER_SECOND - 1e-6)
end

function test.step(frames)
  expectAmount("step", 1, frames or 1)
  for _ = 1, frames or 1 do waitForFrame() end
end

function test.wait(seconds)
  expectAmount("wait", 1, seconds)
  test.step(framesIn(seconds))
end

function test.waitUntil(condition, seconds)
  seconds = seconds or 10
  expect("waitUntil", 1, condition, "function")
  expectAmount("waitUntil", 2, seconds)
  for _ = 1, framesIn(seconds) do
    if condition() then return end
    waitForFrame()
  end
  if not condition() then error(("The condition did not come true within %g s"):format(seconds), 2) end
end

function test.hold(control)
  native.hold(control)
  waitForFrame()
end

function test.release(control)
  native.release(control)
  waitForFrame()
end

function test.type(text)
  native.type(text)
  waitForFrame()
end

function test.moveMouse(x, y)
  native.moveMouse(x, y)
  waitForFrame()
end

function test.scroll(x, y)
  native.scroll(x, y)
  waitForFrame()
end

function test.press(key)
  expect("press", 1, key, "string")
  test.hold(key)
  test.release(key)
end

function test.click(x, y, button)
  expect("click", 1, x, "number")
  expect("click", 2, y, "number")
  expect("click", 3, button or 1, "number")
  test.moveMouse(x, y)
  test.hold(button or 1)
  test.release(button or 1)
end

---@param name string
---@param file string?
---@return function? user
---@return integer? index
local function findLocal(name, file)
  if file and not getRealDirectory(file) then error(("The game has no file '%s'"):format(file), 3) end
  return variables.find(name, file or "main.lua")
end

function test.get(name, file)
  expect("get", 1, name, "string")
  local user, index = findLocal(name, file)
  if not user then return rawget(globals, name) end
  return (select(2, debug.getupvalue(user, index --[[@as integer]])))
end

function test.set(name, value, file)
  expect("set", 1, name, "string")
  local user, index = findLocal(name, file)
  if user then
    debug.setupvalue(user, index --[[@as integer]], value)
    -- Compiled code takes a local that is never assigned for a constant.
    jit.flush()
  elseif rawget(globals, name) ~= nil then
    rawset(globals, name, value)
  else
    error(("No function of %s uses a local '%s', and there is no such global"):format(file or "main.lua", name), 2)
  end
end

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then
    return ("%q"):format(#value > LONGEST_SHOWN and value:sub(1, LONGEST_SHOWN) .. "..." or value)
  end
  if type(value) == "table" then return "a table" end
  -- Two numbers that differ must not look the same.
  if type(value) == "number" and tonumber(tostring(value)) ~= value then return ("%.17g"):format(value) end
  return tostring(value)
end

--- The first difference between the two, if there is one.
---@param actual any
---@param expected any
---@param path string The keys that lead to them.
---@param compared table<table, table> The pairs of tables that have been met, which may contain themselves.
---@return string?
local function difference(actual, expected, path, compared)
  if actual == expected then return nil end
  if type(actual) ~= "table" or type(expected) ~= "table" then
    return ("Expected %s, got %s%s"):format(show(expected), show(actual), path ~= "" and " at " .. path or "")
  end
  compared[actual] = compared[actual] or {}
  if compared[actual][expected] then return nil end
  compared[actual][expected] = true
  for _, side in ipairs({ expected, actual }) do
    for key in pairs(side) do
      local step = type(key) == "string" and key:find("^[%a_][%w_]*$") and "." .. key or "[" .. show(key) .. "]"
      local found = difference(rawget(actual, key), rawget(expected, key), path .. step, compared)
      if found then return found end
    end
  end
end

function test.equal(actual, expected)
  local found = difference(actual, expected, "", {})
  if found then error(found, 2) end
end

function test.near(actual, expected, margin)
  margin = margin or 0.001
  expect("near", 1, actual, "number")
  expect("near", 2, expected, "number")
  expectAmount("near", 3, margin)
  if actual == expected or math.abs(actual - expected) <= margin then return end
  error(("Expected %s, give or take %s, got %s"):format(expected, margin, actual), 2)
end

test.picture = native.picture

return test
