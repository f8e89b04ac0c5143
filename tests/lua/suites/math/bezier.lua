local t = ...
local newBezierCurve = love.math.newBezierCurve

local function cubic() return newBezierCurve(0, 0, 10, 40, 50, -20, 80, 30) end

local function recordPoints(curve) t.record(curve:getDegree(), curve:getControlPointCount(), curve:render(0)) end

t.test("evaluate", function()
  local curve = cubic()
  for _, at in ipairs({ 0, 0.3, 1 }) do t.record(curve:evaluate(at)) end
  t.recordError(curve.evaluate, curve, 1.1)
  t.recordError(curve.evaluate, newBezierCurve({ 1, 2 }), 0)
end)

t.test("control points wrap around", function()
  local curve = cubic()
  for _, index in ipairs({ 0, 1, 4, 5, -1, -6 }) do t.record(curve:getControlPoint(index)) end
  curve:setControlPoint(-2, 7, 8)
  curve:insertControlPoint(1, 1)
  for _, index in ipairs({ 1, 7, 10, -9, 0 }) do curve:insertControlPoint(index, 2, index) end
  curve:removeControlPoint(2)
  curve:removeControlPoint(-1)
  recordPoints(curve)
end)

t.test("an empty curve", function()
  local curve = newBezierCurve()
  t.recordError(curve.getControlPoint, curve, 1)
  t.recordError(curve.removeControlPoint, curve, 1)
  curve:insertControlPoint(3, 4, 9)
  t.record(curve:getControlPoint(1))
end)

t.test("moving", function()
  local curve = cubic()
  curve:translate(1, 2)
  curve:rotate(0.5)
  curve:rotate(1, 5, 6)
  curve:scale(2)
  curve:scale(0.3, 7, 8)
  recordPoints(curve)
end)

t.test("derived curves", function()
  local curve = cubic()
  recordPoints(curve:getDerivative())
  recordPoints(curve:getSegment(0.2, 0.7))
  t.recordError(curve.getSegment, curve, 0.5, 0.5)
  t.recordError(curve.getSegment, curve, -1, 0.5)
end)

t.test("render", function()
  local curve = cubic()
  t.record(#curve:render(), curve:render(2), curve:render(-1))
  t.record(#curve:renderSegment(0.1, 0.6), curve:renderSegment(0.25, 0.8, 2))
  t.record(curve:renderSegment(0.5, 0.5), curve:renderSegment(0.8, 0.2, 1))
end)

t.ours("wild arguments", function()
  local curve = cubic()
  t.fails("too much", curve.render, curve, 1e9)
  t.equal(curve:renderSegment(-5, 5, 1), curve:render(1))
  t.equal(select("#", curve:getControlPoint(-1 / 0)), 2)
  t.fails("degree < 1", curve.getDerivative, newBezierCurve(1, 2))
end)
