local t, art, g = ..., require("harness.art"), love.graphics

-- Visits to the same Canvas may be merged, but only where no draw could tell.

local function canvases(count, size, settings)
  local list = {}
  for index = 1, count do list[index] = g.newCanvas(size, size, settings or {}) end
  return unpack(list)
end

local function mark(canvas, index)
  art.paint(canvas, function() art.box(art.COLORS[index % 6 + 1], index * 2, index * 2, 8) end)
end

for name, settings in pairs({ plain = {}, multisampled = { msaa = 4 }, mipmapped = { mipmaps = "auto" } }) do
  t.scene("a " .. name .. " canvas is drawn after each change", function()
    local canvas = g.newCanvas(32, 32, settings)
    art.grid(4, 32, 32, { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }, function(step)
      if step == 7 then art.paint(canvas, g.clear) end
      mark(canvas, step)
      g.draw(canvas, 0, 0, 0, step % 4 == 0 and 0.5 or 1)
    end)
  end)
end

t.scene("independent canvases are visited in turn", function()
  local list = { canvases(6, 40) }
  for step = 0, 89 do mark(list[step % 6 + 1], math.floor(step / 6) + step % 3) end
  art.grid(3, 42, 48, list, function(canvas) g.draw(canvas) end)
end)

t.scene("two canvases feed each other", function()
  local from, to = canvases(2, 64)
  for step = 1, 9 do
    mark(from, step % 3)
    art.paint(to, function()
      g.clear()
      g.draw(from, 6, 4)
    end)
    from, to = to, from
  end
  g.draw(from)
  g.draw(to, 64, 32)
end)

t.scene("a chain of canvases is changed at its start", function()
  local first, second, third = canvases(3, 32)
  art.grid(1, 0, 32, { 1, 4, 8 }, function(step)
    art.paint(third, function() g.draw(second, 2, 0) end)
    art.paint(second, function() g.draw(first, 0, 2) end)
    mark(first, step)
    for index, canvas in ipairs({ first, second, third }) do g.draw(canvas, index * 40 - 40) end
  end)
end)

t.scene("a canvas is read through a shader and a mesh and a batch", function()
  local source = g.newCanvas(32, 32)
  local shader, image = art.effect("uniform Image other;", "Texel(other, uv)"), art.image(32)
  local mesh = g.newMesh({ { 0, 0, 0, 0 }, { 32, 0, 1, 0 }, { 32, 32, 1, 1 }, { 0, 32, 0, 1 } })
  local batch = g.newSpriteBatch(source)
  shader:send("other", source)
  mesh:setTexture(source)
  batch:add()
  for row, drawable in ipairs({ image, mesh, batch }) do
    art.paint(source, g.clear)
    for step = 0, 3 do
      mark(source, step * 3)
      g.setShader(drawable == image and shader or nil)
      g.draw(drawable, step * 32, row * 32 - 32)
    end
  end
end)

t.scene("an Image changes between visits", function()
  local left, right = canvases(2, 64)
  local image = art.image(8)
  for step = 1, 6 do
    art.paint(step % 2 == 0 and left or right, function() g.draw(image, step * 7, step * 7, 0, 2) end)
    image:replacePixels(art.solid(8, 8, art.COLORS[step]))
  end
  g.draw(left)
  g.draw(right, 64, 0)
end)

t.scene("a canvas is one of several targets between its own visits", function()
  local first, second = canvases(2, 64)
  mark(first, 1)
  mark(second, 2)
  art.paint({ first, second }, function()
    g.setScissor(8, 8, 20, 20)
    g.clear(1, 1, 1, 1)
  end)
  mark(second, 11)
  mark(first, 12)
  g.draw(first)
  g.draw(second, 64, 0)
end)

t.scene("a canvas is read back in the middle of a frame", function()
  local canvas = g.newCanvas(32, 32)
  art.grid(4, 32, 32, { 1, 3, 5, 7 }, function(step)
    g.draw(canvas, 0, 64)
    mark(canvas, step)
    g.draw(g.newImage(canvas:newImageData()))
    g.draw(canvas, 0, 32)
  end)
end)

t.test("a canvas keeps its picture over frames", function()
  local canvas = g.newCanvas(32, 32)
  for step = 1, 4 do
    mark(canvas, step * 2)
    g.present()
  end
  t.image("over-frames", canvas:newImageData())
end)

t.scene("random visits", function()
  local list, random = { canvases(6, 40) }, love.math.newRandomGenerator(7)
  for step = 1, 200 do
    local target, source, action = list[random:random(6)], list[random:random(6)], random:random(12)
    art.paint(target, function()
      if action == 1 then
        g.clear(step / 400, 0.1, 0.2, 1)
      elseif action < 6 and source ~= target then
        g.draw(source, random:random(-30, 30), random:random(-30, 30))
      else
        art.box(art.COLORS[step % 6 + 1], random:random(34), random:random(34), 6)
      end
    end)
    if step % 25 == 0 then g.draw(target, step / 25 * 16 - 16, 82, 0, 0.25) end
  end
  art.grid(3, 42, 41, list, function(canvas) g.draw(canvas) end)
end)

t.scene("a clear outlasts the frame that it ends", function()
  local read, drawn, marked = canvases(3, 32)
  local target = g.getCanvas()
  for index, canvas in ipairs({ read, drawn, marked }) do
    mark(canvas, index)
    art.paint(canvas, function() g.clear(0, index / 3, 1) end)
  end
  g.setCanvas()
  g.present()
  g.present()
  g.setCanvas(target)
  mark(marked, 4)
  g.draw(drawn, 40, 0)
  g.draw(marked, 80, 0)
  g.draw(g.newImage(read:newImageData()))
end)

t.test("frames of many passes and draws follow each other", function()
  local small, trail = { canvases(40, 4) }, g.newCanvas(320, 240)
  local function frame(number)
    for index, canvas in ipairs(small) do
      art.paint(canvas, function() art.box(art.COLORS[(index + number) % 6 + 1], 0, 0, 4) end)
    end
    art.paint(trail, function()
      for index = 0, 399 do g.draw(small[index % 40 + 1], index % 80 * 4, (number * 5 + math.floor(index / 80)) * 4) end
    end)
    g.draw(trail)
  end
  for number = 0, 10 do
    g.clear()
    frame(number)
    g.present()
  end
  t.screen("many-frames", function() frame(11) end)
end)
