-- Where a step ends. During one, every statement is a trap.
local breakpoints = require("tools.debugger.breakpoints")
local stack = require("tools.debugger.stack")
local util = require("jit.util")

---@class runtime.Step
---@field reason string What the editor is told at its end.
---@field anchors { thread: thread, depth: integer, func: function }[] The frames it may end in, the innermost last.
---@field prototypes table<any, boolean> Those of the functions that it may end in.
---@field left table? The anchor that it has to leave.
local Step = {}
Step.__index = Step

--- With no frames, it ends at the next statement. Otherwise it ends in the innermost of them that is still there.
---@param reason string
---@param frames runtime.Frame[]
---@param leavesFirst boolean?
---@return runtime.Step
function Step.new(reason, frames, leavesFirst)
  local anchors, prototypes, depths = {}, {}, {}
  for index = #frames, 1, -1 do
    local frame = frames[index]
    depths[frame.thread] = depths[frame.thread] or stack.depth(frame.thread)
    anchors[#anchors + 1] = { thread = frame.thread, depth = depths[frame.thread] - frame.level, func = frame.func }
    if index > 1 or not leavesFirst then prototypes[util.funcinfo(frame.func).proto] = true end
  end
  local left = leavesFirst and anchors[#anchors] or nil
  return setmetatable({ reason = reason, anchors = anchors, prototypes = prototypes, left = left }, Step)
end

--- The level of the anchor's frame, unless that has returned. A coroutine that has yielded is waited for.
---@return integer?
local function levelOf(anchor)
  local level = stack.depth(anchor.thread) - anchor.depth --[[@as integer]]
  local info = level >= 0 and coroutine.status(anchor.thread) ~= "dead" and debug.getinfo(anchor.thread, level, "f")
  return info and info.func == anchor.func and level or nil
end

---@param frame runtime.Frame The one that has reached a statement.
---@return boolean
function Step:endsIn(frame)
  local anchors = self.anchors
  while anchors[1] do
    local anchor = anchors[#anchors]
    local level = levelOf(anchor)
    local isHere = anchor.thread == frame.thread and level == frame.level
    if isHere and anchor ~= self.left then return true end
    -- A callback may return and be called again, with none of the game's statements between.
    local restart = not anchors[2] and anchor.func == frame.func and breakpoints.firstLineOf(frame.func) or nil
    if level and not (isHere and frame.line == restart) then
      if not self.prototypes[util.funcinfo(frame.func).proto] then breakpoints.passOver(frame.func, restart) end
      return false
    end
    anchors[#anchors] = nil
  end
  return true
end

return Step
