local t = ...
local old = require("harness.old")
local lg = love.graphics

local function box(x, y, size) return function() lg.rectangle("fill", x, y, size, size) end end

t.test("any Canvas has a stencil buffer", function()
  local first, second = lg.newCanvas(40, 40), lg.newCanvas(40, 40, "normal", 0)
  local function masked()
    lg.stencil(box(10, 10, 20))
    lg.setStencilTest("equal", 0)
    lg.draw(old.image(40))
    lg.setStencilTest()
  end
  lg.setCanvas(first)
  masked()
  second:renderTo(masked)
  t.equal({ lg.getCanvas() }, { first })
  lg.setCanvas()
  t.screen("stencil", function()
    lg.draw(first)
    lg.draw(second, 50, 0)
  end)
end)

t.test("nothing minds an active Canvas", function()
  local canvas = lg.newCanvas(4, 4)
  lg.setCanvas(canvas)
  lg.clear(10, 20, 30, 40)
  love.event.pump()
  lg.present()
  t.record(canvas:newImageData(1, 1, 2, 1):getString())
  t.record(lg.getCanvas() == canvas)
  t.record(lg.newScreenshot():getDimensions())
end)

t.test("any Canvas is read as bytes", function()
  local canvas = lg.newCanvas(1, 1, "rgba16f")
  canvas:renderTo(function() lg.clear(255, 0, 51, 255) end)
  t.record(canvas:getFormat(), canvas:newImageData():getString())
end)

t.test("multiply takes either alpha mode", function()
  t.screen("multiply", function()
    lg.draw(old.image(40))
    lg.setBlendMode("multiply")
    t.record((lg.getBlendMode()))
    lg.setColor(128, 255, 60, 128)
    box(10, 10, 50)()
  end)
end)

t.test("an Image keeps its ImageData", function()
  local pixels = old.card(16)
  local image = lg.newImage(pixels, { mipmaps = true })
  t.record(image:getData() == pixels, image:getFlags(), old.image(4):getFlags())
  local loaded = lg.newImage("media/image/rgba.tga")
  t.record(loaded:getData():getPixel(0, 0))
  t.screen("refresh", function()
    pixels:mapPixel(function() return 255, 255, 0, 255 end)
    lg.draw(image)
    image:refresh(4, 4, 6, 6)
    lg.draw(image, 20, 0)
    image:refresh()
    lg.draw(image, 40, 0)
  end)
end)

t.test("@2x in a name means nothing", function()
  old.card(8):encode("png", "card@2x.png")
  t.record(lg.newImage("card@2x.png"):getDimensions())
end)

t.test("a SpriteBatch has a fixed size", function()
  local batch = lg.newSpriteBatch(old.image(4), 2)
  t.record(batch:add(), batch:add(), batch:add(), batch:getCount(), batch:getBufferSize())
  batch:setBufferSize(5)
  t.record(batch:add(), batch:getCount(), batch:getBufferSize())
  batch:set(99, 1, 1)
  batch:setBufferSize(1)
  t.record(batch:getCount(), batch:getBufferSize())
end)

t.test("a draw range has a first and a last vertex", function()
  local mesh = lg.newMesh({ { 0, 0 }, { 0, 30 }, { 20, 0 }, { 20, 30 }, { 40, 0 }, { 40, 30 }, { 60, 0 } }, "strip")
  mesh:setDrawRange(3, 6)
  t.record(mesh:getDrawRange())
  t.screen("range", function() lg.draw(mesh) end)
end)

t.test("shaders describe their variables, and have a method for each type", function()
  local shader = lg.newShader([[
    extern int count; extern bool on; extern vec2 places[3]; extern mat4 turn; extern Image other;
    vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
      return on ? turn * vec4(places[2], float(count) / 4.0, 1.0) * Texel(other, vec2(0.9, 0.9)) : color;
    }]])
  for _, name in ipairs({ "count", "on", "places", "turn", "other", "none" }) do
    t.record(shader:getExternVariable(name))
  end
  shader:sendInt("count", 2)
  shader:sendBoolean("on", true)
  shader:sendFloat("places", { 0, 0 }, { 0, 0 }, { 0.8, 0.3 }, { 0, 0 })
  shader:sendMatrix("turn", { { 1, 0.5, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } })
  shader:sendTexture("other", old.image(16))
  t.screen("sent", function()
    lg.setShader(shader)
    box(0, 0, 20)()
    shader:send("turn", { 1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 })
    box(30, 0, 20)()
  end)
