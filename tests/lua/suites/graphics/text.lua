local t, art, g = ..., require("harness.art"), love.graphics

local PROSE = "The quick brown fox jumps over  a lazy dog.\nAll done"
local COLORED = { art.RED, "Red and ", { 0, 1, 0, 0.6 }, "green\nand ", art.BLUE, "blue words wrap" }

t.scene("print", function()
  g.print("Hamburg {1,2}")
  g.print(3.25, 2, 16)
  g.print("two\nlines", 40, 16)
  g.print("a\tb\r\nc", 84, 16)
  g.print("AVATAR To. é€ß한", 2, 46)
  g.setColor(1, 1, 0, 0.6)
  g.print("between", 2.5, 60.5)
  g.print("", 2, 80)
  g.print("own font", g.newFont(16), 56, 74)
end)

t.scene("print under transforms", function()
  g.print("turn", 20, 4, 0.6)
  g.print("big", 56, 0, 0, 2.5, 2)
  g.print("mid", 24, 60, -0.4, 1.5, 1.5, 12, 7, 0.3, 0)
  g.print("moved", love.math.newTransform(126, 40, 0, -1, 1))
  g.getFont():setFilter("nearest")
  g.print("px", g.getFont(), love.math.newTransform(64, 50, 0, 3))
  g.getFont():setFilter("linear")
end)

for _, align in ipairs({ "left", "center", "right", "justify" }) do
  t.scene("printf " .. align, function()
    art.box({ 0.2, 0.2, 0.3 }, 4, 0, 119, 96)
    g.printf(PROSE, 4, 0, 119, align)
    g.printf("Unbreakablesequenceoflettersgoeson ", 4, 62, 119, align)
  end)
end

t.scene("the other forms of printf", function()
  g.printf("small and turned text", g.newFont(9), 10, 2, 50, "center", 0.2, 1.2, 1.2, 2, 2)
  g.printf("by a Transform", love.math.newTransform(64, 4), 62, "right")
  g.printf("abc", 4, 50, 0)
  g.printf(12345, g.newFont(18), love.math.newTransform(40, 50), 40)
end)

t.scene("coloured text", function()
  g.print(COLORED, 2, 0)
  g.setColor(1, 1, 0.5, 0.9)
  g.printf(COLORED, 2, 32, 90, "right")
  g.print({ "plain ", art.PINK, art.CYAN, "then ", 12 }, 2, 80)
end)

t.scene("sizes and hinting", function()
  art.grid(1, 0, 24, { "normal", "light", "mono", "none" }, function(hinting)
    g.print("Rag8", g.newFont(8, hinting), 0, 8)
    g.print("Rag8", g.newFont(13, hinting), 26, 4)
    g.print("Rag8", g.newFont(21, hinting), 66, 0)
  end)
end)

t.scene("line height and DPI scale", function()
  art.grid(2, 64, 48, { { 0.7, 1 }, { 1.55, 1 }, { 1, 2 }, { 1, 1.5 } }, function(case)
    local font = g.newFont(12, "normal", case[2])
    font:setLineHeight(case[1])
    t.record(font:getLineHeight(), font:getDPIScale(), font:getHeight(), font:getWidth("Wave on"), font:getBaseline())
    g.printf("Wave on\nthe sea", font, 0, 0, 60)
  end)
end)

t.scene("text through a shader", function()
  g.setShader(art.effect("", "vec4(Texel(tex, uv).rg * xy / 96.0, 1.0, Texel(tex, uv).a) * color"))
  g.print("Shade\nthis", g.newFont(36), 4, 4)
end)

t.scene("image fonts", function()
  g.setDefaultFilter("nearest")
  g.scale(2)
  g.print("abé c\ncab?a", art.barFont("abcé "), 1, 1)
  g.setColor(1, 1, 1, 0.7)
  g.printf("ab ba cc a\tb", art.barFont("abc ", 2), 1, 18, 40, "right")
  g.print("abcabc", art.barFont("abc", -1), 1, 40)
end)

t.scene("fallback fonts", function()
  local font = art.barFont("ab", 1)
  t.record(font:hasGlyphs("abxz"))
  font:setFallbacks(art.barFont("xa", 1, 3), art.barFont("xyz", 1, 4))
  t.record(font:hasGlyphs("abxz"), font:hasGlyphs("q"), font:getWidth("abxz"))
  g.print("abxyzqa", font, 4, 4, 0, 3)
  t.fails("same font type", font.setFallbacks, font, g.newFont(8))
end)

t.scene("BMFont", function()
  local description = love.filesystem.newFileData([[
info face="Card" size=10 unicode=1
common lineHeight=12 base=9 pages=1
page id=0 file="card.png"
char id=65 x=0 y=0 width=6 height=8 xoffset=0 yoffset=1 xadvance=7 page=0
char id=66 x=8 y=6 width=8 height=10 xoffset=1 yoffset=-1 xadvance=10 page=0
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0
kerning first=65 second=66 amount=-3
]], "card.fnt")
  local font = g.newFont(description, art.card(16))
  t.record(font:getHeight(), font:getAscent(), font:getBaseline(), font:getKerning("A", "B"), font:getWidth("AB BA"))
  g.print("AB BA\nBBA", font, 4, 8, 0, 3)
end)

t.scene("Text objects", function()
  local text = g.newText(g.getFont(), "first")
  t.record(text:type(), text:getWidth(), text:getHeight(), text:getDimensions())
  t.record(text:add(COLORED, 40, 0, 0, 0.7), text:addf("wraps at the limit", 60, "center", 0, 24))
  t.record(text:add("T", love.math.newTransform(70, 24, 0.3, 2)))
  t.record(text:addf({ art.PINK, "to the right" }, 40, "right", love.math.newTransform(86, 24)))
  for index = 1, 6 do t.record(text:getWidth(index), text:getHeight(index), text:getDimensions(index)) end
  t.record(text:getDimensions())
  g.draw(text)
  text:setf(COLORED, 120, "justify")
  t.record(text:getDimensions())
  g.setColor(1, 1, 1, 0.8)
  g.draw(text, 2, 58, 0, 1, 0.9)
end)

t.test("a Text is emptied and given another Font", function()
  local small, large = g.newFont(8), g.newFont(20)
  local text = g.newText(small)
  t.record(text:getDimensions())
  text:set("some\nwords")
  t.record(text:getDimensions())
  t.equal(text:getFont(), small)
  text:setFont(large)
  t.equal(text:getFont(), large)
  t.record(text:getDimensions())
  text:set("")
  t.record(text:getDimensions())
  t.record(text:add("a"))
  text:clear()
  t.record(text:getDimensions())
end)

t.test("misuse of text is refused", function()
  local text = g.newText(g.getFont())
  t.fails("UTF-8", g.print, "caf\233 au lait")
  t.fails("UTF-8", g.printf, "\255", 0, 0, 10)
  t.fails("UTF-8", text.set, text, "\192")
  t.fails("align", g.printf, "a", 0, 0, 10, "middle")
  t.fails("align", text.setf, text, "a", 10, "middle")
  t.fails("string expected", g.print)
  t.fails("string expected", g.print, true)
  t.fails("number expected", g.printf, "a", 0, 0)
  t.fails("Font expected", g.newText, "a")
  t.check(art.stillDraws())
end)
