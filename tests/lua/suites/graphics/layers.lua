local t, art, g = ..., require("harness.art"), love.graphics

local function solids(count)
  local list = {}
  for index = 1, count do
    list[index] = art.solid(8, 8, art.COLORS[index])
    list[index]:paste(art.solid(4, 2, { 1, 1, 1 }), 0, 0)
  end
  return list
end

local function describe(texture)
  t.record(texture:getTextureType(), texture:getLayerCount(), texture:getDepth(), texture:getMipmapCount(),
    texture:getDimensions())
end

--- Unrolls the cube: longitude across, height down.
local function showCube(cube, y)
  local shader = art.effect("uniform CubeImage sky;",
    "Texel(sky, vec3(sin(uv.x * 6.283), 3.0 - uv.y * 6.0, cos(uv.x * 6.283)))")
  describe(cube)
  cube:setFilter("nearest")
  shader:send("sky", cube)
  g.setShader(shader)
  g.draw(art.image(2), 0, y, 0, 64, 15)
  g.setShader()
end

local function showVolume(volume, y)
  local shader = art.effect("uniform VolumeImage fog;", "Texel(fog, vec3(fract(uv.x * 8.0), uv.y, uv.x * 2.0 - 0.5))")
  describe(volume)
  shader:send("fog", volume)
  g.setShader(shader)
  g.draw(art.image(2), 0, y, 0, 64, 15)
  g.setShader()
end

t.scene("array images", function()
  g.setDefaultFilter("nearest")
  local array = g.newArrayImage(solids(3))
  describe(array)
  local quad = g.newQuad(2, 0, 6, 6, array)
  for layer = 1, 3 do
    g.drawLayer(array, layer, layer * 32 - 30, 2, 0, 3)
    g.drawLayer(array, layer, quad, layer * 32 - 30, 34, 0, 4)
    quad:setLayer(4 - layer)
    g.draw(array, quad, layer * 32 - 30, 66, 0, 4)
  end
  g.draw(array, 100, 2, 0, 3)
  array:replacePixels(art.card(8), 2)
  g.drawLayer(array, 2, love.math.newTransform(100, 34, 0, 3))
end)

t.scene("array images in shaders", function()
  local array = g.newArrayImage(solids(3), { mipmaps = true })
  describe(array)
  local shader = art.effect("uniform ArrayImage sheets;", "Texel(sheets, vec3(uv, floor(xy.x / 43.0)))")
  shader:send("sheets", array)
  g.setShader(shader)
  g.draw(art.image(2), 0, 0, 0, 64, 20)
  g.setShader(g.newShader([[
    uniform ArrayImage MainTex;
    void effect() { love_PixelColor = Texel(MainTex, VaryingTexCoord.xyz).bgra * VaryingColor; }]]))
  for layer = 1, 3 do g.drawLayer(array, layer, layer * 42 - 40, 50, 0, 5) end
end)

t.scene("sprite batches of array images", function()
  local array = g.newArrayImage(solids(3))
  local batch, quad = g.newSpriteBatch(array), g.newQuad(0, 0, 4, 8, 3, 8, 8)
  t.record(batch:addLayer(2, 4, 4, 0, 4), batch:addLayer(1, quad, 44, 4, 0, 4), batch:add(84, 4, 0, 4))
  t.record(batch:add(quad, 4, 50, 0, 4), batch:add(), batch:add())
  batch:setLayer(5, 3, 44, 50, 0, 4)
  batch:setLayer(6, 2, quad, 84, 50, 0, 4)
  g.draw(batch)
end)

t.scene("cube images", function()
  local faces = solids(6)
  showCube(g.newCubeImage(faces), 0)
  local strip = love.image.newImageData(8, 48)
  for index, face in ipairs(faces) do strip:paste(face, 0, 48 - index * 8) end
  local cube = g.newCubeImage(strip)
  cube:replacePixels(art.card(8), 5)
  showCube(cube, 32)
  showCube(g.newCubeImage(art.card(32, 24)), 64)
end)

t.scene("cube images from the other layouts", function()
  showCube(g.newCubeImage(art.card(24, 32)), 0)
  showCube(g.newCubeImage(art.card(48, 8)), 32)
end)

t.scene("volume images", function()
  showVolume(g.newVolumeImage(solids(4)), 0)
  local volume = g.newVolumeImage(solids(4))
  volume:setFilter("nearest")
  volume:setWrap("clamp", "clamp", "repeat")
  volume:replacePixels(art.card(8), 3)
  showVolume(volume, 32)
  showVolume(g.newVolumeImage(art.card(32, 8)), 64)
end)

local function fill(canvas, key, count)
  for slice = 1, count do
    art.paint({ { canvas, [key] = slice } }, function()
      t.record(g.getCanvas())
      g.clear(art.COLORS[slice])
      g.rectangle("fill", 0, 0, 4, 2)
    end)
  end
  t.record(canvas:newImageData(2):getPixel(6, 6))
  return canvas
end

t.scene("array and cube and volume canvases", function()
  local array = fill(g.newCanvas(8, 8, 3), "layer", 3)
  describe(array)
  g.push("all")
  g.setCanvas(array, 1)
  art.box(art.CYAN, 0, 4, 4)
  g.pop()
  for layer = 1, 3 do g.drawLayer(array, layer, layer * 32 - 30, 2, 0, 3) end
  showCube(fill(g.newCanvas(8, 8, { type = "cube" }), "face", 6), 32)
  showVolume(fill(g.newCanvas(8, 8, 4, { type = "volume" }), "layer", 4), 64)
end)

t.ours("renderTo takes a layer", function()
  local array = g.newCanvas(2, 2, 3)
  array:renderTo(3, function() g.clear(1, 0, 0, 1) end)
  t.equal({ array:newImageData(1):getPixel(0, 0), (array:newImageData(3):getPixel(0, 0)) }, { 0, 1 })
end)

t.test("misuse of layers is refused", function()
  local array, flat, canvas = g.newArrayImage(solids(2)), art.image(8), g.newCanvas(8, 8, 2)
  t.fails("Invalid layer", g.drawLayer, array, 3)
  t.fails("Array Texture", g.drawLayer, flat, 1)
  t.fails("Array Texture", function() g.newSpriteBatch(flat):addLayer(1) end)
  t.fails("Invalid layer", function() g.newSpriteBatch(array):addLayer(3) end)
  t.fails("same texture type", function() g.newSpriteBatch(array):setTexture(flat) end)
  t.fails("slice", array.replacePixels, array, art.card(8), 3)
  t.fails("slice", g.newArrayImage, { art.card(8), art.card(4) })
  t.fails("same pixel format", g.newArrayImage, { art.card(8), art.card(8, 8, "rgba16") })
  t.fails("exactly 6 sides", g.newCubeImage, solids(5))
  t.fails("equal width and height", g.newCanvas, 8, 4, { type = "cube" })
  t.fails("slice", g.setCanvas, canvas, 3)
  t.fails("table-of-tables", g.setCanvas, { canvas })
  t.fails("slice", canvas.newImageData, canvas, 3)
  local shader = art.effect("uniform Image other;", "Texel(tex, uv) + Texel(other, uv)")
  t.fails("type", shader.send, shader, "other", array)
  t.fails("type", function()
    g.draw(g.newCubeImage(solids(6)))
    g.flushBatch()
  end)
  g.setShader(shader)
  t.fails("type", g.draw, array)
  t.check(art.stillDraws())
end)
