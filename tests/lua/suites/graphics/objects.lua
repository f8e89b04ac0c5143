-- The methods that the types of love.graphics, love.image and love.font inherit.
local t, art, g = ..., require("harness.art"), love.graphics
local ffi = require("ffi")

local function compressed()
  local header = "PKM 20" .. love.data.pack("string", ">I2I2I2I2I2", 1, 4, 4, 4, 4)
  return love.image.newCompressedData(love.filesystem.newFileData(header .. "one block", "a.pkm"))
end

t.test("every object knows its types and is released once", function()
  local image, rasterizer = art.image(4), love.font.newRasterizer(12)
  for _, object in ipairs({
    g.newCanvas(4, 4), g.newFont(12), g.newMesh(3), g.newParticleSystem(image), g.newQuad(0, 0, 1, 1, image),
    art.effect("", "color"), g.newSpriteBatch(image), g.newText(g.getFont()), art.card(4), compressed(),
    rasterizer:getGlyphData("a"), rasterizer, image,
  }) do
    local types = {}
    for _, name in ipairs({ "Object", "Data", "Drawable", "Texture" }) do types[name] = object:typeOf(name) end
    t.record(object:type(), types)
    t.record(object:release(), object:release())
  end
end)

t.test("pointers lead to the bytes", function()
  for _, data in ipairs({ art.card(4), compressed(), love.font.newRasterizer(12):getGlyphData("a") }) do
    t.equal(ffi.string(data:getPointer(), data:getSize()), data:getString())
    t.equal(ffi.string(data:getFFIPointer(), data:getSize()), data:getString())
  end
end)

t.test("a Canvas and an Image are both Textures", function()
  for _, texture in ipairs({
    g.newCanvas(8, 4, { mipmaps = "manual", dpiscale = 2 }), g.newImage(art.card(16, 8), { mipmaps = true }),
  }) do
    t.record(texture:getHeight(), texture:getHeight(2), texture:getPixelWidth(2), texture:getPixelHeight())
    texture:setMipmapFilter("nearest", 2)
    t.record(texture:getMipmapFilter())
    t.fails("depth", texture.setDepthSampleMode, texture, "less")
  end
end)
