-- Checks the arguments of the functions that tests call.
local raise = require("runtime.test.failure").raise

local type, format, huge = type, string.format, math.huge

local arguments = {}

--- Fails unless `holds`, and blames argument `position` of the function `name`.
---@param holds any
---@param name string
---@param position integer
---@param value any
---@param expected string
function arguments.check(holds, name, position, value, expected)
  if holds then return end
  local got = type(value) == "number" and value or type(value)
  raise(format("bad argument #%d to '%s' (%s expected, got %s)", position, name, expected, got))
end

---@param name string
---@param position integer
---@param value any
---@param kind string
function arguments.expect(name, position, value, kind)
  arguments.check(type(value) == kind, name, position, value, kind)
end

---@param name string
---@param position integer
---@param value any
function arguments.expectAmount(name, position, value)
  arguments.check(type(value) == "number" and value >= 0 and value < huge, name, position, value,
    "a number of 0 or more")
end

---@param name string
---@param x any
---@param y any
function arguments.expectPoint(name, x, y)
  arguments.check(type(x) == "number" and x > -huge and x < huge, name, 1, x, "a finite number")
  arguments.check(type(y) == "number" and y > -huge and y < huge, name, 2, y, "a finite number")
end

---@param value any
---@param least number
---@param most number
---@return boolean
function arguments.isWhole(value, least, most)
  return type(value) == "number" and value % 1 == 0 and value >= least and value <= most
end

return arguments
