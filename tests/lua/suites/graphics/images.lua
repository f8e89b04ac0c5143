local t, art, g = ..., require("harness.art"), love.graphics

local function describe(texture)
  t.record(texture:getWidth(), texture:getHeight(), texture:getDPIScale(), texture:getDimensions())
  t.record(texture:getPixelWidth(), texture:getPixelHeight(), texture:getPixelDimensions())
  t.record(texture:getTextureType(), texture:getFormat(), texture:getDepth(), texture:getLayerCount())
  t.record(texture:getMipmapCount(), texture:isReadable(), texture:isCompressed(), texture:isFormatLinear())
  t.record({ texture:getFilter() }, { texture:getMipmapFilter() }, { texture:getWrap() }, texture:getDepthSampleMode())
end

local function png(pixels, name) return love.filesystem.newFileData(pixels:encode("png"):getString(), name) end

t.test("an Image describes itself", function()
  local image = g.newImage(art.card(12, 6))
  describe(image)
  t.record(image:type(), image:typeOf("Texture"), image:typeOf("Drawable"), image:typeOf("Canvas"))
  image = g.newImage(art.card(21, 10), { mipmaps = true, dpiscale = 2, linear = true })
  describe(image)
  t.record(image:getPixelWidth(2), image:getPixelHeight(3), image:getDimensions(2))
  describe(g.newImage(png(art.card(12, 6), "card@3x.png")))
  t.record(image:release(), image:release())
  t.fails("released", g.draw, image)
end)

t.test("sampling settings", function()
  g.setDefaultFilter("nearest")
  g.setDefaultMipmapFilter("nearest", 0.5)
  local image = g.newImage(art.card(8), { mipmaps = true })
  describe(image)
  t.record(g.newCanvas(2, 2):getFilter())
  t.record(g.newFont(8):getFilter())
  image:setFilter("linear", "nearest", 2)
  image:setWrap("repeat", "mirroredrepeat", "clampzero")
  image:setMipmapFilter("linear", -1)
  describe(image)
  t.record(image:setWrap("repeat"))
  image:setMipmapFilter()
  t.record({ image:getWrap() }, image:getMipmapFilter())
  t.fails("filter mode", image.setFilter, image, "cubic")
  t.fails("filter mode", g.setDefaultFilter, "cubic")
  t.fails("wrap mode", image.setWrap, image, "mirror")
  local flat = art.image(4)
  t.fails("mipmap", flat.setMipmapFilter, flat, "linear")
end)

t.scene("every source of an Image", function()
  local file = png(art.card(16), "card.png")
  love.filesystem.write("card.png", file)
  art.grid(4, 32, 32, { art.card(16), file, "card.png", love.filesystem.newFile("card.png") }, function(source)
    g.draw(g.newImage(source), 4, 4)
    g.draw(g.newImage(source, { dpiscale = 2 }), 4, 36)
    g.setColor(1, 0.5, 0.5, 0.75)
    g.draw(g.newImage(source, { dpiscale = 0.5 }), 0, 64)
  end)
  love.filesystem.remove("card.png")
end)

t.scene("filters", function()
  local filters = { { "nearest", "nearest" }, { "linear", "linear" }, { "nearest", "linear" }, { "linear", "nearest" } }
  art.grid(4, 32, 0, filters, function(filter)
    local image = art.image(16)
    image:setFilter(filter[1], filter[2])
    g.draw(image, 1, 1, 0, 1.87)
    g.draw(image, 2, 36, 0, 0.69)
    g.draw(image, 16.3, 36.3, 0, 0.9)
    g.draw(image, 16, 76, 0.5, 1.4, 1.4, 8, 8)
  end)
end)

