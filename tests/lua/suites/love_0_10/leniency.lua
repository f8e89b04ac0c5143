local t = ...
require("harness.lenient")(t)
local old = require("harness.old")
local lg = love.graphics

t.test("a point's coordinate that is no number is 0", function()
  t.screen("points", function()
    lg.setPointSize(4)
    lg.points(nil, 10.5, 20.5, "x")
    lg.points({ false, 30.5 })
    lg.points({ { 40.5, false, 255, 0, 0 } })
  end)
end)

t.test("a Canvas is not drawn to itself", function()
  local canvas = lg.newCanvas(4, 4)
  lg.setCanvas(canvas)
  t.fails("itself", lg.draw, canvas)
end)

t.test("each Canvas keeps its own stencil", function()
  local first, second = lg.newCanvas(4, 1), lg.newCanvas(4, 1)
  for x, canvas in ipairs({ first, second }) do
    lg.setCanvas(canvas)
    lg.stencil(function() lg.rectangle("fill", x, 0, 1, 1) end)
    t.record(lg.getCanvas() == canvas)
  end
  lg.setStencilTest("equal", 1)
  first:renderTo(function() lg.rectangle("fill", 0, 0, 4, 1) end)
  t.record(lg.getCanvas() == second, first:newImageData():getString())
end)

t.test("a multisampled Canvas has a stencil", function()
  local canvas = lg.newCanvas(2, 1, "normal", 4)
  lg.setCanvas(canvas)
  lg.stencil(function() lg.rectangle("fill", 1, 0, 1, 1) end)
  lg.setStencilTest("equal", 1)
  lg.rectangle("fill", 0, 0, 2, 1)
  lg.setCanvas()
  t.record(canvas:newImageData():getString())
end)

t.test("renderTo ends with an error too", function()
  t.fails("stop", lg.newCanvas(1, 1).renderTo, lg.newCanvas(1, 1), function() error("stop") end)
  t.record(lg.getCanvas())
end)

t.test("multiply remembers its alpha mode", function()
  lg.setBlendMode("multiply")
  t.record(lg.getBlendMode())
  lg.setBlendMode("multiply", "premultiplied")
  t.record(lg.getBlendMode())
end)

t.test("the default offset of particles", function()
  local particles = lg.newParticleSystem(old.image(16))
  particles:setQuads(lg.newQuad(2, 4, 8, 8, 16, 16))
  t.record(particles:getOffset())
  local clone = particles:clone()
  particles:setOffset(5, 6)
  for _, system in ipairs({ clone, particles, particles:clone() }) do
    system:setQuads({ lg.newQuad(6, 8, 8, 8, 16, 16) })
    t.record(system:getOffset())
  end
end)

t.test("Text:set wraps, and a last line break adds no line", function()
  local text = lg.newText(lg.getFont())
  text:set("one two three", 40, "left")
  t.record(text:getDimensions())
  text:setf("one\n", 99, "left")
  t.record(text:getDimensions())
  text:setf({ { 255, 0, 0 }, "one\n\n" }, 99, "left")
  t.record(text:getDimensions())
end)

t.test("the colours of text are bytes", function()
  t.screen("text-bytes", function() lg.print({ { 256, 300, 255 }, "wrapped" }, 4, 4) end)
end)

t.test("mipmaps are not blended by default", function()
  t.record(lg.newImage(old.card(4), { mipmaps = true }):getMipmapFilter())
end)
