-- `test.equal` and `test.near`.
local arguments = require("runtime.test.arguments")
local raise = require("runtime.test.failure").raise
local describe = require("runtime.test.failure").describe

local type, pairs, next, rawget, rawequal, select, tonumber = type, pairs, next, rawget, rawequal, select, tonumber
local find, format, sub, abs = string.find, string.format, string.sub, math.abs

local compare = {}

local LONGEST_SHOWN = 200

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then
    return format("%q", #value > LONGEST_SHOWN and sub(value, 1, LONGEST_SHOWN) .. "..." or value)
  end
  if type(value) == "table" then return "a table" end
  -- Two numbers that differ must not look the same.
  if type(value) == "number" and tonumber(describe(value)) ~= value then return format("%.17g", value) end
  return describe(value)
end

--- The first difference between the two, if there is one.
---@param actual any
---@param expected any
---@param path string The keys that lead to them.
---@param compared table<table, table> The pairs of tables that have been met, which may contain themselves.
---@return string?
local function difference(actual, expected, path, compared)
  if type(actual) ~= "table" or type(expected) ~= "table" then
    if actual == expected then return nil end
    return format("Expected %s, got %s%s", show(expected), show(actual), path ~= "" and " at " .. path or "")
  end
  -- A class's __eq may look at one field of many.
  compared[actual] = compared[actual] or {}
  if rawequal(actual, expected) or compared[actual][expected] then return nil end
  compared[actual][expected] = true
  for _, side in next, { expected, actual } do
    for key in pairs(side) do
      local step = type(key) == "string" and find(key, "^[%a_][%w_]*$") and "." .. key or "[" .. show(key) .. "]"
      local found = difference(rawget(actual, key), rawget(expected, key), path .. step, compared)
      if found then return found end
    end
  end
end

function compare.equal(...)
  local actual, expected = ...
  if select("#", ...) < 2 then raise("test.equal needs two values: the actual one and the expected one") end
  local found = difference(actual, expected, "", {})
  if found then raise(found) end
end

function compare.near(actual, expected, margin)
  margin = margin or 0.001
  arguments.expect("near", 1, actual, "number")
  arguments.expect("near", 2, expected, "number")
  arguments.expectAmount("near", 3, margin)
  if actual == expected or abs(actual - expected) <= margin then return end
  raise(format("Expected %s, give or take %s, got %s", expected, margin, actual))
end

return compare
