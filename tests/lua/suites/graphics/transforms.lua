local t, art, g = ..., require("harness.art"), love.graphics

local image = art.image(16)

local function figure()
  g.draw(image, -8, -8)
  art.box(art.YELLOW, 9, -2, 6, 4)
end

t.scene("each transform", function()
  art.grid(3, 42, 48, {
    { "translate", 3, -5 }, { "rotate", 0.6 }, { "scale", 1.25 }, { "scale", -1, 2 }, { "shear", 0.5, 0.2 },
    { "applyTransform", love.math.newTransform(1, 2, -1, 1.2, 0.8, 2, 2, 0.1, 0) },
  }, function(step)
    g.translate(20, 24)
    g[step[1]](unpack(step, 2))
    figure()
  end)
end)

t.scene("transforms nest", function()
  g.translate(64, 48)
  for spoke = 1, 5 do
    g.push()
    g.rotate(spoke * 1.25)
    g.translate(26, 0)
    g.scale(0.5 + spoke / 6)
    figure()
    g.pop()
  end
  g.replaceTransform(love.math.newTransform(12, 12))
  figure()
  g.origin()
  art.box(art.RED, 120, 88, 8)
end)

t.scene("the arguments of draw", function()
  art.grid(4, 32, 32, {
    {}, { 8, 8 }, { 16, 4, 0.7 }, { 4, 4, 0, 1.5 }, { 4, 4, 0, 1.5, 0.5 }, { 24, 24, 0, -1, -1 },
    { 16, 16, 1, 1, 1, 8, 8 }, { 8, 8, 0, 1, 1, 0, 0, 0.4 }, { 16, 16, 0.3, 1, 1.2, 8, 8, -0.3, 0.2 },
    { love.math.newTransform(16, 16, 2, 1.3, 1, 8, 8) }, { 8, [5] = 1.5 },
  }, function(arguments) g.draw(image, unpack(arguments, 1, table.maxn(arguments))) end)
end)

local function matrix(...) return love.math.newTransform():setMatrix(...) end
local PERSPECTIVE = { 1, 0, 0, 8, 0, 1, 0, 8, 0, 0, 1, 0, 0.008, 0.002, 0, 1 }

t.scene("images and shapes ignore perspective", function()
  g.applyTransform(matrix(PERSPECTIVE))
  g.draw(image, 0, 0, 0, 4)
  art.box(art.RED, 80, 0, 60, 30)
  g.circle("fill", 110, 70, 25)
  g.setLineStyle("rough")
  g.setLineWidth(4)
  g.line(0, 80, 70, 80, 70, 110)
end)

t.scene("meshes and batches are drawn in perspective", function()
  local mesh = g.newMesh({ { 0, 0, 0, 0 }, { 16, 0, 1, 0 }, { 16, 16, 1, 1 }, { 0, 16, 0, 1 } })
  local batch = g.newSpriteBatch(art.image(16, "linear"))
  mesh:setTexture(batch:getTexture())
  g.draw(mesh, matrix(PERSPECTIVE):scale(5))
  batch:add(100, 0, 0, 20, 8)
  g.applyTransform(matrix(PERSPECTIVE))
  g.draw(batch)
end)

t.scene("depths beyond ten are clipped", function()
  art.grid(3, 42, 48, { -11, -9, 0, 5, 9, 11 }, function(depth)
    g.applyTransform(matrix(1, 0, 0, 20, 0, 1, 0, 24, 0, 0, 1, depth, 0, 0, 0, 1))
    figure()
  end)
end)

t.test("points go through the transform and back", function()
  t.record(g.transformPoint(3, 4))
  g.translate(10, 20)
  g.rotate(0.5)
  g.scale(2, 3)
  g.shear(0.1, 0.2)
  t.record(g.transformPoint(3, 4))
  t.record(g.inverseTransformPoint(30, 40))
  local transform = love.math.newTransform(5, 6)
  g.replaceTransform(transform)
  transform:scale(9)
  t.record(g.transformPoint(1, 1))
  g.scale()
  t.record(g.transformPoint(1, 1))
  t.fails("Transform expected", g.applyTransform, 1)
  t.fails("number expected", g.translate, 1)
end)

t.test("push can apply a Transform", function()
  g.translate(1, 1)
  g.push("transform", love.math.newTransform(5, 6, 0, 2))
  t.record(g.transformPoint(1, 1))
  g.pop()
  t.record(g.transformPoint(1, 1))
end)