for _, filter in ipairs({ "nearest", "linear" }) do
  t.scene("neighbours do not bleed in when " .. filter, function()
    g.setDefaultFilter(filter)
    local images = {}
    for index = 1, 12 do
      images[index] = g.newImage(art.solid(index % 3 + 1, index % 2 + 1, art.COLORS[index % 6 + 1]))
    end
    art.grid(4, 32, 32, images, function(image, index)
      g.draw(image, 4.5, 3.5, index > 6 and 0.1 or 0, 24 / image:getWidth(), 24 / image:getHeight())
    end)
  end)

  t.scene("wrap modes " .. filter, function()
    local quad = g.newQuad(-6, -7, 20, 22, 8, 8)
    art.grid(3, 42, 48, { { "clamp" }, { "repeat" }, { "mirroredrepeat" }, { "clampzero" }, { "repeat", "clamp" },
      { "clampzero", "mirroredrepeat" } }, function(wrap)
      local image = art.image(8, filter)
      image:setWrap(unpack(wrap))
      art.box({ 0.3, 0.3, 0.3 }, 0, 0, 41, 46)
      g.draw(image, quad, 1, 1, 0, 2)
    end)
  end)

  t.scene("quads " .. filter, function()
    local image = art.image(16, filter)
    art.grid(4, 32, 32, {
      { 0, 0, 8, 8, 16, 16 }, { 8, 8, 8, 8, 16, 16 }, { 4.25, 2.75, 6, 7, 16, 16 }, { 0, 0, 8, 8, 8, 8 },
      { 12, 12, 8, 8, 16, 16 }, { -4, -4, 8, 8, 16, 16 }, { 100, -100, 8, 8, 16, 16 }, { 2, 2, 8, 8, 64, 32 },
      { 15, 0, 1, 8, image }, { 8, 8, -1, -1, image }, { 0, 0, 0, 8, image }, { -1, -1, 9, 9, 4, 4 },
    }, function(box) g.draw(image, g.newQuad(unpack(box)), 4, 4, 0, 3) end)
  end)
end

t.scene("the wrap mode shows at the edge of a whole image", function()
  art.grid(2, 64, 48, { "clamp", "repeat", "mirroredrepeat", "clampzero" }, function(wrap)
    local image = art.image(4, "linear")
    image:setWrap(wrap)
    g.draw(image, 4, 4, 0, 14, 10)
  end)
end)

t.scene("small and large images mix in order", function()
  for index, size in ipairs({ 2, 700, 33, 256, 5, 129 }) do
    g.setColor(1, 1, 1, 0.8)
    local pixels = love.image.newImageData(size, size)
    pixels:paste(art.card(math.min(size, 8)), 0, 0)
    local image, part = g.newImage(pixels), math.min(size, 8)
    image:setFilter("nearest")
    g.draw(image, g.newQuad(0, 0, part, part, image), index * 14 - 10, index * 9 - 6, 0, 40 / part)
    art.box(art.COLORS[index], index * 14, index * 9, 20)
    g.print("x", index * 14 + 2, index * 9)
  end
end)

t.scene("many images keep their own pixels as others come and go", function()
  local images = {}
  for round = 1, 3 do
    for index = round, 192, round do
      if images[index] then images[index]:release() end
      images[index] = g.newImage(art.solid(index % 7 + 1, round * 3, { index / 192, round / 3, index % 2 }))
      g.draw(images[index], -50, -50)
    end
  end
  art.grid(16, 8, 8, images, function(image) g.draw(image, 0, 0, 0, 7 / image:getWidth(), 7 / image:getHeight()) end)
end)

local function levels()
  local list = {}
  for level = 1, 6 do list[level] = art.solid(2 ^ (6 - level), 2 ^ (6 - level), art.COLORS[level]) end
  return list
end

t.scene("mipmap filters choose levels", function()
  art.grid(1, 0, 24, { {}, { "nearest" }, { "linear" }, { "nearest", 1 } }, function(filter)
    local image = g.newImage(levels(), { mipmaps = true })
    image:setMipmapFilter(unpack(filter))
    for index, scale in ipairs({ 0.625, 0.5, 0.25, 0.125, 0.0625 }) do g.draw(image, index * 24 - 22, 2, 0, scale) end
  end)
end)

t.scene("sharpness holds in shaders", function()
  art.grid(1, 0, 32, { -1, 0, 1 }, function(sharpness)
    local image = g.newImage(levels(), { mipmaps = true })
    image:setMipmapFilter("nearest", sharpness)
    local reads = { "Texel(tex, uv)", "Texel(other, uv)", "Texel(tex, uv, 1.0)", "textureLod(tex, uv, 3.0)" }
    for index, read in ipairs(reads) do
      local shader = art.effect("#pragma language glsl3\nuniform Image other;", read)
      if shader:hasUniform("other") then shader:send("other", image) end
      g.setShader(shader)
      g.draw(image, index * 24, 8, 0, 0.25)
    end
  end)
end)

