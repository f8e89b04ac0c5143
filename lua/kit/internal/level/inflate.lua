-- Unpacks gzip or zlib data. LÖVE has no limit, and a byte may stand for a thousand, so much data is measured first.
local bit = require("bit")

local band, lshift, rshift = bit.band, bit.lshift, bit.rshift

local LENGTH_ORDER = { 16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15 }
local END_OF_BLOCK = 256
-- More than any packer makes; each costs a new table of codes.
local BYTES_PER_BLOCK = 64
-- So few packed bytes cannot unpack to more than about 128 MB.
local HARMLESS = 2 ^ 17

--- Past the end it gives zeros; whoever loops looks at `at`.
---@return integer
local function take(stream, count)
  local at = stream.at
  local first = rshift(at, 3) + 1
  local a, b, c = stream.bytes:byte(first, first + 2) ---@type integer?, integer?, integer?
  stream.at = at + count
  return band(rshift((a or 0) + (b or 0) * 0x100 + (c or 0) * 0x10000, band(at, 7)), lshift(1, count) - 1)
end

--- For each length of code, the symbols that have it.
local function makeCode(lengths, first, count)
  local code = {}
  for length = 0, 15 do code[length] = {} end
  for symbol = 0, count - 1 do table.insert(code[lengths[first + symbol] or 0], symbol) end
  return code
end

---@return integer?
local function decode(stream, code)
  local start, bits, place = stream.at, take(stream, 15), 0
  for length = 1, 15 do
    local symbols = code[length]
    place, bits = place * 2 + band(bits, 1), rshift(bits, 1)
    if place < #symbols then
      stream.at = start + length
      return symbols[place + 1]
    end
    place = place - #symbols
  end
  return nil
end

local function fixedCodes()
  local lengths = {}
  for symbol = 0, 319 do
    lengths[symbol + 1] = symbol < 144 and 8 or symbol < 256 and 9 or symbol < 280 and 7 or symbol < 288 and 8 or 5
  end
  return makeCode(lengths, 1, 288), makeCode(lengths, 289, 32)
end

local function readCodes(stream)
  local literals, distances, given, lengths = take(stream, 5) + 257, take(stream, 5) + 1, {}, {}
  for index = 1, take(stream, 4) + 4 do given[LENGTH_ORDER[index]] = take(stream, 3) end
  local code = makeCode(given, 0, 19)
  while #lengths < literals + distances do
    local length, times = decode(stream, code), 1
    if not length then return nil end
    if length == 16 then
      length, times = lengths[#lengths] or 0, 3 + take(stream, 2)
    elseif length > 16 then
      length, times = 0, length == 17 and 3 + take(stream, 3) or 11 + take(stream, 7)
    end
    for _ = 1, times do lengths[#lengths + 1] = length end
  end
  return makeCode(lengths, 1, literals), makeCode(lengths, literals + 1, distances)
end

local function measureCoded(stream, literals, distances)
  local size, ending = 0, 8 * #stream.bytes
  while literals and stream.at < ending do
    local symbol = decode(stream, literals)
    if symbol == END_OF_BLOCK then return size end
    if not symbol then return nil end
    if symbol < END_OF_BLOCK then
      size = size + 1
    else
      local rank = symbol - END_OF_BLOCK - 1
      local extra = (rank < 8 or rank == 28) and 0 or rshift(rank, 2) - 1
      size = size + 3 + (rank == 28 and 255 or rank < 8 and rank or lshift(4 + rank % 4, extra) + take(stream, extra))
      local distance = decode(stream, distances)
      if not distance then return nil end
      take(stream, math.max(0, rshift(distance, 1) - 1))
    end
  end
  return nil
end

local function measureBlock(stream)
  local kind = take(stream, 2)
  if kind == 1 then return measureCoded(stream, fixedCodes()) end
  if kind == 2 then return measureCoded(stream, readCodes(stream)) end
  take(stream, -stream.at % 8)
  local size = take(stream, 16)
  stream.at = stream.at + 16 + 8 * size
  return kind == 0 and size or nil
end

local function headerSize(bytes)
  if bytes:sub(1, 2) ~= "\31\139" then return 2 end
  local flags, size = bytes:byte(4) or 0, 10
  if band(flags, 4) ~= 0 then size = size + 2 + take({ bytes = bytes, at = 8 * size }, 16) end
  for _, flag in ipairs({ 8, 16 }) do
    if band(flags, flag) ~= 0 then size = bytes:find("\0", size + 1, true) or #bytes end
  end
  return size + band(flags, 2)
end

--- How many bytes it unpacks to, or nil if it is damaged.
local function measure(bytes)
  local stream, size = { bytes = bytes, at = 8 * headerSize(bytes) }, 0
  for _ = 0, #bytes / BYTES_PER_BLOCK do
    local isLast = take(stream, 1) == 1
    local more = stream.at < 8 * #bytes and measureBlock(stream)
    if not more then return nil end
    size = size + more
    if isLast then return size end
  end
  return nil
end

---@param format "gzip"|"zlib"
---@param bytes string
---@param size number How many bytes it should unpack to.
---@return string? unpacked, string? problem
return function(format, bytes, size)
  if #bytes > HARMLESS and measure(bytes) ~= size then return nil, "it is damaged, or has the wrong size" end
  local ok, result = pcall(love.data.decompress, "string", format, bytes)
  if ok then return result --[[@as string]] end
  return nil, "it is damaged"
end
