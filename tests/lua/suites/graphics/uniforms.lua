local t, art, g = ..., require("harness.art"), love.graphics

local GLSL3 = "#pragma language glsl3\n"

--- Records the four numbers that `expression` gives, first as declared and then after each list of send arguments.
local function sends(name, declarations, expression, ...)
  local steps = { ... }
  t.test(name, function()
    local shader = art.effect(declarations, "vec4(" .. expression .. ")")
    local function observe()
      t.recordWithin(0.002, art.render(1, 1, function()
        g.setBlendMode("replace", "premultiplied")
        g.setShader(shader)
        g.rectangle("fill", 0, 0, 1, 1)
      end, { format = "rgba16f" }):getPixel(0, 0))
    end
    observe()
    for _, arguments in ipairs(steps) do
      shader[arguments.method or "send"](shader, unpack(arguments))
      observe()
    end
  end)
end

local function counting(count, first)
  local list = {}
  for index = 1, count do list[index] = index + (first or 1) - 1 end
  return list
end

local function floats(count) return love.data.pack("data", ("f"):rep(count), unpack(counting(count))) end

sends("floats", "extern number a; uniform vec3 b;", "a, b", { "a", 1.5 }, { "b", { 2, -3, 4, 5 } }, { "a", "7", 8 })
sends("vectors", "uniform vec2 a; uniform vec4 b;", "a, b.zw", { "a", { 1, 2 } }, { "b", { 3, 4, 5, 6 } })
sends("integers", "uniform int a; uniform ivec3 b;", "a, b", { "a", -7.9 }, { "b", { 1, -2, 300 } })
sends("integer vectors", "uniform ivec2 a; uniform ivec4 b;", "a, b.xw", { "a", { 1, 2 } }, { "b", { 3, 4, 5, 6 } })
sends("unsigned integers", GLSL3 .. "uniform uint a; uniform uvec3 b;", "a, b", { "a", 9 }, { "b", { 1, 2, 3 } })
sends("booleans", "uniform bool a; uniform bvec3 b;", "a, b", { "a", true }, { "b", { true, false, true } },
  { "a", false })
sends("single components", "uniform vec4 a; uniform mat2 b;", "a.w, a[1], b[1].x, b[0][1]", { "a", { 1, 2, 3, 4 } },
  { "b", { 5, 6, 7, 8 } })
sends("fixed places in long arrays", "uniform float a[600]; uniform vec2 b[600];", "a[3], a[598], b[299].y, b[2].x",
  { "a", unpack(counting(600)) }, { "b", floats(1200) })
sends("pairs at fixed places in a long array", "uniform vec2 a[600];", "a[4], a[301]", { "a", floats(1200) })
sends("a fixed component at a computed place", "uniform vec2 a[600]; uniform int i;", "a[i].y, a[i + 1].x, a[i + 1]",
  { "a", floats(1200) }, { "i", 7 })
sends("float arrays", "uniform float a[4];", "a[0], a[1], a[2], a[3]", { "a", 1, 2, 3, 4, 5 }, { "a", 9, 8 })
sends("vector arrays", "uniform vec2 a[2]; uniform vec3 b[2]; uniform float c;", "a[1], b[1].z, c",
  { "a", { 1, 2 }, { 3, 4 } }, { "c", 0.5 }, { "b", { 5, 6, 7 }, { 8, 9, 10 } })
sends("integer and boolean arrays", "uniform int a[3]; uniform bool b[2];", "a[1], a[2], b[0], b[1]",
  { "a", 1, 2, 3 }, { "b", false, true })
sends("an array is indexed by a uniform", "#define N 32\nconst int M = N * 2; uniform vec2 a[M]; uniform int i;",
  "a[i], a[i + 1]", { "a", { 1, 2 }, { 3, 4 }, { 5, 6 } }, { "i", 1 })
sends("mat2", "uniform mat2 m;", "m[0], m[1]", { "m", counting(4) }, { "m", { { 5, 6 }, { 7, 8 } } },
  { "m", "column", counting(4) }, { "m", "column", { { 5, 6 }, { 7, 8 } } }, { "m", "row", counting(4) })
sends("mat3", "uniform mat3 m;", "m[1], m[2].x", { "m", counting(9) }, { "m", "column", counting(9) },
  { "m", { counting(3), counting(3, 11), counting(3, 21) } })
sends("mat4", "uniform mat4 m;", "m * vec4(1.0, 2.0, 0.0, 1.0)", { "m", counting(16) }, { "m", "column", counting(16) },
  { "m", { counting(4), counting(4, 11), counting(4, 21), counting(4, 31) } },
  { "m", love.math.newTransform(10, 20, 0, 2, 3) })
sends("matrices that are not square", GLSL3 .. "uniform mat2x3 m;", "m[1], m[0].y", { "m", "column", counting(6) })
sends("matrix arrays", "uniform mat2 a[2]; uniform mat3 b[2];", "a[1][0], b[1][2].xy",
  { "a", counting(4), counting(4, 11) }, { "b", "column", counting(9), counting(9, 21) })
sends("structs", "struct Light { vec2 at; float power; bool on; }; uniform Light sun;", "sun.at, sun.power, sun.on",
  { "sun.at", { 1, 2 } }, { "sun.power", 3 }, { "sun.on", true })