t.ours("anisotropy keeps a squashed image sharp", function()
  local stripes = art.pixels(64, 64, function(x) return math.floor(x / 4) % 2, 0, 0, 1 end)
  local function contrast(anisotropy)
    local image = g.newImage(stripes, { mipmaps = true })
    image:setFilter("linear", "linear", anisotropy)
    local pixels = art.render(64, 8, function() g.draw(image, 0, 0, 0, 1, 0.125) end)
    return pixels:getPixel(30, 4) - pixels:getPixel(26, 4)
  end
  t.equal(contrast(1), 0, 0.05)
  t.equal(contrast(16), g.getSystemLimits().anisotropy > 1 and 1 or 0, 0.3)
end)

t.scene("mipmaps are generated", function()
  local image = art.image(32, "linear", { mipmaps = true })
  for level = 0, 3 do g.draw(image, level * 32, 0, 0, 0.5 ^ level) end
  image:replacePixels(art.solid(16, 16, art.PINK), nil, 1, 8, 8)
  for level = 0, 3 do g.draw(image, level * 32, 32, 0, 0.5 ^ level) end
  image:replacePixels(art.solid(32, 32, art.RED), nil, 1, 0, 0, false)
  for level = 0, 3 do g.draw(image, level * 32, 64, 0, 0.5 ^ level) end
end)

t.scene("given mipmaps are replaced one by one", function()
  local image = g.newImage(levels(), { mipmaps = true })
  image:replacePixels(art.card(16), nil, 2)
  image:replacePixels(art.solid(4, 4, art.PINK), nil, 3, 2, 2)
  for level = 0, 3 do g.draw(image, level * 32, 0, 0, 0.5 ^ level) end
end)

t.scene("pixel formats", function()
  art.grid(5, 25, 24, { "r8", "rg8", "rgba8", "r16", "rg16", "rgba16", "r16f", "rg16f", "rgba16f", "r32f", "rg32f",
    "rgba32f", "rgba4", "rgb5a1", "rgb565", "rgb10a2", "rg11b10f" }, function(format)
    local image = g.newImage(art.card(10, 10, format))
    t.record(image:getFormat())
    image:setFilter("nearest")
    g.draw(image, 2, 2, 0, 2)
  end)
end)

t.test("a Quad describes itself", function()
  local quad = g.newQuad(1, 2.5, 3, 4, 16, 32)
  t.record(quad:type(), quad:typeOf("Drawable"), quad:getLayer(), { quad:getViewport() }, quad:getTextureDimensions())
  quad:setViewport(5, 6, 7, 8)
  quad:setLayer(3)
  t.record(quad:getLayer(), { quad:getViewport() }, quad:getTextureDimensions())
  quad:setViewport(0, 0, 1, 1, 2, 4)
  t.record(quad:getTextureDimensions())
  t.record(g.newQuad(0, 0, 1, 1, g.newImage(art.card(8, 4), { dpiscale = 2 })):getTextureDimensions())
  quad = g.newQuad(0, 0, 1, 1, 2, 8, 4)
  t.record(quad:getLayer(), quad:getTextureDimensions())
end)

t.test("misuse of images is refused", function()
  local image = art.image(8)
  t.fails("missing.png", g.newImage, "missing.png")
  t.fails("mipmap levels", g.newImage, { art.card(8), art.card(4) })
  t.fails("formats must match", image.replacePixels, image, art.card(8, 8, "rgba16"))
  t.fails("rectangle", image.replacePixels, image, art.card(4), nil, 1, 6, 0)
  t.fails("mipmap", image.replacePixels, image, art.card(4), nil, 2)
  t.fails("mipmap", image.getWidth, image, 2)
  t.fails("Drawable expected", g.draw, art.card(4))
  t.fails("Quad expected", g.draw, image, nil, 1, 2)
  t.check(art.stillDraws())
end)