end)

t.test("effects draws on several Canvases", function()
  local first, second = lg.newCanvas(2, 2), lg.newCanvas(2, 2)
  lg.setShader(lg.newShader([[void effects(vec4 color, Image image, vec2 uv, vec2 pixel) {
    love_Canvases[0] = color; love_Canvases[1] = color.bgra * Texel(image, uv); }]]))
  lg.setCanvas(first, second)
  lg.setColor(255, 100, 0)
  box(0, 0, 2)()
  lg.setCanvas()
  t.record(first:newImageData():getPixel(0, 0))
  t.record(second:newImageData():getPixel(0, 0))
end)

t.test("text has the old baseline", function()
  for _, size in ipairs({ 8, 12, 20, 31 }) do t.record(lg.newFont(size):getBaseline(), lg.newFont(size):getHeight()) end
  t.screen("text", function()
    lg.setFont(lg.newFont(31))
    lg.print("AVA Type", 4, 4)
    lg.setFont(lg.newFont(12))
    for index, align in ipairs({ "left", "center", "right", "justify" }) do
      lg.printf("Some words that wrap  around, a_very_long_one too\nand more", index * 78 - 74, 50, 71, align)
    end
    lg.print("scaled", 4.5, 160.25, 0.2, 3)
  end)
end)

t.test("Text is cleared by set, and wrapping drops a last line break", function()
  local text = lg.newText(lg.getFont(), "words")
  text:set()
  t.record(text:getWidth())
  for _, words in ipairs({ "one two three\n", "a\n\nb ", "", "\n", "unbreakable_word x" }) do
    t.record(lg.getFont():getWrap(words, 50))
  end
end)

t.test("an ImageFont is made of an Image", function()
  local font = lg.newImageFont(lg.newImage(old.strip()), "abc", 1)
  t.record(font:getWidth("abc"), font:getHeight(), font:getBaseline(), font:getFilter())
end)

t.test("curves ignore the scale", function()
  t.screen("curves", function()
    lg.setLineStyle("rough")
    lg.scale(6)
    lg.circle("fill", 6, 6, 5)
    lg.circle("line", 24, 13, 11)
    lg.ellipse("fill", 45, 6, 7, 4)
    lg.arc("fill", 6, 20, 6, 0, 4)
    lg.arc("line", "open", 44, 20, 6, 0, 2)
    lg.rectangle("fill", 2, 28, 20, 10, 4)
    lg.rectangle("line", 26, 28, 20, 10, 4, 3, 2)
  end)
end)

t.test("lines, outlines and points", function()
  for _, style in ipairs({ "rough", "smooth" }) do
    t.screen(style, function()
      lg.setLineStyle(style)
      for row, width in ipairs({ 1, 2, 5 }) do
        lg.setLineWidth(width)
        lg.line(10, row * 60, 50, row * 60 - 40)
        lg.line(60, row * 60, 90, row * 60, 90, row * 60 - 30, 110, row * 60 - 10)
        lg.rectangle("line", 120, row * 60 - 40, 40, 30)
        lg.circle("line", 190, row * 60 - 20, 20)
        lg.polygon("line", 220, row * 60, 260, row * 60 - 7, 240, row * 60 - 40)
        lg.points(280, row * 60, 290.5, row * 60 + 0.5)
      end
    end)
  end
end)

t.test("what 11 refuses passes", function()
  local particles = lg.newParticleSystem(old.image(4), 1)
  t.record((pcall(particles.setParticleLifetime, particles, -1, 2)))
  t.record((pcall(lg.line, 1, 2, nil, 4)), (pcall(lg.setWireframe, nil)), (pcall(lg.setColorMask, 1, 1, 1, nil)))
  t.record(lg.getColorMask())
  t.record(type(lg.getCompressedImageFormats().DXT1), lg.getCompressedImageFormats().rgba8)
end)
