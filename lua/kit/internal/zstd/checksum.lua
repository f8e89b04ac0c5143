-- The low half of a string's XXH64 hash, with the seed 0. A 64-bit number is two values: its high and its low 32 bits.
local bit = require("bit")

local band, bor, bxor, lshift, rshift = bit.band, bit.bor, bit.bxor, bit.lshift, bit.rshift
local tobit = bit.tobit --[[@as fun(value: number): integer]]
local byte, floor = string.byte, math.floor

local WORD = 2 ^ 32
local P1, P2, P3 = { 0x9E3779B1, 0x85EBCA87 }, { 0xC2B2AE3D, 0x27D4EB4F }, { 0x165667B1, 0x9E3779F9 }
local P4, P5 = { 0x85EBCA77, 0xC2B2AE63 }, { 0x27D4EB2F, 0x165667C5 }

local function add(high, low, otherHigh, otherLow)
  local sum = low % WORD + otherLow % WORD
  return tobit(high + otherHigh + floor(sum / WORD)), tobit(sum)
end

--- In pieces of 16 by 32 bits, whose products a Lua number holds exactly.
local function multiply(prime, high, low)
  local top, bottom = prime[1], prime[2]
  local first = band(low, 0xFFFF) * bottom
  local second = floor(first / 65536) + rshift(low, 16) * bottom
  local crossed = band(low, 0xFFFF) * top + band(high, 0xFFFF) * bottom
    + lshift(tobit(rshift(low, 16) * top + rshift(high, 16) * bottom), 16)
  return tobit(floor(second / 65536) + crossed), bor(lshift(tobit(second), 16), band(tobit(first), 0xFFFF))
end

local function rotate(count, high, low)
  return bor(lshift(high, count), rshift(low, 32 - count)), bor(lshift(low, count), rshift(high, 32 - count))
end

local function wordAt(text, skipped)
  local a, b, c, d = byte(text, skipped + 1, skipped + 4)
  return bor(a, lshift(b, 8), lshift(c, 16), lshift(d, 24))
end

local function round(high, low, inputHigh, inputLow)
  return multiply(P1, rotate(31, add(high, low, multiply(P2, inputHigh, inputLow))))
end

local function xor(high, low, otherHigh, otherLow)
  return bxor(high, otherHigh), bxor(low, otherLow)
end

--- Four lanes take 8 bytes each in turn, and are then merged.
local function hashStripes(text, length)
  local lanes = { { add(P1[1], P1[2], P2[1], P2[2]) }, P2, { 0, 0 }, { multiply(P1, -1, -1) } }
  local high, low = 0, 0
  for index, turn in ipairs({ 1, 7, 12, 18 }) do
    local laneHigh, laneLow = lanes[index][1], lanes[index][2]
    for skipped = (index - 1) * 8, length - 1, 32 do
      laneHigh, laneLow = round(laneHigh, laneLow, wordAt(text, skipped + 4), wordAt(text, skipped))
    end
    lanes[index] = { laneHigh, laneLow }
    high, low = add(high, low, rotate(turn, laneHigh, laneLow))
  end
  for _, lane in ipairs(lanes) do
    high, low = add(P4[1], P4[2], multiply(P1, xor(high, low, round(0, 0, lane[1], lane[2]))))
  end
  return high, low
end

---@param text string
---@return integer
return function(text)
  local done, high, low = #text - #text % 32, P5[1], P5[2]
  if done > 0 then high, low = hashStripes(text, done) end
  high, low = add(high, low, 0, #text)
  while done + 8 <= #text do
    high, low = xor(high, low, round(0, 0, wordAt(text, done + 4), wordAt(text, done)))
    high, low = add(P4[1], P4[2], multiply(P1, rotate(27, high, low)))
    done = done + 8
  end
  if done + 4 <= #text then
    high, low = add(P3[1], P3[2], multiply(P2, rotate(23, xor(high, low, multiply(P1, 0, wordAt(text, done))))))
    done = done + 4
  end
  for index = done + 1, #text do
    high, low = multiply(P1, rotate(11, xor(high, low, multiply(P5, 0, byte(text, index)))))
  end
  high, low = multiply(P2, high, bxor(low, rshift(high, 1)))
  high, low = multiply(P3, xor(high, low, rshift(high, 29), bor(lshift(high, 3), rshift(low, 29))))
  return bxor(high, low) % WORD
end
