-- The corners of GLSL that need rewriting for wgpu. Each shader colours a 4x4 Canvas from its own defaults.
local t, g = ..., love.graphics

local function gradient()
  local data = love.image.newImageData(4, 4)
  data:mapPixel(function(x, y) return x / 3, y / 3, (x + y) % 2, 1 end)
  local image = g.newImage(data)
  image:setFilter("nearest")
  return image
end

local function paint(shader)
  local canvas = g.newCanvas(4, 4)
  g.setCanvas(canvas)
  g.setShader(shader)
  g.draw(gradient())
  g.setShader()
  g.setCanvas()
  local data = canvas:newImageData()
  for y = 0, 3 do
    local row = {}
    for x = 0, 3 do row[x + 1] = { data:getPixel(x, y) } end
    t.recordWithin(1.5 / 255, row)
  end
end

for _, name in ipairs({
  "control", "corners", "functions", "helpers", "initialisers", "macros", "replacements", "tables", "varyings",
}) do
  t.test(name, function() paint(g.newShader("shaders/" .. name .. ".glsl")) end)
end

t.test("textures in arrays, structs and parameters", function()
  local shader = g.newShader("shaders/textures.glsl")
  local grey = love.image.newImageData(1, 1, "rgba8", "\102\102\102\255")
  shader:send("others", gradient(), g.newImage(grey))
  shader:send("layer.image", gradient())
  shader:send("layer.weight", 0.2)
  paint(shader)
end)

t.test("every sampler type", function()
  local shader, data = g.newShader("shaders/samplers.glsl"), love.image.newImageData(2, 2, "rgba8", ("\255"):rep(16))
  shader:send("layers", g.newArrayImage({ data, data, data }))
  shader:send("sky", g.newCubeImage({ data, data, data, data, data, data }))
  shader:send("fog", g.newVolumeImage({ data, data }))
  paint(shader)
end)
