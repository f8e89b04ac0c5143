local t = ...
local math = love.math

t.test("triangulate", function()
  t.record(math.triangulate(0, 0, 0, 5, 5, 0))
  t.record(math.triangulate({ 0, 0, 10, 0, 10, 10, 0, 10 }))
  t.record(math.triangulate(0, 10, 10, 10, 10, 0, 5, 0, 0, 0))
  t.record(math.triangulate(0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30))
  t.record(math.triangulate(0, 30, 10, 30, 10, 10, 20, 10, 20, 30, 30, 30, 30, 0, 0, 0))
  t.recordError(math.triangulate, 0, 0, 1, 1)
  t.fails("number expected", math.triangulate, { 0, 0, 1, 1, 2, 0, 3 })
  t.fails("Cannot triangulate", math.triangulate, 0 / 0, 0, 0 / 0, 1, 0 / 0, 2, 0 / 0, 3)
end)

t.test("isConvex", function()
  t.record(math.isConvex(0, 0, 10, 0, 10, 10, 0, 10), math.isConvex({ 0, 10, 10, 10, 10, 0, 5, 0, 0, 0 }))
  t.record(math.isConvex(0, 0, 10, 0, 3, 3, 0, 10), math.isConvex(0, 0, 1, 1), math.isConvex(0, 0, 1, 1, 2, 2))
end)

t.ours("a straight last corner does not hide a dent", function()
  t.equal(math.isConvex(0, 0, 10, 0, 3, 3, 0, 10, 0, 5), false)
end)

t.ours("too many vertices", function()
  local polygon = {}
  for index = 1, 50000 do polygon[index] = index end
  t.fails("the limit is", math.triangulate, polygon)
end)
