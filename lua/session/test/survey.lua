-- Reads from a chunk's bytecode which variables it names.
local util = require("jit.util") ---@type any

local type, band, rshift = type, bit.band, bit.rshift
local funcbc, funck, funcinfo, funcuvname = util.funcbc, util.funck, util.funcinfo, util.funcuvname

---@class runtime.Survey
---@field globals table<string, "read"|"written">
---@field upvalues table<string, boolean> The locals that a function uses from outside itself.

-- The opcodes have no fixed numbers.
local READ = band(funcbc(loadstring("local _ = x"), 1), 0xff)
local WRITE = band(funcbc(loadstring("x = 1"), 2), 0xff)

---@param prototype any
---@param survey runtime.Survey
local function add(prototype, survey)
  local info = funcinfo(prototype)
  for position = 1, info.bytecodes - 1 do
    local instruction = funcbc(prototype, position)
    local opcode = band(instruction, 0xff)
    if opcode == READ or opcode == WRITE then
      local name = funck(prototype, -1 - rshift(instruction, 16))
      survey.globals[name] = opcode == WRITE and "written" or survey.globals[name] or "read"
    end
  end
  for index = 0, info.upvalues - 1 do survey.upvalues[funcuvname(prototype, index)] = true end
  for index = 1, info.gcconsts do
    local constant = funck(prototype, -index)
    if type(constant) == "proto" then add(constant, survey) end
  end
end

---@param chunk function
---@return runtime.Survey
return function(chunk)
  local survey = { globals = {}, upvalues = {} }
  add(chunk, survey)
  return survey
end
