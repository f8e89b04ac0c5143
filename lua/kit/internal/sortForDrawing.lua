-- Sorts by draw order, then by age. The list is nearly always sorted already, and a merge sort
-- that skips runs in order costs one comparison an item then; table.sort would stall a frame.

local function inOrder(first, second)
  local a, b = first.drawOrder, second.drawOrder
  return a < b or (a == b and first._serial < second._serial)
end

local function isSorted(items)
  for index = 2, #items do
    if not inOrder(items[index - 1], items[index]) then return false end
  end
  return true
end

local function merge(items, first, middle, last, spare)
  local count = middle - first + 1
  for index = 1, count do spare[index] = items[first + index - 1] end
  local left, right, out = 1, middle + 1, first
  while left <= count do
    if right > last or inOrder(spare[left], items[right]) then
      items[out], left = spare[left], left + 1
    else
      items[out], right = items[right], right + 1
    end
    out = out + 1
  end
end

---@param items kit.internal.Part[]
return function(items)
  if isSorted(items) then return end
  local count, width, spare = #items, 1, {}
  while width < count do
    for middle = width, count - 1, 2 * width do
      if not inOrder(items[middle], items[middle + 1]) then
        merge(items, middle - width + 1, middle, math.min(middle + width, count), spare)
      end
    end
    width = width * 2
  end
end
