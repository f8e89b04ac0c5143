local t, art, g = ..., require("harness.art"), love.graphics

local ZIGZAG = { 6, 38, 14, 8, 24, 34, 36, 20, 28, 10 }

for _, style in ipairs({ "rough", "smooth" }) do
  for _, join in ipairs({ "miter", "bevel", "none" }) do
    t.scene(style .. " " .. join, function()
      g.setLineStyle(style)
      g.setLineJoin(join)
      art.grid(3, 42, 48, { { 1, 1 }, { 2.5, 1 }, { 6, 0.5 } }, function(pen)
        g.setLineWidth(pen[1])
        g.setColor(1, 1, 0.5, pen[2])
        g.line(ZIGZAG)
        g.polygon("line", 8, 56, 34, 60, 30, 88, 10, 80)
      end)
    end)
  end

  t.scene(style .. " straight lines", function()
    g.setLineStyle(style)
    art.grid(4, 32, 32, { 0.3, 1, 2, 3 }, function(width)
      g.setLineWidth(width)
      g.line(4, 4, 28, 4)
      g.line(4, 12.5, 16, 12.5, 28, 12.5)
      g.line(8, 20, 8, 50)
      g.line(20.5, 50, 20.5, 20)
      g.line(4, 60, 28, 90)
    end)
  end)

  t.scene(style .. " lines under a transform", function()
    g.setLineStyle(style)
    art.grid(2, 64, 48, { { 4, 4, 0 }, { 4.7, 1, 0 }, { 0.5, 0.5, 0 }, { -2, 2, 0.3 } }, function(how)
      g.translate(32, 24)
      g.rotate(how[3])
      g.scale(how[1], how[2])
      g.rectangle("line", -20 / how[1], -14 / how[2], 40 / how[1], 28 / how[2])
      g.line(-12 / how[1], -6 / how[2], 12 / how[1], 6 / how[2])
    end)
  end)
end

t.scene("the smooth edge follows pop and origin and replaceTransform", function()
  g.push()
  g.scale(8)
  g.pop()
  g.line(4, 4, 120, 20)
  g.scale(8)
  g.origin()
  g.line(4, 24, 120, 40)
  g.replaceTransform(love.math.newTransform(0, 0, 0, 4))
  g.line(1, 12, 30, 15)
  g.origin()
  g.applyTransform(love.math.newTransform(0, 0, 0, 4))
  g.line(1, 18, 30, 22)
end)

t.scene("a line that ends where it starts is closed", function()
  g.setLineWidth(7)
  g.line(12, 12, 54, 16, 30, 80, 12, 12)
  g.line(72, 12, 114, 16, 90, 80, 72.5, 14)
end)

t.test("line settings", function()
  t.record(g.getLineWidth(), g.getLineStyle(), g.getLineJoin(), g.getPointSize())
  g.setLineWidth(2.5)
  g.setLineStyle("rough")
  g.setLineJoin("bevel")
  g.setPointSize(3.5)
  t.record(g.getLineWidth(), g.getLineStyle(), g.getLineJoin(), g.getPointSize())
  t.fails("line style", g.setLineStyle, "wavy")
  t.fails("line join", g.setLineJoin, "round")
  t.fails("two vertices", g.line, 1, 2)
  t.fails("multiple of two", g.line, 1, 2, 3, 4, 5)
end)

local function forEveryPen(check)
  for _, style in ipairs({ "rough", "smooth" }) do
    for _, join in ipairs({ "miter", "bevel", "none" }) do
      check(function(...)
        local points = { ... }
        return art.render(48, 48, function()
          g.setLineWidth(4)
          g.setLineStyle(style)
          g.setLineJoin(join)
          g.line(points)
        end)
      end, style .. " " .. join)
    end
  end
end

t.ours("repeated points change nothing", function()
  forEveryPen(function(line, pen)
    local plain = line(8, 8, 30, 12, 40, 40):getString()
    t.check(line(8, 8, 8, 8, 30, 12, 40, 40):getString() == plain, pen .. ", at the start")
    t.check(line(8, 8, 30, 12, 30, 12, 30, 12, 40, 40):getString() == plain, pen .. ", in the middle")
    t.check(line(8, 8, 30, 12, 40, 40, 40, 40):getString() == plain, pen .. ", at the end")
    t.check(not line(8, 8, 8, 8):getString():find("%Z"), pen .. ", with no length")
  end)
end)

t.ours("a line that doubles back covers its whole reach and no more", function()
  forEveryPen(function(line, pen)
    local pixels = line(24, 4, 24, 38, 24, 20)
    for y = 5, 36 do
      for x = 23, 24 do t.check(select(4, pixels:getPixel(x, y)) > 0.9, pen .. ", row " .. y) end
    end
    t.equal({ select(4, pixels:getPixel(24, 45)), (select(4, pixels:getPixel(30, 30))) }, { 0, 0 })
  end)
end)
