-- The tests of shaders that 0.10 and 0.9 have in common. Each version's suite records its own results.
local old = require("harness.old")
local lg = love.graphics
local shaders = {}

local EFFECT = "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 xy) { return %s; }"

--- Code whose effect returns `result`.
function shaders.effect(declarations, result)
  return declarations .. "\n" .. EFFECT:format(result)
end

--- Code that runs `statements` for each vertex, where `shown` is a varying, and whose effect returns `result`.
function shaders.both(statements, result)
  local position = "vec4 position(mat4 matrix, vec4 point) { %s; return matrix * point; }"
  return ("varying vec4 shown;\n#ifdef VERTEX\n%s\n#else\n%s\n#endif"):format(
    position:format(statements), EFFECT:format(result or "shown"))
end

local function pixels(canvas)
  return (canvas.newImageData or canvas.getImageData)(canvas)
end

--- Records two pixels of an Image that is drawn, moved and tinted, through a Shader or its code.
function shaders.record(t, shader)
  local canvas = lg.newCanvas(10, 10)
  lg.setShader(type(shader) == "string" and lg.newShader(shader) or shader)
  lg.setColor(255, 200, 100)
  canvas:renderTo(function() lg.draw(old.image(8), 2, 1) end)
  lg.setShader()
  for _, place in ipairs({ { 3, 6 }, { 8, 2 } }) do
    local red, green, blue, alpha = pixels(canvas):getPixel(unpack(place))
    t.recordWithin(0.01, red / 255, green / 255, blue / 255, alpha / 255)
  end
end

local function addLanguageTests(t)
  t.test("the words of later versions are ordinary names", function()
    for name in ("filter active common smooth flat uint case double image2D MainTex ArrayImage ClipSpaceFromLocal")
      :gmatch("%S+") do
      local shader = lg.newShader(shaders.effect(("extern float first, %s, last;"):format(name), "color * " .. name))
      shader:send(name, 0.75)
      shaders.record(t, shader)
      shaders.record(t, shaders.effect(("float %s(float x) { return x; }"):format(name), name .. "(uv.x) * color"))
    end
  end)

  t.test("a game's MainTex is not the texture being drawn", function()
    local shader = lg.newShader(shaders.effect("extern Image MainTex;", "Texel(MainTex, uv) * Texel(_tex0_, uv.yx)"))
    shader:send("MainTex", old.image(2))
    shaders.record(t, shader)
  end)

  t.test("a sampler that was sent nothing reads the texture being drawn", function()
    shaders.record(t, shaders.effect("extern Image other;", "Texel(other, uv)"))
  end)

  t.test("what drivers let pass", function()
    for _, code in ipairs({
      shaders.effect("; struct Pair { float a; };; float half_(float x) { return x / 2.0; };", "color * half_(1.5)"),
      shaders.effect("#define ON defined(PIXEL)\n#if ON && __VERSION__ == 120\n#define K 0.5\n#endif", "K * color"),
      shaders.effect("int floor(float x) { return 1; }", "color * float(floor(uv.x))"),
      "vec4 effect(const vec4 color, const Image tex, in vec2 uv, inout vec2 xy) { xy /= 10.0; return vec4(xy, uv); }",
      "vec4 position(const mat4 matrix, const vec4 point) { return matrix * point; }",
      "void effects(vec4 color, Image tex, vec2 uv, vec2 xy) { gl_FragColor = color; }",
    }) do shaders.record(t, code) end
  end)

  t.test("the names of fixed-function OpenGL", function()
    for _, code in ipairs({
      "vec4 position(mat4 matrix, vec4 point) { return ftransform(); }",
      shaders.both("shown = vec4(gl_Vertex.xy / 8.0, gl_Normal.zz)"),
      shaders.both("shown = gl_Color * gl_TextureMatrix[0] * VertexColor"),
      shaders.both("shown = vec4(gl_ModelViewMatrix[3].xy, -gl_ModelViewMatrixInverse[3].y, 4.0) / 4.0"),
      shaders.both("shown = vec4(-gl_ProjectionMatrix[2].z)"),
      shaders.both("gl_FrontColor = point / 8.0 + 0.5", "gl_Color * color"),
      shaders.both("gl_TexCoord[2] = point / 8.0; gl_FogFragCoord = 0.75", "vec4(gl_TexCoord[2].xyz, gl_FogFragCoord)"),
      "varying vec4 gl_TexCoord[1];"
        .. shaders.both("gl_TexCoord[0] = point.yxzw / 8.0", "vec4(gl_TexCoord[0].xy, uv)"),
      shaders.effect("", "vec4(TransformMatrix[3].xy / 4.0, gl_FrontFacing, 1.0)"),
    }) do shaders.record(t, code) end
  end)
end

local function addDrawingTests(t)
  t.test("a vertex shader gets each drawable's own coordinates", function()
    local image, canvas = old.image(8), lg.newCanvas(8, 8)
    canvas:setFilter("nearest", "nearest")
    canvas:renderTo(function() lg.draw(image) end)
    local batch = lg.newSpriteBatch(image, 2)
    batch:add(0, 0)
    batch:add(10, 2)
    local draws = {
      function() lg.draw(image, 4, 4, 0, 2, 2, 1, 1) lg.draw(image, 40, 30) end,
      function() lg.draw(image, lg.newQuad(2, 2, 4, 6, 8, 8), 10, 4, 0, 3, 2) end,
      function() lg.draw(canvas, 20, 10) end,
      function() lg.draw(batch, 10, 10) end,
      function() lg.rectangle("fill", 4, 4, 10, 6) lg.rectangle("line", 4.25, 14.25, 10, 6) end,
      function() lg.circle("fill", 12, 12, 8, 4) end,
      function() lg.line(2, 4.25, 20, 4.25, 20, 16) end,
      function() lg.print("Ab", 10, 4) lg.print("c", 40, 4) end,
      function() lg.printf("one two", 6, 2, 30) end,
      function() lg.setPointSize(2) if lg.points then lg.points(5, 5) else lg.point(5, 5) end end,
    }
    t.screen("own-coordinates", function()
      lg.setShader(lg.newShader("vec4 position(mat4 m, vec4 p) { return m * vec4(p.xy * 2.0, p.zw); }"))
      lg.setLineStyle("rough")
      for index, draw in ipairs(draws) do
        lg.origin()
        lg.translate((index - 1) % 4 * 80, math.floor((index - 1) / 4) * 80)
        lg.setColor(255, 255 - index * 10, 120 + index * 10)
        draw()
      end
    end)
  end)

  t.test("one colour goes to every Canvas", function()
    for _, shader in ipairs({ false, lg.newShader(shaders.effect("", "color.bgra")) }) do
      local first, second = lg.newCanvas(1, 1), lg.newCanvas(1, 1)
      lg.setShader(shader or nil)
      lg.setCanvas(first, second)
      lg.setColor(255, 100, 0)
      lg.rectangle("fill", 0, 0, 1, 1)
      lg.setCanvas()
      t.record(pixels(first):getPixel(0, 0))
      t.record(pixels(second):getPixel(0, 0))
    end
  end)
end

function shaders.addCommonTests(t)
  addLanguageTests(t)
  addDrawingTests(t)
end

return shaders
