-- Image files that bend their format's rules.
local t = ...
local damage = require("harness.damage")
local crc32, patched = damage.crc32, damage.patched

local function pack(...) return love.data.pack("string", ...) end
local function sample(name) return (love.filesystem.read("media/image/" .. name)) end

local function record(file)
  local image = love.image.newImageData(love.filesystem.newFileData(file, "loose"))
  t.record(image:getWidth(), image:getHeight(), love.data.encode("string", "hex", image:getString()))
end

local BYTES = "\1\130\67\196\37\166\103\232\9\138\75\204\45\174\111\240"

--- A TGA file of 2 by 2 pixels.
local function targa(kind, bits, descriptor, body, colors, colorBits)
  local map = pack("<BBI2I2B", colors and 1 or 0, kind, 0, colors or 0, colorBits or 0)
  return "\0" .. map .. pack("<I2I2I2I2BB", 0, 0, 2, 2, bits, descriptor) .. body
end

t.test("a TGA pixel's size tells its channels", function()
  for _, bits in ipairs({ 8, 15, 16, 24, 32 }) do
    for _, descriptor in ipairs({ 1, 0x38 }) do record(targa(2, bits, descriptor, BYTES)) end
  end
  record(targa(3, 16, 0, BYTES))
end)

t.test("a TGA file may index past its palette, and its runs may be cut off", function()
  record(targa(1, 8, 8, BYTES:sub(1, 4) .. "\0\1\2\200", 2, 16))
  record(targa(10, 24, 0, "\130abc\0d"))
end)

t.test("a BMP file may be cut off, or miscount its palette", function()
  record(sample("rgb.bmp"):sub(1, -9))
  record(sample("rgba.bmp"):sub(1, -9))
  for _, count in ipairs({ 1, 9999 }) do record(patched(sample("palette.bmp"), 46, pack("<I4", count))) end
end)

local function chunk(kind, data) return pack(">I4", #data) .. kind .. data .. pack(">I4", crc32(kind .. data)) end

t.test("a PNG file's chunks may come in any order", function()
  local start = "\137PNG\r\n\26\n" .. chunk("IHDR", pack(">I4I4BBBBB", 2, 1, 8, 3, 0, 0, 0))
  local pixels, palette = love.data.compress("string", "zlib", "\0\0\1"), chunk("PLTE", BYTES:sub(1, 6))
  for _, chunks in ipairs({
    palette .. chunk("IDAT", pixels:sub(1, 4)) .. chunk("tEXt", "a\0b") .. chunk("IDAT", pixels:sub(5)),
    chunk("IDAT", pixels) .. palette .. chunk("tRNS", "\128"),
    palette .. chunk("PLTE", BYTES) .. chunk("fcTL", "") .. chunk("IDAT", pixels),
  }) do
    record(start .. chunks .. chunk("IEND", ""))
  end
end)
