-- What a frame has unpacked so far. The latest bytes are a list; older ones are strings, an eighth of the size.
local Class = require("kit.Class")
local read = require("kit.internal.zstd.read")

local byte, floor, min = string.byte, math.floor, math.min

local PAGE = 4096
local LARGEST_BLOCK = 128 * 1024

---@class kit.internal.zstd.Output: kit.Class
---@field pages string[]
---@field bytes table
---@field count integer Of `bytes`, which has stale ones after these.
---@field room number How many more bytes are allowed.
---@field blockRoom integer The same for this block.
---@overload fun(room: number): kit.internal.zstd.Output
local Output = Class:extend()

---@param room number
function Output:new(room)
  self.pages, self.bytes, self.count, self.room, self.blockRoom = {}, {}, 0, room, LARGEST_BLOCK
end

--- Makes room for more bytes, and returns the count from before.
---@param output kit.internal.zstd.Output
---@param length integer
---@return integer
local function grow(output, length)
  output.count, output.room, output.blockRoom = output.count + length, output.room - length, output.blockRoom - length
  read.expect(output.blockRoom >= 0, "a block's size")
  if output.room < 0 then read.refuse("the Zstandard data unpacks to more bytes than expected") end
  return output.count - length
end

--- Adds `length` bytes of a list, leaving out its first `skipped`.
function Output:append(list, skipped, length)
  local bytes, count = self.bytes, grow(self, length)
  for index = 1, length do bytes[count + index] = list[skipped + index] end
end

---@param text string
function Output:write(text)
  local bytes, count = self.bytes, grow(self, #text)
  for index = 1, #text do bytes[count + index] = byte(text, index) end
end

--- Repeats what lies `offset` bytes back. The copy may run on into itself.
---@param offset integer
---@param length integer
function Output:copy(offset, length)
  local bytes, pages, count = self.bytes, self.pages, grow(self, length)
  read.expect(offset >= 1 and offset <= #pages * PAGE + count, "an offset")
  local last = count + length
  while count < offset and count < last do
    local page, skipped = pages[#pages + floor((count - offset) / PAGE) + 1], (count - offset) % PAGE
    ---@cast page string
    local part = min(PAGE - skipped, last - count)
    for index = 1, part do bytes[count + index] = byte(page, skipped + index) end
    count = count + part
  end
  for index = count + 1, last do bytes[index] = bytes[index - offset] end
end

function Output:endBlock()
  local bytes, rest = self.bytes, self.count % PAGE
  local paged = self.count - rest
  for first = 1, paged, PAGE do self.pages[#self.pages + 1] = string.char(unpack(bytes, first, first + PAGE - 1)) end
  for index = 1, paged > 0 and rest or 0 do bytes[index] = bytes[paged + index] end
  self.count, self.blockRoom = rest, LARGEST_BLOCK
end

--- All of it, once the last block has ended.
---@return string
function Output:text()
  return table.concat(self.pages) .. string.char(unpack(self.bytes, 1, self.count))
end

return Output
