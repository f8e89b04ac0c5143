-- Which widget the focus goes to.
local STEPS = { next = 1, previous = -1 }
local DIRECTIONS = {
  up = { sign = -1, "_y", "_height", "_x", "_width" }, down = { sign = 1, "_y", "_height", "_x", "_width" },
  left = { sign = -1, "_x", "_width", "_y", "_height" }, right = { sign = 1, "_x", "_width", "_y", "_height" },
}
-- Of two that are as near, the one in line wins.
local OFF_LINE_COST, OFF_CENTER_COST = 2, 0.01

local function inOrder(widgets, from, step, wraps)
  for index, widget in ipairs(widgets) do
    if widget == from then return widgets[wraps and (index + step - 1) % #widgets + 1 or index + step] end
  end
end

--- The nearest widget ahead, and the one farthest behind.
---@param widgets any[]
---@param from any
local function inDirection(widgets, from, direction)
  local along, length, across, breadth = unpack(direction)
  local found, costs = {}, { ahead = math.huge, behind = math.huge }
  for _, widget in ipairs(widgets) do
    local after, before = widget[along] - from[along] - from[length], from[along] - widget[along] - widget[length]
    if direction.sign < 0 then after, before = before, after end
    local offCenter = math.abs(widget[across] + widget[breadth] / 2 - from[across] - from[breadth] / 2)
    local offLine = math.max(0.0, offCenter - (widget[breadth] + from[breadth]) / 2 + 1)
    local side = after >= 0 and "ahead" or before >= 0 and "behind"
    local cost = (after >= 0 and after or -before) + offLine * OFF_LINE_COST + offCenter * OFF_CENTER_COST
    -- Sideways, only what is level counts.
    if side and widget ~= from and cost < costs[side] and (along == "_y" or offLine == 0) then
      found[side], costs[side] = widget, cost
    end
  end
  return found.ahead, found.behind
end

---@param widgets kit.ui.Widget[] Those that can be focused, in order.
---@param from kit.ui.Widget
---@param command string
---@param wraps boolean Whether it may go round, past an end.
---@return kit.ui.Widget?
return function(widgets, from, command, wraps)
  if command == "first" then return widgets[1] end
  if command == "last" then return widgets[#widgets] end
  if STEPS[command] then return inOrder(widgets, from, STEPS[command], wraps) end
  if not DIRECTIONS[command] then return nil end
  local ahead, behind = inDirection(widgets, from, DIRECTIONS[command])
  return ahead or wraps and behind or nil
end
