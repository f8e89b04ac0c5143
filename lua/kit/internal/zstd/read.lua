-- Reading bytes and bits, and refusing data that runs out or makes no sense.
local bit = require("bit")

local band, bor, lshift, rshift, byte = bit.band, bit.bor, bit.lshift, bit.rshift, string.byte

local read = {}

--- Ends the decoding with a problem. A table tells that from a fault in the code.
---@param problem string
function read.refuse(problem)
  error({ problem = problem })
end

---@param ok any
---@param part string What is damaged if it is false.
function read.expect(ok, part)
  if not ok then read.refuse("the Zstandard data is damaged (" .. part .. ")") end
end

---@class kit.internal.zstd.Bytes
---@field text string
---@field taken integer
local Bytes = {}
Bytes.__index = Bytes

---@param text string
---@return kit.internal.zstd.Bytes
function read.bytes(text)
  return setmetatable({ text = text, taken = 0 }, Bytes)
end

function Bytes:left()
  return #self.text - self.taken
end

---@param count integer
---@return string
function Bytes:take(count)
  if count > self:left() then read.refuse("the Zstandard data is cut short") end
  self.taken = self.taken + count
  return self.text:sub(self.taken - count + 1, self.taken)
end

--- A number of `count` bytes, the lowest first.
---@param count integer
---@return integer
function Bytes:number(count)
  local text, value = self:take(count), 0
  for index = count, 1, -1 do value = value * 256 + byte(text, index) end
  return value
end

--- Up to 24 bits from a bit position on. Past the end there are zeros.
---@return integer
function read.bitsAt(text, position, count)
  local first = rshift(position, 3) + 1
  local a, b, c, d = byte(text, first, first + 3)
  local word = bor(a or 0, lshift(b or 0, 8), lshift(c or 0, 16), lshift(d or 0, 24))
  return band(rshift(word, band(position, 7)), lshift(1, count) - 1)
end
local bitsAt = read.bitsAt

--- The place of the highest bit that is set, from 0.
---@return integer
function read.highestBit(value)
  return select(2, math.frexp(value)) - 1
end

-- More zeros than one sequence can read, so that a stream needs checking only between symbols.
local MARGIN = ("\0"):rep(16)
local MARGIN_BITS = #MARGIN * 8

--- Bits that are read from the last to the first.
---@class kit.internal.zstd.Bits
---@field text string
---@field left integer Below 0 once too many have been read.
local Bits = {}
Bits.__index = Bits

---@param text string
---@return kit.internal.zstd.Bits
function read.backwards(text)
  local last = byte(text, -1) or 0
  read.expect(last > 0, "a bit stream")
  return setmetatable({ text = MARGIN .. text .. "\0\0\0", left = (#text - 1) * 8 + read.highestBit(last) }, Bits)
end

---@return integer
function Bits:peek(count)
  return bitsAt(self.text, MARGIN_BITS + self.left - count, count)
end

---@param count integer
---@return integer
function Bits:take(count)
  if count > 24 then return self:take(count - 16) * 65536 + self:take(16) end
  self.left = self.left - count
  return bitsAt(self.text, MARGIN_BITS + self.left, count)
end

return read
