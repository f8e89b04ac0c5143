-- Unpacks Zstandard (RFC 8878), which Tiled can save layers with and LÖVE 11 cannot read.
local bit = require("bit")
local Output = require("kit.internal.zstd.Output")
local checksum = require("kit.internal.zstd.checksum")
local read = require("kit.internal.zstd.read")
local readLiterals = require("kit.internal.zstd.literals")
local readSequences = require("kit.internal.zstd.sequences")

local band, lshift, rshift, expect = bit.band, bit.lshift, bit.rshift, read.expect

local MAGIC, SKIPPABLE = 0xFD2FB528, 0x184D2A50
local RAW, REPEATED, COMPRESSED = 0, 1, 2
local SINGLE_SEGMENT, RESERVED, HAS_CHECKSUM = 32, 8, 4

--- Returns the size that the frame gives for its content, if it does, and whether it ends in a checksum.
local function readHeader(input)
  local flags = input:number(1)
  local isSingle, sizeBytes = band(flags, SINGLE_SEGMENT) ~= 0, lshift(1, rshift(flags, 6))
  expect(band(flags, RESERVED) == 0, "a frame's header")
  -- The size of the window does not matter, because all of the output is kept.
  if not isSingle then input:take(1) end
  if input:number(rshift(lshift(1, band(flags, 3)), 1)) ~= 0 then
    read.refuse("the Zstandard data needs a dictionary, which is not supported")
  end
  local size = (isSingle or sizeBytes > 1) and input:number(sizeBytes) + (sizeBytes == 2 and 256 or 0) or nil
  return size, band(flags, HAS_CHECKSUM) ~= 0
end

local function readBlock(input, kind, size, frame, output)
  if kind == RAW then
    output:write(input:take(size))
  elseif kind == REPEATED then
    output:write(input:take(1):rep(size))
  else
    expect(kind == COMPRESSED, "a block's type")
    local block = read.bytes(input:take(size))
    readSequences(block, frame, readLiterals(block, frame), output)
  end
  output:endBlock()
end

local function readFrame(input, room)
  local size, hasChecksum = readHeader(input)
  local frame, output = { offsets = { 1, 4, 8 } }, Output(room)
  repeat
    local header = input:number(3)
    readBlock(input, band(rshift(header, 1), 3), rshift(header, 3), frame, output)
  until band(header, 1) == 1
  local text = output:text()
  expect(#text == (size or #text), "a frame's size")
  expect(not hasChecksum or input:number(4) == checksum(text), "the checksum")
  return text
end

local function readFrames(input, room)
  local texts = {}
  repeat
    local magic = input:number(4)
    if magic == MAGIC then
      texts[#texts + 1] = readFrame(input, room)
      room = room - #texts[#texts]
    elseif magic - magic % 16 == SKIPPABLE then
      input:take(input:number(4))
    else
      read.refuse("the data is not Zstandard")
    end
  until input:left() == 0
  return table.concat(texts)
end

---@param bytes string
---@param mostBytes number Data that unpacks to more is refused.
---@return string? unpacked, string? problem
return function(bytes, mostBytes)
  local ok, result = pcall(readFrames, read.bytes(bytes), mostBytes)
  if ok then return result end
  if type(result) ~= "table" then error(result, 0) end
  return nil, result.problem
end
