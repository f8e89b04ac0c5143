local t, art, g = ..., require("harness.art"), love.graphics

local function describe(font)
  t.record(font:getHeight(), font:getAscent(), font:getDescent(), font:getBaseline(), font:getLineHeight())
  t.record(font:getDPIScale(), font:getWidth("abc"), font:getFilter())
end

t.test("metrics", function()
  describe(g.getFont())
  describe(g.newFont())
  for _, size in ipairs({ 1, 7, 12.9, 31, 100 }) do describe(g.newFont(size)) end
  describe(g.newFont(15, "mono", 2))
  describe(g.newFont(love.font.newRasterizer(17)))
  -- LÖVE leaves an image font's ascent and descent uninitialised.
  t.record(art.barFont("abc", 1):getHeight(), art.barFont("abc", 1):getWidth("abc"))
  t.record(g.getFont():type(), g.getFont():typeOf("Object"), g.getFont():typeOf("Drawable"))
end)

t.test("the current font", function()
  local default = g.getFont()
  t.equal(g.getFont(), default)
  local font = g.setNewFont(18)
  t.equal(g.getFont(), font)
  describe(font)
  g.setFont(default)
  t.equal(g.getFont(), default)
  g.setDefaultFilter("nearest")
  describe(g.newFont(9))
  font:setFilter("nearest", "linear", 2)
  describe(font)
end)

t.test("widths", function()
  local font = g.newFont(20)
  for _, text in ipairs({ "", " ", "i", "AV", "To To", "a\tb", "a\r", "long line\nshort", "\n", "é€", "한", 1234 }) do
    t.record(text, font:getWidth(text))
  end
end)

t.test("kerning", function()
  for _, font in ipairs({ g.newFont(12), g.newFont(40), g.newFont(20, "normal", 2), art.barFont("AV") }) do
    t.record(font:getKerning("A", "V"), font:getKerning(84, 111), font:getKerning("i", "i"), font:getKerning("Y", "é"))
  end
end)

t.test("hasGlyphs", function()
  local font = g.getFont()
  t.record(font:hasGlyphs("abc"), font:hasGlyphs("a한"), font:hasGlyphs(""), font:hasGlyphs(65), font:hasGlyphs(0x4E00))
  t.record(font:hasGlyphs("a", 66, "é"), font:hasGlyphs("a", "한"), font:hasGlyphs("\t"), font:hasGlyphs("\n"))
end)

t.test("wrapping", function()
  local font = g.newFont(12)
  for _, text in ipairs({
    "", " ", "\n", "one", "one two three four five", "  leading and trailing   ", "a\n\nb\n", "a\r\nb",
    "tab\tbed\twords", "wide      gaps      here", "Unbreakablesequence ok", "well-known dash-es", "héllo wörld €uro",
    { art.RED, "two colo", art.BLUE, "urs in a word" },
  }) do
    for _, limit in ipairs({ -1, 0, 5, 30, 60.5, 1000 }) do t.record(limit, font:getWrap(text, limit)) end
  end
  local exact = font:getWidth("just fits")
  t.record(font:getWrap("just fits here", exact))
  t.record(font:getWrap("just fits here", exact - 1))
end)

t.test("misuse of fonts is refused", function()
  local font = g.getFont()
  t.fails("size", g.newFont, 0)
  t.fails("hinting", g.newFont, 12, "heavy")
  t.fails("missing.ttf", g.newFont, "missing.ttf", 12)
  t.fails("notes.ttf", g.newFont, love.filesystem.newFileData("not a font", "notes.ttf"))
  t.fails("Font expected", g.setFont)
  t.fails("UTF-8", font.getWidth, font, "\255")
  t.fails("UTF-8", font.getWrap, font, "\255", 10)
  t.fails("UTF-8", font.hasGlyphs, font, "\255")
  t.fails("filter mode", font.setFilter, font, "cubic")
end)
