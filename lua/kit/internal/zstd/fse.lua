-- The tables of finite state entropy coding (RFC 8878, 4.1).
local bit = require("bit")
local read = require("kit.internal.zstd.read")

local lshift, rshift = bit.lshift, bit.rshift

--- In each state, counted from 0, there is a symbol, and the next state is `bases` plus `widths` bits.
---@class kit.internal.zstd.States
---@field log integer There are 2 ^ log states.
---@field symbols table<integer, integer>
---@field widths table<integer, integer>
---@field bases table<integer, integer>

local fse = {}

---@param shares integer[] How many states each symbol has, from symbol 0 on. -1 is one, for a rare symbol.
---@param log integer
---@return kit.internal.zstd.States
function fse.build(shares, log)
  local size, symbols, widths, bases, turns = lshift(1, log), {}, {}, {}, {}
  for state = 0, size - 1 do symbols[state] = 0 end
  local common, place, stride = size, 0, rshift(size, 1) + rshift(size, 3) + 3
  for index, share in ipairs(shares) do
    turns[index - 1] = math.abs(share)
    if share < 0 then common, symbols[common - 1] = common - 1, index - 1 end
  end
  for index, share in ipairs(shares) do
    for _ = 1, share do
      symbols[place] = index - 1
      repeat place = (place + stride) % size until place < common
    end
  end
  for state = 0, size - 1 do
    local turn = turns[symbols[state]]
    turns[symbols[state]], widths[state] = turn + 1, log - read.highestBit(turn)
    bases[state] = lshift(turn, widths[state]) - size
  end
  return { log = log, symbols = symbols, widths = widths, bases = bases }
end

--- The table that gives one symbol for ever.
---@param symbol integer
---@return kit.internal.zstd.States
function fse.constant(symbol)
  return { log = 0, symbols = { [0] = symbol }, widths = { [0] = 0 }, bases = { [0] = 0 } }
end

--- Reads the description of a table.
---@param input kit.internal.zstd.Bytes
---@param mostLog integer
---@param lastSymbol integer
---@return kit.internal.zstd.States
function fse.read(input, mostLog, lastSymbol)
  local used = 0
  local function take(count)
    used = used + count
    return read.bitsAt(input.text, input.taken * 8 + used - count, count)
  end
  local log, shares = take(4) + 5, {}
  read.expect(log <= mostLog, "a table's size")
  local unshared = lshift(1, log)
  while unshared > 0 do
    -- The values go from 0 to unshared + 1, and the lowest of them are written with one bit less.
    local width = read.highestBit(unshared + 1)
    local short, value = lshift(2, width) - (unshared + 2), take(width)
    if value >= short and take(1) == 1 then value = value + lshift(1, width) - short end
    shares[#shares + 1], unshared = value - 1, unshared - math.abs(value - 1)
    local zeros = value == 1 and 3 or 0
    while zeros == 3 and #shares <= lastSymbol do
      zeros = take(2)
      for _ = 1, zeros do shares[#shares + 1] = 0 end
    end
    read.expect(#shares <= lastSymbol + 1, "a table's symbols")
  end
  input:take(math.ceil(used / 8))
  return fse.build(shares, log)
end

--- The state that follows `state`.
---@param states kit.internal.zstd.States
---@param state integer
---@param bits kit.internal.zstd.Bits
---@return integer
function fse.advance(states, state, bits)
  return states.bases[state] + bits:take(states.widths[state])
end

return fse
