-- Arguments that chance would not come up with, so that calls also succeed and build up state.
local samples = {}

local function pick(...) return (select(math.random(select("#", ...)), ...)) end

local function among(...)
  local choices = { ... }
  return function() return choices[math.random(#choices)] end
end

--- Bytes that are NaNs with payloads in any floating-point format. LuaJIT keeps its other types in those bits.
local function nans(size)
  local halves = {}
  for index = 1, size / 2 do halves[index] = string.char(pick(255, math.random(237, 255), math.random(255)), 255) end
  return table.concat(halves)
end

local MEDIA = {
  ["a.png"] = "image/rgba.png", ["a.exr"] = "image/half.exr", ["a.ogg"] = "sound/sweep.ogg",
  ["a.mp3"] = "sound/sweep.mp3", ["a.ogv"] = "video/sound.ogv", ["a.fnt"] = "font/small.fnt",
  ["page one.png"] = "font/page one.png", ["a.ttf"] = "../../../assets/Vera.ttf",
}

--- Puts the files that the samples name into the save folder.
function samples.writeFiles()
  for name, path in pairs(MEDIA) do
    local file = assert(io.open(love.filesystem.getSource() .. "/../lua/media/" .. path, "rb"))
    love.filesystem.write(name, file:read("*a"))
    file:close()
  end
  local dds = love.data.pack("string", "<c4I4I4I4I4I4I4I4c44I4I4c4c20I4c16", "DDS ", 124, 0x21007, 8, 8, 0, 0, 4, "",
    32, 4, "DXT1", "", 0x1000, "")
  love.filesystem.write("a.dds", dds .. ("blocks.."):rep(7))
end

local function effect(declarations, body, texture)
  return ("#pragma language glsl3\n%s\nvec4 effect(vec4 c, %s t, vec2 uv, vec2 p) { %s }"):format(declarations,
    texture or "Image", body)
end

local shader = among(
  effect("uniform float f; uniform vec4 v[2]; uniform mat4 m; uniform mat3 n; uniform bool b; uniform int i;",
    "return b ? m * v[i & 1] * f : vec4(n[0], 1.0);"),
  effect("uniform Image t2; uniform ArrayImage ta;", "return Texel(t, uv) * Texel(t2, uv) * Texel(ta, c.xyz);"),
  effect("uniform CubeImage tc; uniform VolumeImage tv;", "return Texel(tc, c.xyz) * Texel(tv, c.xyz);"),
  effect("uniform DepthImage td;", "gl_FragDepth = c.a; return vec4(Texel(td, c.xyz));"),
  effect("", "if (p.x < 2.0) discard; return vec4(love_PointCoord, 0.0, 1.0);"),
  "uniform ArrayImage MainTex; void effect() { love_PixelColor = Texel(MainTex, VaryingTexCoord.xyz); }",
  "uniform CubeImage MainTex; void effect() { love_PixelColor = Texel(MainTex, VaryingTexCoord.xyz); }",
  "void effect() { love_Canvases[0] = VaryingColor; love_Canvases[2] = vec4(1.0); }",
  "attribute vec3 Extra; uniform Image t2; vec4 position(mat4 m, vec4 p) { return m * (p + Texel(t2, Extra.xy)); }",
  "#pragma language glsl3\nattribute int Extra; vec4 position(mat4 m, vec4 p) { return m * p * float(Extra); }"
)

local UNIFORMS = { "f", "v", "m", "n", "b", "i", "t2", "ta", "tc", "tv", "td", "MainTex" }
local attribute = among("VertexPosition", "VertexTexCoord", "VertexColor", "Extra")
local picture, sound, path = among("a.png", "a.exr", "a.dds"), among("a.ogg", "a.mp3"), among("b.txt", "c", "c/d.lua")

local function vertexFormat()
  local format = { { "VertexPosition", "float", math.random(4) } }
  format[2] = { attribute(), pick("float", "byte", "unorm16"), pick(2, 4, 4) }
  return format
end

--- Strings and files, by a pattern for "function parameter". The first match counts.
samples.strings = {
  { "Shader %w+$", shader },
  { "^Shader:", function() return pick(unpack(UNIFORMS)) end },
  { "State", among("0x0123456789abcdef") },
  { "Attribute", attribute },
  { "Video", among("a.ogv") },
  { "BMFont", among("a.fnt") },
  { "Image%w+ %w*[gG]lyphs", among("abc", "a") },
  { "Image", picture },
  { "Cursor", picture },
  { "Compressed", among("a.dds") },
  { "Font", among("a.ttf", "a.fnt") },
  { "Rasterizer ", among("a.ttf") },
  { "^love%.audio%.new", sound },
  { "^love%.sound", sound },
  { "Effect", among("first", "second") },
  { "pack.* format", among("i4", "<I2d", "s1z", "c3", "!4xi16", "bXd") },
  { "PackedSize", among("i4", "<I2d") },
  { "Thread", among("local _ = ...\n", "error(...)\n") },
  { " guid", among(("03"):rep(16)) },
  { "setIdentity", among("runtime-stress") },
  { "^love%.filesystem", path },
}

--- Values of other types, by a parameter's name or type.
samples.named = {
  sampleRate = among(8000, 44100),
  bitDepth = among(8, 16),
  channels = among(1, 2),
  dpiscale = among(1, 1, 2, 0.5),
  msaa = among(0, 0, 4),
  mipmap = among(1, 1, 2),
  slice = among(1, 1, 2),
  layer = among(1, 1, 2),
  ["love.VertexFormat"] = vertexFormat,
  ["love.RenderTargets"] = function(get)
    local function target()
      return { get("love.Canvas"), layer = pick(1, 1, 2), face = pick(1, 6), mipmap = pick(1, 1, 1, 1, 2) }
    end
    local targets = pick({}, { target() }, { target() }, { target() }, { target(), target() })
    targets.stencil, targets.depth, targets.depthstencil = pick(true, false), pick(true, false), pick(nil, target())
    return targets
  end,
}

local function pixels(size) return love.image.newImageData(size, size, pick("rgba8", "rgba8", "r8", "rgba16f")) end

local function slider(world)
  local ground, body = love.physics.newBody(world), love.physics.newBody(world, 1, 1, "dynamic")
  love.physics.newFixture(body, love.physics.newCircleShape(5))
  return love.physics.newPrismaticJoint(ground, body, 0, 0, 1, 0)
end

--- Objects that take several steps to make, or that must suit others. `get` gives one of a class.
samples.makers = {
  ["love.Canvas"] = function()
    local settings = pick({}, { msaa = 4 }, { mipmaps = "auto" }, { format = "rgba32f" }, { format = "r8" },
      { format = "depth16", readable = true }, { format = "depth24stencil8" }, { format = "stencil8" },
      { type = "cube", mipmaps = "manual" }, { type = "array" }, { type = "volume", mipmaps = "auto" },
      { type = "array", format = "depth24stencil8", readable = true }, { format = "depth32f", msaa = 4 })
    return love.graphics.newCanvas(8, 8, pick(1, 2, 6), { type = settings.type or "2d", msaa = settings.msaa,
      mipmaps = settings.mipmaps, format = settings.format, readable = settings.readable })
  end,
  ["love.Image"] = function()
    local data, settings = pixels(8), { mipmaps = pick(true, false) }
    local kind = pick("newImage", "newImage", "newArrayImage", "newCubeImage", "newVolumeImage")
    return love.graphics[kind](kind == "newImage" and data or { data, data, data, data, data, data }, settings)
  end,
  ["love.Shader"] = function(get)
    local made = love.graphics.newShader(shader())
    for _, name in ipairs(UNIFORMS) do
      for _ = 1, made:hasUniform(name) and 8 or 0 do
        pcall(made.send, made, name, pick(get("love.Canvas"), get("love.Image"), 1, true, { 1, 2, 3, 4 }))
      end
    end
    return made
  end,
  ["love.Mesh"] = function(get)
    local mesh = love.graphics.newMesh(vertexFormat(), pick(3, 8, 64), pick("fan", "strip", "triangles", "points"))
    for index = 1, 3 do mesh:setVertex(index, index * 4, index % 2 * 8, 0, 1, 1, 1, 1, 1) end
    mesh:setTexture(pick(nil, get("love.Texture")))
    return mesh
  end,
  ["love.SpriteBatch"] = function(get)
    local batch = love.graphics.newSpriteBatch(get("love.Texture"), 4)
    for x = 1, pick(1, 2, 200) do batch:add(x, 0) end
    return batch
  end,
  ["love.ParticleSystem"] = function()
    local system = love.graphics.newParticleSystem(love.graphics.newImage(pixels(2)), 200)
    system:setParticleLifetime(1, 100)
    system:emit(pick(3, 200))
    return system
  end,
  ["love.ImageData"] = function()
    if pick(true, false) then return love.image.newImageData(pick(4, 8, 12, 24), pick(4, 8, 12, 16)) end
    local format = pick("r16f", "rg16f", "rgba16f", "r32f", "rg32f", "rgba32f", "rg11b10f")
    return love.image.newImageData(4, 4, format, nans(love.image.newImageData(4, 4, format):getSize()))
  end,
  ["love.ByteData"] = function() return love.data.newByteData(nans(pick(4, 16, 64, 256))) end,
  ["love.Font"] = function()
    local sheet = love.image.newImageData(7, 4)
    sheet:mapPixel(function(x) return x % 2, 0, 1, 1 end)
    return love.graphics.newImageFont(sheet, "abc")
  end,
  ["love.Contact"] = function(get)
    local world = get("love.World")
    for x = 1, 2 do
      love.physics.newFixture(love.physics.newBody(world, x, 0, "dynamic"), love.physics.newRectangleShape(9, 9))
    end
    world:update(0.01)
    return world:getContacts()[1]
  end,
  ["love.GearJoint"] = function(get)
    local world = get("love.World")
    return love.physics.newGearJoint(slider(world), slider(world))
  end,
}

return samples
