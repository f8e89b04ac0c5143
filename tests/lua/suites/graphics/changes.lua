local t, art, g = ..., require("harness.art"), love.graphics

-- A draw shows its objects as they were at the call, whatever happens to them before the frame ends.

local function cells(steps, draw)
  art.grid(4, 32, 32, steps, function(step)
    step()
    draw()
  end)
end

local function nothing() end

t.scene("an Image changes between draws", function()
  local pixels = art.card(8)
  local image, quad = g.newImage(pixels), g.newQuad(0, 0, 8, 8, 8, 8)
  cells({
    nothing,
    function() image:setFilter("nearest") end,
    function() pixels:setPixel(0, 0, 1, 1, 1, 1) end,
    function() image:replacePixels(pixels) end,
    function() image:replacePixels(art.solid(3, 3, art.YELLOW), nil, 1, 5, 5) end,
    function() quad:setViewport(4, 4, 8, 8) end,
    function() image:setWrap("repeat") end,
    function() image:replacePixels(art.solid(4, 4, art.CYAN)) end,
    function() image:setWrap("clamp") end,
    function() image:setFilter("linear") end,
  }, function() g.draw(image, quad, 2, 2, 0, 3.5) end)
  image:replacePixels(art.solid(8, 8, art.RED))
end)

t.scene("a Mesh changes between draws", function()
  local mesh = g.newMesh({ { 2, 2, 0, 0 }, { 30, 2, 1, 0 }, { 30, 30, 1, 1 }, { 2, 30, 0, 1 } })
  cells({
    nothing,
    function() mesh:setVertex(1, 10, 10, 0, 0, 1, 0, 0, 1) end,
    function() mesh:setVertexAttribute(3, 3, 0, 1, 0, 1) end,
    function() mesh:setTexture(art.image(8, "linear")) end,
    function() mesh:setVertices({ { 2, 2, 0, 0 }, { 20, 2, 1, 0 } }) end,
    function() mesh:setVertexMap(1, 2, 4) end,
    function() mesh:setVertexMap(2, 3, 4) end,
    function() mesh:setVertexMap() end,
    function() mesh:setDrawRange(1, 3) end,
    function() mesh:setTexture() end,
  }, function() g.draw(mesh) end)
  mesh:setVertex(2, 0, 0)
end)

t.scene("a SpriteBatch changes between draws", function()
  local image = art.image(8)
  local batch = g.newSpriteBatch(image, 2)
  cells({
    function() batch:add(2, 2) end,
    function() batch:add(12, 2) end,
    function() batch:add(22, 2) end,
    function() batch:set(1, 2, 12, 0, 2) end,
    function() image:replacePixels(art.solid(4, 4, art.YELLOW)) end,
    function() image:setFilter("linear") end,
    function() batch:setTexture(g.newImage(art.solid(4, 4, art.CYAN))) end,
    function() batch:clear() end,
    function() batch:add(8, 8, 0, 4) end,
  }, function() g.draw(batch) end)
  batch:clear()
end)

t.scene("a Text and its Font change between draws", function()
  local font = g.newFont(12)
  local text = g.newText(font, "ab")
  cells({
    nothing,
    function() text:set("cd") end,
    function() text:add("e", 16, 8) end,
    function() font:setFilter("nearest") end,
    function() text:setFont(g.newFont(8)) end,
    function() text:clear() end,
  }, function() g.draw(text, 0, 0, 0, 1.3) end)
end)

t.scene("uniforms change between draws", function()
  local shader = art.effect("uniform vec4 tint; uniform Image detail;", "tint * Texel(detail, uv)")
  local image, detail = art.image(4), art.image(8)
  shader:send("tint", { 1, 1, 1, 1 })
  shader:send("detail", detail)
  g.setShader(shader)
  for index, step in ipairs({
    nothing,
    function() shader:send("tint", { 1, 0.5, 0.5, 1 }) end,
    function() detail:replacePixels(art.solid(4, 4, art.YELLOW)) end,
    function() detail:setFilter("linear") end,
    function() shader:send("detail", g.newImage(art.solid(1, 1, art.CYAN))) end,
    function()
      g.setShader()
      shader:send("tint", { 0, 0, 1, 1 })
      g.setShader(shader)
    end,
  }) do
    step()
    g.draw(image, (index - 1) % 3 * 42, index > 3 and 48 or 0, 0, 10)
  end
  shader:send("tint", { 0, 0, 0, 0 })
end)

t.scene("objects are released after their draw", function()
  local canvas = art.paint(g.newCanvas(24, 24), function() g.circle("fill", 12, 12, 12) end)
  local batch = g.newSpriteBatch(art.image(24))
  batch:add()
  local mesh = g.newMesh({ { 0, 0 }, { 24, 0 }, { 0, 24 } })
  art.grid(4, 32, 32, { art.image(24), canvas, batch, mesh, g.newText(g.newFont(14), "Hi") }, function(object)
    g.draw(object, 4, 4)
    object:release()
    collectgarbage()
    g.draw(g.newImage(art.solid(24, 24, art.RED)), 0, 0, 0, 0.2)
  end)
end)

t.scene("objects are released while still in use", function()
  local image, font, shader = art.image(16), g.newFont(20), art.effect("", "Texel(tex, uv).bgra * color")
  local batch, canvas = g.newSpriteBatch(image), g.newCanvas(4, 4)
  g.setFont(font)
  g.setShader(shader)
  g.push("all")
  g.setCanvas(canvas)
  for _, object in ipairs({ image, font, shader, canvas }) do object:release() end
  collectgarbage()
  g.rectangle("fill", 0, 0, 2, 2)
  g.pop()
  batch:add(4, 4, 0, 3)
  g.draw(batch)
  g.print("kept", 60, 20)
  t.record(g.getFont():getHeight(), g.getShader(), batch:getTexture():getWidth())
end)

t.scene("text survives the growth of its glyph store", function()
  g.setNewFont(40)
  local text = g.newText(g.getFont(), "Ab")
  g.print("Cd", 64, 0)
  g.draw(text)
  local letters = {}
  for code = 33, 255 do letters[#letters + 1] = require("utf8").char(code) end
  g.print(table.concat(letters), 0, -100)
  g.draw(text, 0, 48)
  g.print("Éf", 64, 48)
end)
