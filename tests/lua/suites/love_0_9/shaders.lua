local t = ...
local shaders = require("harness.old_shaders")

shaders.addCommonTests(t)

t.test("the names that came with 0.10 are free", function()
  for name in ("gammaCorrectColor gammaToLinear linearToGammaFast VideoTexel ConstantColor"):gmatch("%S+") do
    shaders.record(t, shaders.effect(("vec4 %s(vec4 c) { return c.bgra; }"):format(name), name .. "(color)"))
  end
end)

t.test("LÖVE's attributes and varyings are OpenGL's", function()
  shaders.record(t, shaders.both("shown = gl_MultiTexCoord0 * Texel(_tex0_, vec2(0.9))"))
  shaders.record(t, shaders.both("VaryingTexCoord.x += 0.25", "gl_TexCoord[0] * gl_Color"))
end)
