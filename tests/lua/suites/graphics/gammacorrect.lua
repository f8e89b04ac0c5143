local t, art, g = ..., require("harness.art"), love.graphics

local GREY = { 0.5, 0.5, 0.5 }

local function sampler()
  g.clear(0.2, 0.3, 0.5, 1)
  art.box({ 0.8, 0.4, 0.1 }, 4, 4, 24)
  art.box({ 1, 1, 1, 0.5 }, 16, 16, 24)
  g.draw(art.image(4, "linear"), 44, 4, 0, 9)
  g.draw(art.image(4, "linear", { linear = true }), 86, 4, 0, 9)
  g.draw(g.newMesh({ { 4, 48, 0, 0, 1, 0, 0 }, { 40, 48, 0, 0, 0, 0.5, 0 }, { 4, 90, 0, 0, 0.2, 0.2, 1 } }))
  g.setColor(0.9, 0.7, 0.5)
  g.circle("line", 60, 68, 16)
  g.print({ GREY, "Gam", art.GREEN, "ma" }, 78, 48)
  g.setPointSize(6)
  g.points({ { 90, 80, 0.5, 0.5, 0.5 }, { 104, 80, 1, 1, 1, 0.5 } })
end

t.scene("on a canvas", sampler)
t.test("on the screen", function() t.screen("on-the-screen", sampler) end)

t.test("settings", function()
  g.setColor(GREY)
  t.record(g.isGammaCorrect(), g.getColor())
  local image, linear = art.image(4), art.image(4, "linear", { linear = true })
  t.record(image:getFormat(), image:isFormatLinear(), linear:getFormat(), linear:isFormatLinear())
  for _, format in ipairs({ "normal", "rgba8", "srgba8", "hdr" }) do
    local canvas = g.newCanvas(2, 2, { format = format })
    local pixels = art.paint(canvas, function() art.box(GREY, 0, 0, 2) end):newImageData()
    t.recordWithin(0.005, canvas:getFormat(), pixels:getFormat(), pixels:getPixel(0, 0))
    t.recordWithin(0.005, art.paint(canvas, function() g.clear(GREY) end):newImageData():getPixel(0, 0))
  end
end)

t.scene("textures and batches", function()
  art.grid(4, 32, 32, { "rgba8", "rgba16", "rgba16f", "rg8" }, function(format)
    local image = g.newImage(art.card(14, 14, format))
    g.draw(image, 2, 2, 0, 2)
    local batch = g.newSpriteBatch(image)
    batch:setColor(0.5, 0.8, 1)
    batch:add(2, 34, 0, 2)
    g.setColor(1, 0.7, 0.7)
    g.draw(batch)
  end)
  g.setColor(1, 1, 1)
  g.draw(art.image(32, "linear", { mipmaps = true }), 2, 66, 0, 0.25)
  g.print("abc", art.barFont("abc"), 32, 66, 0, 3)
end)

t.scene("shaders", function()
  local image = art.image(8)
  art.grid(3, 42, 48, {
    { "tint", "send" }, { "tint", "sendColor" }, { "gammaCorrectColor(tint)", "send" },
    { "unGammaCorrectColor(Texel(tex, uv)) * tint.a", "send" }, { "gammaCorrectColorPrecise(tint) * FLAG", "send" },
  }, function(case)
    local shader = art.effect("uniform vec4 tint;\n#ifdef LOVE_GAMMA_CORRECT\n#define FLAG 1.0\n#endif", case[1])
    shader[case[2]](shader, "tint", { 0.6, 0.4, 0.2, 0.9 })
    g.setShader(shader)
    g.draw(image, 1, 1, 0, 5)
  end)
end)
