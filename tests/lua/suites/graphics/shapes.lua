local t, art, g = ..., require("harness.art"), love.graphics

local function bothModes(name, shapes, draw)
  for _, look in ipairs({ { "fill", "smooth" }, { "line", "rough" }, { "line", "smooth" } }) do
    t.scene(name .. (look[1] == "fill" and " filled" or " " .. look[2]), function()
      g.setLineStyle(look[2])
      art.grid(4, 32, 32, shapes, function(shape, index)
        g.setColor(art.COLORS[index % 6 + 1])
        draw(look[1], unpack(shape))
      end)
    end)
  end
end

bothModes("rectangles", {
  { 4, 4, 24, 20 }, { 4.5, 4.5, 23, 20 }, { 4.3, 4.7, 22.4, 20.1 }, { 28, 28, -20, -24 },
  { 4, 4, 24, 24, 6 }, { 4, 4, 24, 24, 10, 4 }, { 4, 4, 24, 24, 8, 8, 2 }, { 4, 8, 24, 16, 100 },
  { 4, 4, 24, 24, 0, 5 }, { 4, 4, 24, 3, 1 }, { 4, 4, 24, 24, -3, -3 }, { 4, 4, 24, 24, 9, 9, 0 },
}, function(...) g.rectangle(...) end)

bothModes("circles", {
  { 16, 16, 13 }, { 16.5, 16.5, 8 }, { 16, 16, 2 }, { 16, 16, -10 },
  { 16, 16, 13, 3 }, { 16, 16, 13, 4 }, { 16, 16, 13, 7 }, { 16, 16, 13, 100 },
}, function(...) g.circle(...) end)

bothModes("ellipses", {
  { 16, 16, 14, 7 }, { 16, 16, 5, 14 }, { 16, 16, 14, 9, 5 }, { 16, 16, -12, 8 }, { 16, 16, 12 },
}, function(...) g.ellipse(...) end)

bothModes("arcs", {
  { 16, 16, 13, 0, 2 }, { "pie", 16, 16, 13, 1, 5.5 }, { "open", 16, 16, 13, 0, 4 }, { "closed", 16, 16, 13, 0, 4 },
  { 16, 16, 13, 2, 0.5 }, { 16, 16, 13, 0, 7 }, { "open", 16, 16, 13, -1, -4 }, { "closed", 16, 16, 13, 0, 4, 3 },
  { 16, 16, 13, 1, 1 }, { 16, 16, 13, 0, 3, 2 }, { "open", 16, 16, 13, 0, -9 }, { "closed", 4, 16, 24, -0.03, 0.03 },
}, function(...) g.arc(...) end)

bothModes("polygons", {
  { 4, 4, 28, 8, 12, 28 }, { { 4, 4, 12, 28, 28, 8 } }, { 16, 3, 29, 13, 24, 28, 8, 28, 3, 13 },
  { 4, 4, 28, 4, 28, 28, 20, 12, 4, 28 }, { 4, 4, 28, 28, 28, 4, 4, 28 },
}, function(...) g.polygon(...) end)

t.scene("the number of segments follows the scale", function()
  art.grid(2, 64, 48, { 1, 4, 20, 0.25 }, function(scale)
    g.scale(scale)
    g.circle("fill", 16 / scale, 24 / scale, 15 / scale)
    g.rectangle("fill", 33 / scale, 4 / scale, 29 / scale, 40 / scale, 12 / scale)
  end)
end)

t.scene("translucent shapes cover each pixel once", function()
  g.setColor(1, 1, 1, 0.4)
  g.circle("fill", 40, 40, 35)
  g.rectangle("fill", 50, 20, 70, 50, 15)
  g.arc("fill", 64, 64, 30, 0, 4)
  g.rectangle("fill", 10, 10, 0, 50)
  g.circle("fill", 10, 90, 0)
end)

t.scene("shapes far outside the target are clipped", function()
  art.box(art.BLUE, -10000, -10000, 10040, 20000)
  g.circle("fill", 1080, 48, 1000)
  g.polygon("fill", -500, 80, 900, 90, 60, 3000)
end)

t.scene("points", function()
  art.grid(4, 32, 48, { 1, 2, 3, 6 }, function(size)
    g.setPointSize(size)
    g.points(6.5, 6.5, 20.25, 6.75)
    g.points({ 6.5, 20.5, 20.75, 20.25 })
    g.setColor(1, 1, 0.5)
    g.points({ { 6.5, 34.5, 1, 0, 0 }, { 20.5, 34.5, 0, 1, 1, 0.5 }, { 13.5, 44.5 } })
    g.scale(2)
    g.points(5.25, 35.25)
  end)
end)

t.scene("points on pixel corners", function()
  art.grid(4, 32, 48, { 1, 2, 3, 4, 1.4, 2.5, 0.4 }, function(size)
    g.setPointSize(size)
    g.points(8, 8, 20, 8.5, 8.5, 20)
  end)
end)

t.test("bad shapes are refused", function()
  t.fails("draw mode", g.rectangle, "solid", 0, 0, 1, 1)
  t.fails("draw mode", g.circle, "solid", 0, 0, 1)
  t.fails("number expected", g.ellipse, "fill", 0, 0)
  t.fails("arc mode", g.arc, "fill", "half", 0, 0, 1, 0, 1)
  t.fails("three vertices", g.polygon, "fill", 0, 0, 1, 1)
  t.fails("multiple of two", g.polygon, "fill", 0, 0, 1, 1, 2, 2, 3)
  t.fails("multiple of two", g.points, 0, 0, 1)
  t.check(art.stillDraws())
end)

t.scene("outlines with no area", function()
  art.grid(4, 32, 32, {
    { "rectangle", 10, 3, 0, 12 }, { "rectangle", 3, 10, 12, 0 }, { "rectangle", 10, 20, 0, -12 },
    { "rectangle", 10, 10, 0, 0 }, { "rectangle", 10.25, 3.25, 0.5, 12 }, { "rectangle", 20.25, 20.25, -12, -12 },
    { "circle", 16, 16, 0 }, { "circle", 16, 16, 10, 2 }, { "ellipse", 16.25, 16.25, 10, 0, 12 },
    { "arc", "closed", 16, 16, 10, 0, 1, 1 }, { "polygon", 4, 10, 14, 10, 24, 10 },
  }, function(shape) love.graphics[shape[1]]("line", unpack(shape, 2)) end)
end)
