-- A queue that gives out the item of the lowest rank first.
local Class = require("kit.Class")

local floor = math.floor

---@class kit.internal.Heap: kit.Class
---@field count integer
---@overload fun(): kit.internal.Heap
local Heap = Class:extend()

function Heap:new()
  self.count, self._items, self._ranks = 0, {}, {}
end

---@param item any
---@param rank number
function Heap:push(item, rank)
  local items, ranks, place = self._items, self._ranks, self.count + 1
  self.count = place
  while place > 1 do
    local parent = floor(place / 2)
    if ranks[parent] <= rank then break end
    items[place], ranks[place], place = items[parent], ranks[parent], parent
  end
  items[place], ranks[place] = item, rank
end

--- It must not be empty.
---@return any item, number rank
function Heap:pop()
  local items, ranks, count = self._items, self._ranks, self.count - 1
  local first, firstRank, last, lastRank = items[1], ranks[1], items[count + 1], ranks[count + 1]
  local place, child = 1, 2
  while child <= count do
    if child < count and ranks[child + 1] < ranks[child] then child = child + 1 end
    if ranks[child] >= lastRank then break end
    items[place], ranks[place], place, child = items[child], ranks[child], child, child * 2
  end
  items[place], ranks[place], self.count = last, lastRank, count
  return first, firstRank --[[@as number]]
end

return Heap
