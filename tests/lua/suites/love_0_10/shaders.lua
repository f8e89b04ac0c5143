local t = ...
local shaders = require("harness.old_shaders")

shaders.addCommonTests(t)

t.test("the current colour comes apart from the vertex's", function()
  shaders.record(t, shaders.both("shown = ConstantColor.bgra * VertexColor"))
end)

t.test("the quick gamma functions are powers, and only the pixel stage has them by default", function()
  shaders.record(t, shaders.effect("", "vec4(gammaToLinear(uv.x), linearToGamma(uv.x / 50.0), 0.0, 1.0)"))
  shaders.record(t, shaders.both("shown = vec4(linearToGamma(0.002), linearToGammaFast(0.002), 0.0, 1.0)"))
end)
