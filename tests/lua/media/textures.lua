-- Compressed texture files, built on the spot.

local function little(...)
  return love.data.pack("string", "<" .. ("I4"):rep(select("#", ...)), ...)
end

local function big(...)
  return love.data.pack("string", ">" .. ("I4"):rep(select("#", ...)), ...)
end

local function filler(length)
  return ("0123456789abcdefghijk"):rep(math.ceil(length / 21)):sub(1, length)
end

local function dds(pixelFormat, levels, rest)
  return "DDS " .. little(124, 0x21007, 6, 8, 0, 0, levels) .. ("\0"):rep(44) .. little(32) .. pixelFormat
    .. little(0x1000, 0, 0, 0, 0) .. rest
end

local function namedDds(code, levels, rest)
  return dds(little(4) .. code .. ("\0"):rep(20), levels, rest)
end

local function numberedDds(number, levels)
  return namedDds("DX10", levels, little(number, 3, 0, 1, 0) .. filler(768))
end

local function ktx(words, code, sizes)
  local bytes = "\171KTX 11\187\r\n\26\n" .. words(0x04030201, 0, 1, 0, code, 0, 8, 6, 0, 0, 1, #sizes, 4) .. "meta"
  for _, size in ipairs(sizes) do bytes = bytes .. words(size) .. filler(size) end
  return bytes
end

local function pkm(code, size)
  return "PKM 20" .. love.data.pack("string", ">I2I2I2I2I2", code, 8, 8, 7, 5) .. filler(size)
end

local function astc(width, height)
  return "\19\171\161\92" .. string.char(width, height, 1, 13, 0, 0, 9, 0, 0, 1, 0, 0) .. filler(192)
end

local function pvr(code, channelType)
  return "PVR\3" .. little(0, code, 0, 0, channelType, 16, 32, 1, 1, 1, 3, 4) .. "meta" .. filler(1024)
end

local function oldPvr(code)
  return little(52, 16, 32, 2, code, 0, 0, 0, 0, 0, 0) .. "PVR!" .. little(1) .. filler(1024)
end

return {
  little = little, big = big, filler = filler, dds = dds, namedDds = namedDds, numberedDds = numberedDds,
  ktx = ktx, pkm = pkm, astc = astc, pvr = pvr, oldPvr = oldPvr,
}
