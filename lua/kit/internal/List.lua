-- A list that may change while it is walked. Items leave it by taking the status "dead".
-- A walker keeps the array and the count that it started with, and compaction makes a new array,
-- so no change can shift an item past a walker or in front of it again.
local Class = require("kit.Class")

---@class kit.internal.List: kit.Class
---@field private _items table[]
---@field private _hasDead boolean
---@overload fun(): kit.internal.List
local List = Class:extend()

function List:new()
  self._items, self._hasDead = {}, false
end

---@param item table
function List:add(item)
  self._items[#self._items + 1] = item
end

function List:noteDeath()
  self._hasDead = true
end

--- The items that are alive now, in order.
---@return table[]
function List:items()
  if self._hasDead then
    local old, alive, count = self._items, {}, 0
    for index = 1, #old do
      if old[index].status ~= "dead" then
        count = count + 1
        alive[count] = old[index]
      end
    end
    self._items, self._hasDead = alive, false
  end
  return self._items
end

return List
