local t = ...
local font, newFileData = love.font, love.filesystem.newFileData
local BMFONT, PAGE = "media/font/small.fnt", "media/font/page one.png"

local function vera()
  local file = assert(io.open(love.filesystem.getSource() .. "/../../assets/Vera.ttf", "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function digest(bytes)
  return love.data.encode("string", "hex", love.data.hash("sha1", bytes)):sub(1, 12)
end

local function recordMetrics(rasterizer)
  t.record(rasterizer:getHeight(), rasterizer:getLineHeight(), rasterizer:getGlyphCount())
end

local function recordTrueTypeMetrics(rasterizer)
  recordMetrics(rasterizer)
  t.record(rasterizer:getAscent(), rasterizer:getDescent(), rasterizer:getAdvance())
end

local function recordGlyph(glyph)
  local size, bearing, box = { glyph:getDimensions() }, { glyph:getBearing() }, { glyph:getBoundingBox() }
  t.record(glyph:getGlyphString(), glyph:getFormat(), glyph:getAdvance(), size, bearing, box, digest(glyph:getString()))
end

local function recordGlyphs(rasterizer, characters)
  for _, code in require("utf8").codes(characters) do recordGlyph(rasterizer:getGlyphData(code)) end
end

t.test("the default font", function()
  t.record(font.newRasterizer())
  recordTrueTypeMetrics(font.newRasterizer())
  recordTrueTypeMetrics(font.newRasterizer(31.9))
  recordTrueTypeMetrics(font.newTrueTypeRasterizer(10, "normal", 1.55))
end)

for _, hinting in ipairs({ "normal", "light", "mono", "none" }) do
  t.test("glyphs with " .. hinting .. " hinting", function()
    for _, size in ipairs({ 9, 12, 16 }) do recordGlyphs(font.newTrueTypeRasterizer(size, hinting), "Ag é@한") end
  end)
end

t.test("a font from a file", function()
  local file = newFileData(vera(), "Vera.TTF")
  recordTrueTypeMetrics(font.newRasterizer(file))
  recordTrueTypeMetrics(font.newRasterizer(file, 20, "light", 2))
  recordGlyphs(font.newTrueTypeRasterizer(love.data.newByteData(vera()), 15, "mono"), "W")
end)

t.test("a font made of bitmaps", function()
  local rasterizer = font.newRasterizer("media/font/bitmap.bdf", 8)
  recordTrueTypeMetrics(rasterizer)
  recordGlyphs(rasterizer, "A")
  t.fails("size", font.newRasterizer, "media/font/bitmap.bdf", 20)
end)

t.test("a font made of colour pictures", function()
  local glyph = font.newRasterizer("media/font/pictures.ttf", 8):getGlyphData("A")
  t.record(glyph:getAdvance(), glyph:getWidth(), glyph:getHeight(), glyph:getBearing())
  t.record(glyph:getString():byte(1, -1))
end)

t.test("GlyphData", function()
  local rasterizer = font.newRasterizer(14)
  local glyph = font.newGlyphData(rasterizer, "éa"):clone()
  t.record(glyph, glyph:typeOf("Data"), glyph:getGlyph(), glyph:getWidth(), glyph:getHeight(), glyph:getSize())
  recordGlyph(glyph)
  recordGlyph(font.newGlyphData(rasterizer, 106))
  t.fails("UTF-8 decoding error", rasterizer.getGlyphData, rasterizer, "\255")
  t.failsInOurWords("a character or a Unicode code point expected", rasterizer.getGlyphData, rasterizer, "")
end)

t.test("hasGlyphs needs every one", function()
  local rasterizer = font.newRasterizer()
  for _, arguments in ipairs({ { "abc" }, { "a한" }, { "" }, { 65, "b" }, { "b", 0xd55c }, { 0xd800 }, { -1 } }) do
    t.record(rasterizer:hasGlyphs(unpack(arguments)))
  end
  t.fails("number expected", rasterizer.hasGlyphs, rasterizer)
end)

t.test("an image font", function()
  local strip = love.image.newImageData(12, 3)
  strip:mapPixel(function(x, y)
    if ("#..##...#.#."):sub(x + 1, x + 1) == "#" or x == 6 and y == 1 then return 1, 0, 1, 1 end
    return x / 12, y / 3, 0, 1
  end)
  local rasterizer = font.newImageRasterizer(strip, "a한cde", 2)
  recordMetrics(rasterizer)
  recordGlyphs(rasterizer, "a한cdez")
  t.record(rasterizer:hasGlyphs("d"), rasterizer:hasGlyphs("e"))
  recordGlyphs(font.newImageRasterizer(strip:encode("png"), "xy"), "xyz")
  t.failsInOurWords("must be rgba8, but is r8", font.newImageRasterizer, love.image.newImageData(2, 2, "r8"), "a")
end)

t.test("a BMFont finds its pages beside it", function()
  local rasterizer = font.newRasterizer(BMFONT)
  recordMetrics(rasterizer)
  t.record(rasterizer:getAscent(), rasterizer:hasGlyphs("A 한"), rasterizer:hasGlyphs("B"))
  recordGlyphs(rasterizer, "A 한B")
end)

t.test("a BMFont can be given its pages", function()
  local blank = love.image.newImageData(16, 8)
  recordGlyphs(font.newBMFontRasterizer(newFileData(BMFONT), blank), "A")
  recordGlyphs(font.newBMFontRasterizer(newFileData(BMFONT), { blank }, 2), "A")
  recordGlyphs(font.newRasterizer(BMFONT, PAGE), "A")
end)

t.test("a BMFont with no line height is as high as its highest glyph", function()
  local text = love.filesystem.read(BMFONT):gsub("lineHeight=9", "")
  recordMetrics(font.newRasterizer(newFileData(text, BMFONT)))
end)

t.test("bad arguments are refused", function()
  t.fails("Invalid TrueType font size: 0", font.newRasterizer, 0)
  t.recordError(font.newRasterizer, 12, "sharp")
  t.fails("Invalid font file: notes.ttf", font.newRasterizer, newFileData("plain text", "notes.ttf"))
end)

t.ours("sizes and scales have limits", function()
  t.fails("expected 1 to 4096", font.newRasterizer, 1e9)
  t.fails("font size", font.newRasterizer, 12, "normal", 0 / 0)
  t.fails("DPI scale", font.newRasterizer, -12, "normal", -1)
  t.fails("DPI scale", font.newImageRasterizer, PAGE, "a", 0, 0)
end)

t.ours("a BMFont may have a byte order mark and CRLF", function()
  local text = "\239\187\191" .. love.filesystem.read(BMFONT):gsub("\n", "\r\n")
  local glyph = font.newRasterizer(newFileData(text, BMFONT)):getGlyphData("한")
  t.equal(glyph:getString(), font.newRasterizer(BMFONT):getGlyphData("한"):getString())
end)

t.ours("a BMFont's errors name the line", function()
  for _, case in ipairs({
    { "width=4", "width=40", "small.fnt': line 6: character 65: 40x5 at (1, 2) is outside its 16x8 page" },
    { "height=5", "height=50", "line 6" },
    { "page=0 letter", "page=3 letter", "line 6: character 65: there is no page 3" },
    { "page one", "absent", "line 3" },
    { "unicode=1", "unicode=0", "line 7: character 54620 is not ASCII" },
    { "char id", "glyph id", "no characters" },
  }) do
    local text = love.filesystem.read(BMFONT):gsub(case[1], case[2])
    t.fails(case[3], font.newRasterizer, newFileData(text, BMFONT))
  end
end)

t.test("a WOFF2 font", function()
  local rasterizer = font.newRasterizer("media/font/triangle.woff2", 16, "none")
  recordTrueTypeMetrics(rasterizer)
  recordGlyph(rasterizer:getGlyphData("A"))
  local cut = newFileData(love.filesystem.read("media/font/triangle.woff2", 99), "cut.woff2")
  t.fails("cut.woff2", font.newRasterizer, cut)
end)

t.test("a BMFont's numbers end at their last digit", function()
  local text = "info unicode=1\ncommon lineHeight=9px\nchar id=65 width=2 height=2.5 xadvance=6,5\nchar id=66 width=-1"
  local rasterizer = font.newRasterizer(newFileData(text, "loose.fnt"), love.image.newImageData(PAGE))
  t.record(rasterizer:getHeight())
  recordGlyph(rasterizer:getGlyphData("A"))
end)
