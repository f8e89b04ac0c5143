local t = ...
local newCompressedData, isCompressed = love.image.newCompressedData, love.image.isCompressed
local textures = require("media.textures")
local little, big, filler = textures.little, textures.big, textures.filler
local dds, namedDds, numberedDds = textures.dds, textures.namedDds, textures.numberedDds
local ktx, pkm, astc, pvr, oldPvr = textures.ktx, textures.pkm, textures.astc, textures.pvr, textures.oldPvr

local function file(bytes)
  return love.filesystem.newFileData(bytes, "texture.bin")
end

local function record(bytes)
  local data = newCompressedData(file(bytes))
  local last = data:getMipmapCount()
  t.check(isCompressed(file(bytes)))
  t.record(data:getFormat(), last, data:getWidth(), data:getHeight(), data:getSize(), data:getDimensions(last))
  t.record(data:getString():sub(1, 4), data:getString():sub(-4))
end

t.test("reads DDS", function()
  for _, code in ipairs({ "DXT1", "DXT3", "DXT5", "ATI1", "ATI2", "BC4U", "BC4S", "BC5U", "BC5S" }) do
    record(namedDds(code, 4, filler(128)))
  end
  for number = 70, 84 do record(numberedDds(number, 2)) end
  for number = 94, 99 do record(numberedDds(number, 0)) end
end)

t.test("DDS with plain pixels is an ImageData", function()
  local files = {
    dds(little(0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000), 1, filler(192)),
    dds(little(0x41, 0, 32, 0xff, 0xff00, 0xff0000, 0xff000000), 1, filler(192)),
    dds(little(0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0), 1, filler(96)),
    dds(little(0x20000, 0, 8, 0xff, 0, 0, 0), 1, filler(48)),
  }
  for _, number in ipairs({ 2, 10, 11, 16, 24, 26, 28, 34, 35, 41, 49, 54, 56, 61, 85, 87 }) do
    files[#files + 1] = numberedDds(number, 1)
  end
  for _, bytes in ipairs(files) do
    local image = love.image.newImageData(file(bytes))
    t.record(isCompressed(file(bytes)), image:getFormat(), image:getSize(), image:getPixel(7, 5))
  end
end)

t.test("reads KTX in both byte orders", function()
  for _, code in ipairs({ 0x83f0, 0x8c4c, 0x8d64, 0x8dbb, 0x8dbc, 0x9270, 0x9271, 0x9274, 0x9275, 0x9276, 0x9277 }) do
    record(ktx(little, code, { 32, 8 }))
  end
  for _, code in ipairs({ 0x83f2, 0x83f3, 0x8dbd, 0x8dbe, 0x8e8c, 0x8e8e, 0x8e8f, 0x9272, 0x9273, 0x9279, 0x93b0 }) do
    record(ktx(big, code, { 64, 16, 16 }))
  end
  for code = 0x8c00, 0x8c03 do record(ktx(little, code, { 32, 32 })) end
  for code = 0x93d6, 0x93d7 do record(ktx(little, code, { 16 })) end
end)

t.test("reads PKM", function()
  for index, size in ipairs({ 32, 32, 64, 64, 32, 32, 64, 32, 64 }) do record(pkm(index - 1, size)) end
end)

t.test("reads ASTC", function()
  for _, block in ipairs({ { 4, 4 }, { 5, 4 }, { 6, 6 }, { 8, 5 }, { 10, 8 }, { 12, 12 } }) do
    record(astc(unpack(block)))
  end
end)

t.test("reads PVR", function()
  for _, code in ipairs({ 0, 1, 2, 3, 6, 7, 9, 11, 12, 13, 14, 15, 22, 23, 24, 25, 26 }) do record(pvr(code, 0)) end
  for code = 27, 40 do record(pvr(code, 0)) end
  for _, code in ipairs({ 12, 13, 14, 25, 26 }) do record(pvr(code, 1)) end
  for _, code in ipairs({ 0x18, 0x19, 0x20, 0x22, 0x24, 0x36 }) do record(oldPvr(code)) end
end)

t.test("clones, and knows its levels", function()
  local data = newCompressedData(file(namedDds("DXT1", 2, filler(40)))):clone()
  t.record(data, data:typeOf("Data"), data:getString(), data:getWidth(2), data:getHeight(2))
  t.recordError(data.getWidth, data, 3)
  t.recordError(data.getDimensions, data, 0)
end)

t.test("an ordinary image is not compressed", function()
  t.record(isCompressed("media/image/rgba.png"))
  t.fails("Could not parse compressed data", newCompressedData, "media/image/rgba.png")
end)
