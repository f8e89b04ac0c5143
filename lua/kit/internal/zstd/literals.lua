-- The first section of a compressed block: the bytes that are not copies of earlier ones (RFC 8878, 3.1.1.3.1 and 4.2).
local bit = require("bit")
local fse = require("kit.internal.zstd.fse")
local read = require("kit.internal.zstd.read")

local band, lshift, rshift, floor, expect = bit.band, bit.lshift, bit.rshift, math.floor, read.expect

local RAW, REPEATED, NEW_TREE = 0, 1, 2
local LONGEST_CODE, MOST_WEIGHTS = 11, 255

local function readPackedWeights(input, count)
  local weights, pair = {}, 0
  for index = 1, count do
    if index % 2 == 1 then pair = input:number(1) end
    weights[index] = index % 2 == 1 and rshift(pair, 4) or band(pair, 15)
  end
  return weights
end

--- Two states take turns until the bits run out.
local function readCodedWeights(input)
  local states = fse.read(input, 6, LONGEST_CODE)
  local bits, weights = read.backwards(input:take(input:left())), {}
  local state = bits:take(states.log)
  local other = bits:take(states.log)
  expect(bits.left >= 0, "a Huffman tree")
  while bits.left >= 0 do
    weights[#weights + 1] = states.symbols[state]
    expect(#weights < MOST_WEIGHTS, "a Huffman tree")
    state, other = other, fse.advance(states, state, bits)
  end
  weights[#weights + 1] = states.symbols[state]
  return weights
end

--- For each value of the next `depth` bits, the byte that they begin with and the length of its code.
local function readTree(input)
  local header, total = input:number(1), 0
  local weights = header >= 128 and readPackedWeights(input, header - 127)
    or readCodedWeights(read.bytes(input:take(header)))
  for _, weight in ipairs(weights) do total = total + rshift(lshift(1, weight), 1) end
  local depth = read.highestBit(total) + 1
  expect(total > 0 and depth <= LONGEST_CODE, "a Huffman tree")
  -- The last weight is left out: it is what fills the tree.
  local missing = lshift(1, depth) - total
  expect(band(missing, missing - 1) == 0, "a Huffman tree")
  weights[#weights + 1] = read.highestBit(missing) + 1
  local bytes, lengths, code = {}, {}, 0
  for wanted = 1, depth do
    for index, weight in ipairs(weights) do
      for _ = 1, weight == wanted and lshift(1, weight - 1) or 0 do
        bytes[code], lengths[code], code = index - 1, depth + 1 - weight, code + 1
      end
    end
  end
  return { depth = depth, bytes = bytes, lengths = lengths }
end

---@param tree { depth: integer, bytes: table<integer, integer>, lengths: table<integer, integer> }
local function decodeStream(tree, text, literals, first, last)
  local bits, depth, bytes, lengths = read.backwards(text), tree.depth, tree.bytes, tree.lengths
  for index = first, last do
    local code = bits:peek(depth)
    literals[index], bits.left = bytes[code], bits.left - lengths[code]
    if bits.left < 0 then break end
  end
  expect(bits.left == 0, "the literals")
end

local function readPlain(input, header, kind, format)
  local count = format % 2 == 0 and rshift(header, 3) or rshift(header, 4) + input:number((format + 1) / 2) * 16
  local text, literals = input:take(kind == RAW and count or 1), {}
  for index = 1, count do literals[index] = text:byte(kind == RAW and index or 1) end
  return literals
end

---@param input kit.internal.zstd.Bytes
---@param frame table Its `tree` lasts from block to block.
---@return integer[]
return function(input, frame)
  local header = input:number(1)
  local kind, format = band(header, 3), band(rshift(header, 2), 3)
  if kind == RAW or kind == REPEATED then return readPlain(input, header, kind, format) end
  local extra = math.max(format, 1) + 1
  local sizes, span = rshift(header, 4) + input:number(extra) * 16, lshift(1, extra * 4 + 2)
  local count, body, literals = sizes % span, read.bytes(input:take(floor(sizes / span))), {}
  if kind == NEW_TREE then frame.tree = readTree(body) end
  expect(frame.tree, "literals with no tree")
  local lengths, done, quarter = {}, 0, math.ceil(count / 4)
  for stream = 1, format == 0 and 0 or 3 do lengths[stream] = body:number(2) end
  for _, length in ipairs(lengths) do
    decodeStream(frame.tree, body:take(length), literals, done + 1, done + quarter)
    done = done + quarter
  end
  expect(done <= count, "the literals")
  decodeStream(frame.tree, body:take(body:left()), literals, done + 1, count)
  return literals
end
