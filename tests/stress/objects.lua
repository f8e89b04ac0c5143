-- For each kind of object, a function that makes one, uses it and returns it. `serial` differs between calls.
local graphics, physics = love.graphics, love.physics

local objects = {}
local small, large = love.image.newImageData(64, 64), love.image.newImageData(640, 512)
local sound, image = love.sound.newSoundData(400000), graphics.newImage(small)

function objects.Image()
  local made = graphics.newImage(large)
  graphics.draw(made)
  graphics.draw(graphics.newImage(small))
  return made
end

function objects.Canvas(serial)
  local canvas = graphics.newCanvas(512 + serial % 64, 512)
  graphics.setCanvas({ canvas, stencil = true })
  graphics.stencil(function() graphics.circle("fill", 9, 9, 9) end)
  graphics.setCanvas()
  graphics.draw(canvas)
  return canvas
end

function objects.Font(serial)
  local font = graphics.newFont(60 + serial % 40)
  graphics.print("Score", font)
  return font
end

function objects.Text(serial)
  local text = graphics.newText(graphics.getFont())
  text:add(tostring(serial):rep(1000), -1e6)
  graphics.draw(text)
  return text
end

function objects.Source()
  local source = love.audio.newSource(sound)
  source:play()
  source:stop()
  return source
end

function objects.Shader(serial)
  local code = "vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) { return color / %d.0; }"
  local shader = graphics.newShader(code:format(serial))
  graphics.setShader(shader)
  graphics.draw(image)
  graphics.setShader()
  return shader
end

function objects.World()
  local world = physics.newWorld(0, 100)
  world:setCallbacks(function() return world end)
  for x = 1, 50 do
    physics.newFixture(physics.newBody(world, x * 8, 0, "dynamic"), physics.newCircleShape(5)):setUserData(world)
  end
  world:update(1 / 60)
  return world
end

function objects.Mesh()
  local mesh = graphics.newMesh(30000, "triangles")
  mesh:setDrawRange(1, 3)
  graphics.draw(mesh)
  graphics.draw(mesh)
  return mesh
end

function objects.SpriteBatch()
  local batch = graphics.newSpriteBatch(image)
  for _ = 1, 5000 do batch:add(-100, 0) end
  graphics.draw(batch)
  graphics.draw(batch)
  return batch
end

function objects.ParticleSystem()
  local system = graphics.newParticleSystem(image, 5000)
  system:setParticleLifetime(1)
  system:emit(5000)
  return system
end

local zeros, file = love.data.newByteData(1e6), io.open(love.filesystem.getSource() .. "/../lua/media/sound/sweep.ogg")
local ogg = love.filesystem.newFileData(file:read("*a"), "sweep.ogg")
file:close()
local text, points = ("x"):rep(1e6), {}
for index = 1, 32000 do points[index] = index end

function objects.Channel()
  local channel = love.thread.newChannel()
  channel:push({ text })
  return channel
end

function objects.Thread() return love.thread.newThread(text) end

function objects.File()
  local log = love.filesystem.newFile("churn", "a")
  log:setBuffer("full", 2 ^ 20)
  return log
end

function objects.QueuedSource()
  local source = love.audio.newQueueableSource(44100, 16, 2)
  source:queue(sound)
  return source
end

function objects.SoundData()
  local copy = sound:clone()
  copy:setSample(0, 1)
  return copy
end

function objects.Screenshot()
  local channel = love.thread.newChannel()
  for _ = 1, 40 do graphics.captureScreenshot(channel) end
  return channel
end

function objects.VertexMap()
  local mesh = graphics.newMesh(1)
  mesh:setVertexMap(zeros, "uint32")
  return mesh
end

function objects.Decoder() return love.sound.newDecoder(ogg) end

function objects.Cursor() return love.mouse.newCursor(large) end

function objects.BezierCurve() return love.math.newBezierCurve(points) end

local chain = physics.newChainShape(false, points)
function objects.Terrain()
  local world = physics.newWorld()
  physics.newFixture(physics.newBody(world), chain)
  return world
end

function objects.Host() return assert(require("enet").host_create(nil, 4000)) end

return objects
