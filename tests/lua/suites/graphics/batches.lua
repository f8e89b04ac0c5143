local t, art, g = ..., require("harness.art"), love.graphics

local image = art.image(16)

t.scene("the forms of add", function()
  local batch, quad = g.newSpriteBatch(image), g.newQuad(4, 4, 8, 12, image)
  t.record(batch:add(), batch:add(20, 4), batch:add(52, 14, 0.7, 1, 1.5, 8, 8), batch:add(80, 4, 0, 1, 1, 0, 0, 0.5))
  t.record(batch:add(quad, 4, 40, 0, 2), batch:add(love.math.newTransform(30, 40, 0, 2)))
  t.record(batch:add(quad, love.math.newTransform(100, 40, 0, -3, 3)), batch:add(quad))
  batch:set(8, quad, 110, 70)
  batch:set(1, love.math.newTransform(2, 78))
  batch:flush()
  g.draw(batch)
end)

t.scene("sprite colours multiply the drawing colour", function()
  local batch = g.newSpriteBatch(image, 4, "static")
  t.record(batch:getColor())
  for index, color in ipairs({ { 1, 0, 0 }, { { 0, 1, 1, 0.5 } }, { 2, 0.5, -1, 1 }, { 1, 1, 1 } }) do
    batch:setColor(unpack(color))
    t.record(batch:getColor())
    batch:add(index * 32 - 30, 2, 0, 1.77)
  end
  batch:setColor(0, 1, 0)
  g.draw(batch)
  batch:set(4, 98, 2)
  g.draw(batch, 0, 32)
  g.setColor(1, 1, 0.2, 0.7)
  g.draw(batch, 0, 64)
  batch:setColor()
  t.record(batch:getColor())
end)

t.scene("a batch is drawn under transforms", function()
  local batch = g.newSpriteBatch(image, 9, "stream")
  for index = 0, 8 do batch:add(index % 3 * 12, math.floor(index / 3) * 12, 0, 0.67) end
  g.draw(batch, 4, 4)
  g.draw(batch, 80, 28, 0.6, 1.2, 1, 17, 17)
  g.translate(60, 56)
  g.scale(-3, 1)
  g.draw(batch)
end)

t.scene("batch draw ranges", function()
  local batch = g.newSpriteBatch(image)
  for index = 0, 6 do batch:add(index * 18, 0, 0, 1, 0.75) end
  art.grid(1, 0, 16, { { 1, 2 }, { 3, 3 }, { 6, 100 }, { 50, 2 }, {} }, function(range)
    batch:setDrawRange(unpack(range))
    t.record(batch:getDrawRange())
    g.draw(batch)
  end)
end)

t.scene("batches wrap and filter like images", function()
  art.grid(2, 64, 48, { "clamp", "repeat", "mirroredrepeat", "clampzero" }, function(wrap)
    local tile = art.image(8, "linear")
    local batch = g.newSpriteBatch(tile)
    batch:add(g.newQuad(-4, -4, 16, 20, tile), 2, 2, 0, 2)
    batch:add(38, 2, 0, 3)
    tile:setWrap(wrap)
    g.draw(batch)
  end)
end)

t.scene("a large batch", function()
  local batch = g.newSpriteBatch(g.newImage(art.solid(1, 1, { 1, 1, 1 })), 10)
  for index = 0, 19999 do
    batch:setColor(index % 128 / 128, index / 20000, index % 2)
    batch:add(index % 128, math.floor(index / 128) % 96)
  end
  t.record(batch:getCount(), batch:getBufferSize())
  g.draw(batch)
end)

t.scene("batches take attributes from a Mesh and pass through shaders", function()
  local batch, lifts = g.newSpriteBatch(image, 3), {}
  for index = 0, 2 do batch:add(index * 40 + 4, 4, 0, 2) end
  for vertex = 1, 12 do lifts[vertex] = { vertex * 2 } end
  batch:attachAttribute("Lift", g.newMesh({ { "Lift", "float", 1 } }, lifts))
  g.setShader(g.newShader([[
    attribute float Lift;
    vec4 position(mat4 transform, vec4 vertex) { return transform * (vertex + vec4(0.0, Lift, 0.0, 0.0)); }]]))
  g.draw(batch)
  g.setShader(art.effect("", "vec4(uv, 0.0, 1.0)"))
  g.draw(batch, 0, 60)
end)

t.test("a batch counts and grows", function()
  local batch = g.newSpriteBatch(image)
  t.record(batch:type(), batch:typeOf("Drawable"), batch:getCount(), batch:getBufferSize())
  batch = g.newSpriteBatch(image, 2)
  for _ = 1, 5 do t.record(batch:add(), batch:getCount(), batch:getBufferSize()) end
  batch:clear()
  t.record(batch:getCount(), batch:getBufferSize(), batch:add())
  t.equal(batch:getTexture(), image)
  local canvas = g.newCanvas(2, 2)
  batch:setTexture(canvas)
  t.equal(batch:getTexture(), canvas)
end)

t.test("misuse of batches is refused", function()
  local batch, mesh = g.newSpriteBatch(image, 2), g.newMesh({ { "Lift", "float", 1 } }, 4)
  t.fails("size", g.newSpriteBatch, image, 0)
  t.fails("usage", g.newSpriteBatch, image, 1, "often")
  t.fails("Texture expected", g.newSpriteBatch)
  t.fails("sprite index", batch.set, batch, 3, 0, 0)
  t.fails("draw range", batch.setDrawRange, batch, 0, 1)
  t.fails("Drop", batch.attachAttribute, batch, "Drop", mesh)
  batch:attachAttribute("Lift", mesh)
  batch:add()
  batch:add()
  t.fails("too few vertices", g.draw, batch)
  t.fails("too few vertices", batch.attachAttribute, batch, "Lift", mesh)
  t.check(art.stillDraws())
end)