sends("arrays of nested structs",
  "struct Inner { float w[2]; }; struct Outer { vec3 c; Inner inner; }; uniform Outer all[2];",
  "all[0].c.z, all[1].c.x, all[1].inner.w[0], all[1].inner.w[1]",
  { "all[1].c", { 1, 2, 3 } }, { "all[0].c", { 4, 5, 6 } }, { "all[1].inner.w", 7, 8 })
sends("initialisers", "const float K = 2.0; uniform float a = K * 1.5, b = -1; uniform vec2 c = vec2(0.5);", "a, b, c",
  { "b", 4 })
sends("initialisers of arrays and matrices",
  "uniform float a[2] = float[2](1.0, 2.0); uniform mat2 m = mat2(3.0); uniform bool on = true;",
  "a[0], a[1], m[1][1], on", { "a", 5 })
sends("Data", "uniform vec4 a;", "a", { "a", floats(4) }, { "a", floats(8), 8 }, { "a", floats(8), 16, 16 })
sends("Data for arrays is tightly packed", "uniform vec3 a[2]; uniform float b[3];", "a[1].xz, b[1], b[2]",
  { "a", floats(6) }, { "b", floats(3) }, { "b", floats(9), 20, 8 })
sends("Data for matrices", "uniform mat3 m;", "m[1], m[2].x", { "m", floats(9) }, { "m", "column", floats(9) },
  { "m", floats(12), "row", 4, 36 })
sends("Data for integers", "uniform ivec2 a;", "a, 0, 0", { "a", love.data.pack("data", "i4i4", -3, 4) })
sends("sendColor", "uniform vec4 a; uniform vec3 b[2];", "a.xw, b[1].xy",
  { "a", { 0.25, 0, 0, 0.5 }, method = "sendColor" }, { "b", { 0, 0, 0 }, { 2, -1, 0 }, method = "sendColor" },
  { "a", floats(4), method = "sendColor" })

t.scene("extra textures", function()
  local shader = art.effect("uniform Image mask; extern Image tiles[2]; uniform sampler2D unsent;",
    "(xy.y < 48.0 ? Texel(tiles[0], uv * 2.0) : Texel(tiles[1], uv * 2.0)) * Texel(mask, uv) * Texel(unsent, uv)")
  local tile = art.image(8)
  tile:setWrap("repeat")
  shader:send("tiles", tile, art.image(4, "linear"))
  shader:send("mask", art.paint(g.newCanvas(32, 32), function() g.circle("fill", 16, 16, 15) end))
  g.setShader(shader)
  g.draw(art.image(4), 0, 0, 0, 32, 24)
end)

t.scene("both stages share uniforms and textures", function()
  local shader = g.newShader([[
    uniform float amount;
    uniform Image heights;
    #ifdef VERTEX
    vec4 position(mat4 transform, vec4 vertex) {
      vertex.y += Texel(heights, VertexTexCoord.xy).r * amount;
      return transform * vertex;
    }
    #endif
    #ifdef PIXEL
    vec4 effect(vec4 color, Image tex, vec2 uv, vec2 xy) { return Texel(heights, uv) * amount / 40.0; }
    #endif]])
  shader:send("amount", 32)
  shader:send("heights", art.image(8))
  g.setShader(shader)
  g.draw(art.image(4), 8, 8, 0, 28, 12)
end)

t.scene("each of many draws has its own uniform", function()
  local shaders = { art.effect("uniform vec3 c;", "vec4(c, 1.0)"), art.effect("uniform vec3 c;", "vec4(c.bgr, 1.0)") }
  for index = 0, 767 do
    local shader = shaders[math.floor(index / 5) % 2 + 1]
    g.setShader(shader)
    shader:send("c", { index % 32 / 32, index / 768, 0 })
    g.rectangle("fill", index % 32 * 4, math.floor(index / 32) * 4, 4, 4)
  end
end)

t.test("hasUniform knows only what is used", function()
  local shader = art.effect([[
    struct Light { float power; };
    uniform Light lights[2];
    uniform float used, unused, list[2];
    uniform float uncalled;
    uniform Image picture, spare;
    float never() { return uncalled; }]], "Texel(picture, uv) * used * list[1] * lights[1].power")
  for _, name in ipairs({ "used", "unused", "uncalled", "list", "list[0]", "list[1]", "lights", "lights[1].power",
    "picture", "spare", "absent" }) do
    t.record(name, shader:hasUniform(name))
  end
end)

t.test("misuse of send is refused", function()
  local shader = art.effect("uniform float f, unused; uniform vec2 v; uniform bool b; uniform mat2 m; uniform Image i;",
    "Texel(i, m * v) * f * float(b)")
  local function refuses(text, ...) t.fails(text, shader.send, shader, ...) end
  refuses("'absent' does not exist", "absent", 1)
  refuses("'unused' does not exist", "unused", 1)
  refuses("number expected", "f")
  refuses("number expected", "f", {})
  refuses("table expected", "v", 1, 2)
  refuses("number expected", "v", { 1 })
  refuses("boolean expected", "b", 1)
  refuses("layout", "m", "diagonal", counting(4))
  refuses("Texture expected", "i", 1)
  refuses("negative", "v", floats(2), -4)
  refuses("Offset", "v", floats(2), 8)
  refuses("bounds", "v", floats(2), 4, 8)
  refuses("total size", "v", floats(4), 0, 16)
  t.fails("vec3 or vec4", shader.sendColor, shader, "v", { 1, 1 })
  t.check(art.stillDraws())
end)
