-- Where in a chunk a breakpoint stops. The adapter runs this too, in a bare state.
local util = require("jit.util")

local lines = {}

---@class runtime.Traps
---@field arm fun(prototype: any, lines: table<integer, any>|boolean)
---@field statements fun(prototype: any): table<integer, integer> The first line of the statement that each line is in.
---@field failedCoroutines fun(): thread[]
---@field closures fun(chunkName: string): function[]

--- The prototypes of a chunk and of all functions in it.
---@param chunk function
---@return any[]
function lines.prototypesOf(chunk)
  local found = { util.funcinfo(chunk).proto } ---@type any[]
  for _, prototype in ipairs(found) do
    for slot = 1, util.funcinfo(prototype).gcconsts do
      local constant = util.funck(prototype, -slot)
      if type(constant) == "proto" then found[#found + 1] = constant end
    end
  end
  return found
end

--- A line within a statement stands for its start, and one with no code for the next statement.
---@param traps runtime.Traps
---@param prototypes any[]
---@return fun(line: integer): integer? find
function lines.finder(traps, prototypes)
  local starts, last = {}, 0
  for _, prototype in ipairs(prototypes) do
    for line, start in pairs(traps.statements(prototype)) do
      starts[line], last = math.max(start, starts[line] or 0), math.max(last, line)
    end
  end
  return function(line)
    if starts[line] then return starts[line] end
    for later = line + 1, last do
      if starts[later] == later then return later end
    end
  end
end

---@param traps runtime.Traps
---@param chunk function
---@return fun(line: integer): integer? find
function lines.ofChunk(traps, chunk)
  return lines.finder(traps, lines.prototypesOf(chunk))
end

return lines
