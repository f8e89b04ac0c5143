-- The second section of a compressed block: runs of literals, each followed by a copy of earlier bytes
-- (RFC 8878, 3.1.1.3.2 to 3.1.1.5).
local bit = require("bit")
local fse = require("kit.internal.zstd.fse")
local read = require("kit.internal.zstd.read")

local band, rshift, advance, expect = bit.band, bit.rshift, fse.advance, read.expect

local PREDEFINED, CONSTANT, DESCRIBED = 0, 1, 2

--- A symbol stands for a base plus some more bits. The first `exact` have no more bits, and the others `widths`.
local function newCode(lowest, exact, widths, mostLog, predefined)
  local code = { bases = {}, widths = {}, last = exact + #widths - 1, mostLog = mostLog, predefined = predefined }
  for symbol = 0, code.last do
    local width = widths[symbol - exact + 1] or 0
    code.bases[symbol], code.widths[symbol], lowest = lowest, width, lowest + 2 ^ width
  end
  return code
end

local RUNS = newCode(0, 16, { 1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }, 9, fse.build({
  4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1, 1, 1, -1, -1, -1, -1,
}, 6))
local OFFSETS = newCode(1, 1, {
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
}, 8, fse.build({
  1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1,
}, 5))
local COPIES = newCode(3, 32, { 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }, 9, fse.build({
  1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
  1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1,
}, 6))

local function readCount(input)
  local first = input:number(1)
  if first < 128 then return first end
  return first < 255 and (first - 128) * 256 + input:number(1) or input:number(2) + 0x7F00
end

--- The fourth mode keeps the table that the frame used last.
local function readStates(input, frame, code, mode)
  if mode == PREDEFINED then
    frame[code] = code.predefined
  elseif mode == CONSTANT then
    local symbol = input:number(1)
    expect(symbol <= code.last, "a table's symbols")
    frame[code] = fse.constant(symbol)
  elseif mode == DESCRIBED then
    frame[code] = fse.read(input, code.mostLog, code.last)
  end
  expect(frame[code], "sequences with no table")
  return frame[code]
end

local function takeValue(bits, code, symbol)
  return code.bases[symbol] + bits:take(code.widths[symbol])
end

--- The values 1 to 3 pick among the three latest offsets, which this keeps in order.
local function toOffset(latest, value, run)
  local place, offset = 4, value - 3
  if value <= 3 then
    place = run == 0 and value + 1 or value
    offset = latest[place] or latest[1] - 1
  end
  if place > 2 then latest[3] = latest[2] end
  if place > 1 then latest[2], latest[1] = latest[1], offset end
  return offset
end

local function execute(input, frame, literals, output, count)
  local modes = input:number(1)
  expect(band(modes, 3) == 0, "the sequences")
  local runs = readStates(input, frame, RUNS, rshift(modes, 6))
  local offsets = readStates(input, frame, OFFSETS, band(rshift(modes, 4), 3))
  local copies = readStates(input, frame, COPIES, band(rshift(modes, 2), 3))
  local bits, used, available = read.backwards(input:take(input:left())), 0, #literals
  local runState = bits:take(runs.log)
  local offsetState = bits:take(offsets.log)
  local copyState = bits:take(copies.log)
  for sequence = 1, count do
    local value = takeValue(bits, OFFSETS, offsets.symbols[offsetState])
    local length = takeValue(bits, COPIES, copies.symbols[copyState])
    local run = takeValue(bits, RUNS, runs.symbols[runState])
    if sequence < count then
      runState = advance(runs, runState, bits)
      copyState = advance(copies, copyState, bits)
      offsetState = advance(offsets, offsetState, bits)
    end
    expect(bits.left >= 0 and used + run <= available, "the sequences")
    output:append(literals, used, run)
    output:copy(toOffset(frame.offsets, value, run), length)
    used = used + run
  end
  expect(bits.left == 0, "the sequences")
  return used
end

---@param input kit.internal.zstd.Bytes
---@param frame table Its `offsets` and its tables last from block to block.
---@param literals integer[]
---@param output kit.internal.zstd.Output
return function(input, frame, literals, output)
  local count = readCount(input)
  local used = count > 0 and execute(input, frame, literals, output, count) or 0
  expect(input:left() == 0, "the sequences")
  output:append(literals, used, #literals - used)
end
