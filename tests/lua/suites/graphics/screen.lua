local t, art, g = ..., require("harness.art"), love.graphics

local function screen(name, draw, allowed)
  t.test(name, function() t.screen(name:gsub("%W+", "-"), draw, allowed) end)
end

t.test("the size of the screen", function()
  t.record(g.getWidth(), g.getHeight(), g.getDPIScale(), g.getDimensions())
  t.record(g.getPixelWidth(), g.getPixelHeight(), g.getPixelDimensions())
end)

local function halfPixels(filter)
  local image = art.image(8, filter)
  g.setLineStyle("rough")
  art.grid(4, 32, 0, { { 0, 0 }, { 0.5, 0 }, { 0, 0.5 }, { 0.5, 0.5 } }, function(shift)
    g.translate(shift[1], shift[2])
    g.rectangle("fill", 2, 2, 8, 8)
    g.rectangle("line", 14, 2, 12, 8)
    g.line(2, 16, 28, 16)
    g.polygon("fill", 2, 20, 22, 20, 2, 41)
    g.points(26, 26, 26, 32)
    g.draw(image, 2, 44)
    g.draw(image, 14, 44, 0, 2)
    g.print("Eg", 4, 70)
  end)
end

-- Midway between two texels, rounding decides which is nearest, and a window's rows are stored as its driver likes.
-- One pixel may differ: the one whose centre is the triangle's lowest corner.
screen("half-pixel edges on the screen", function() halfPixels("linear") end, 1)
t.scene("half-pixel edges on a canvas", halfPixels)

screen("scissor and stencil and canvases are the right way up", function()
  local image = art.image(16)
  g.setScissor(10, 20, 100, 50)
  g.clear(0.3, 0.3, 0.6, 1)
  g.draw(image, 0, 0, 0, 4)
  g.setScissor()
  g.stencil(function() g.polygon("fill", 150, 10, 300, 10, 150, 100) end)
  g.setStencilTest("equal", 1)
  g.draw(image, 140, 0, 0, 8)
  g.setStencilTest()
  g.draw(art.paint(g.newCanvas(64, 64), function() g.draw(image, 0, 0, 0, 3) end), 20, 150)
end)

screen("shaders see where they are on the screen", function()
  for column, expression in ipairs({
    "vec4(xy / love_ScreenSize.xy, 0.0, 1.0)",
    "vec4(gl_FragCoord.xy / love_ScreenSize.xy, 0.0, 1.0)",
    "vec4(dFdx(xy.x) * 0.4 + 0.5, dFdy(xy.y) * 0.4 + 0.5, gl_FrontFacing ? 1.0 : 0.0, 1.0)",
    "vec4(love_ScreenSize.z * 0.4 + 0.5, love_ScreenSize.w / 480.0, ProjectionMatrix[1][1] * 50.0 + 0.5, 1.0)",
  }) do
    g.setShader(art.effect("", expression))
    g.rectangle("fill", column * 80 - 80, 0, 78, 240)
  end
end)

screen("a vertex shader can write clip space itself", function()
  g.setShader(g.newShader("vec4 position(mat4 transform, vec4 vertex) { return vertex; }"))
  g.draw(art.image(16), -0.9, 0.1, 0, 0.05)
end)

screen("a screenshot is opaque", function()
  g.clear(0.2, 0.4, 0.6, 0)
  g.setBlendMode("replace", "premultiplied")
  art.box({ 1, 0.5, 0, 0.25 }, 20, 20, 100)
end)

t.test("the window can have a depth buffer", function()
  love.window.setMode(320, 240, { depth = 24, vsync = 0 })
  t.screen("depth", function()
    g.setDepthMode("less", true)
    for index, depth in ipairs({ 2, -2, 5 }) do
      g.replaceTransform(love.math.newTransform():setMatrix(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, depth, 0, 0, 0, 1))
      g.setColor(art.COLORS[index])
      g.draw(g.newMesh({ { 10, 10 }, { 190, 40 }, { 30, 200 } }), index * 30, index * 9)
    end
  end)
  love.window.setMode(320, 240, { vsync = 0 })
end)

t.ours("the window can have MSAA", function()
  local function edge(msaa)
    love.window.setMode(320, 240, { msaa = msaa, vsync = 0 })
    return (require("harness.pictures").onScreen(function() g.rectangle("fill", 0, 0, 10.4, 10) end):getPixel(10, 5))
  end
  t.equal({ edge(4), edge(0) }, { 0.4, 0 }, 0.2)
end)

t.test("a screenshot is taken at present and goes to each who asked", function()
  local order, channel = {}, love.thread.newChannel()
  g.clear(1, 0, 0, 1)
  g.captureScreenshot(function(pixels) order[#order + 1] = { "first", pixels:getFormat(), pixels:getPixel(0, 0) } end)
  g.captureScreenshot(function(pixels) order[#order + 1] = { "second", pixels:getDimensions() } end)
  g.captureScreenshot(channel)
  g.captureScreenshot("shot.png")
  g.captureScreenshot("shot.tga")
  art.box({ 0, 1, 0 }, 0, 0, 4)
  t.record(#order, channel:getCount())
  g.present()
  g.present()
  t.record(order, channel:getCount(), channel:pop():getPixel(5, 5))
  for _, name in ipairs({ "shot.png", "shot.tga" }) do
    t.record(love.image.newImageData(name):getPixel(3, 3))
    love.filesystem.remove(name)
  end
  t.fails("format", g.captureScreenshot, "shot.gif")
  t.fails("expected", g.captureScreenshot)
end)
