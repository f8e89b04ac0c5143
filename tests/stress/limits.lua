-- limits: goes past each limit, and prints how much CPU time the refusal took.
local archive, process = require("archives"), require("process")
local graphics, data = love.graphics, love.data

local image = graphics.newImage(love.image.newImageData(1, 1))

local function nested(depth) return depth > 0 and { nested(depth - 1) } or 1 end

local function doubling(depth)
  local inner = depth > 0 and doubling(depth - 1) or 1
  return { inner, inner }
end

local function hugeTga()
  return love.filesystem.newFileData(data.pack("string", "<I2I2I8I2I2I2", 0, 10, 0, 30000, 30000, 32), "huge.tga")
end

--- A deflate stream of 1 GiB of zeros.
local function bomb()
  -- With fixed codes: a zero, then matches of 258 bytes at distance 1, of which eight take 13 bytes.
  return "\99\24\5" .. ("\163\96\20\140\130\81\48\10\70\193\40\24\5"):rep(2 ^ 19)
end

local function fullBatch()
  local batch = graphics.newSpriteBatch(image, 2 ^ 20)
  for _ = 1, 2 ^ 20 do batch:add(0, 0) end
  return batch
end

local function readFirst(zip)
  assert(love.filesystem.mount(zip, "zip"), "not mounted")
  assert(love.filesystem.read("zip/1"))
end

local function pushes()
  for _ = 1, 129 do graphics.push() end
end

local function recurse() graphics.stencil(coroutine.wrap(recurse)) end

local channel = love.thread.newChannel()

-- A name, a part of the error, and the call.
local CASES = {
  { "ImageData", "limit of 1 GiB", love.image.newImageData, 16385, 16384 },
  { "image file", "limit of 1 GiB", love.image.newImageData, hugeTga() },
  { "Canvas side", "too large for this system", graphics.newCanvas, 2 ^ 20, 1 },
  { "Canvas memory", "limit is 1024 MiB", graphics.newCanvas, 8192, 8192, 5 },
  { "Data", "2 GiB", data.newByteData, 2 ^ 31 },
  { "SoundData", "2 GiB", love.sound.newSoundData, 2 ^ 30 },
  { "decompressed data", "512 MiB", data.decompress, "data", "deflate", bomb() },
  { "archive entries", "not mounted", readFirst, archive(250001, 0) },
  { "file in an archive", "limit is 1073741824", readFirst, archive(1, 2 ^ 30 + 1) },
  { "Channel nesting", "200 deep", channel.push, channel, nested(201) },
  { "Channel table size", "2 GiB", channel.push, channel, doubling(100) },
  { "SpriteBatch", "1048576", debug.getregistry().SpriteBatch.add, fullBatch(), 0, 0 },
  { "ParticleSystem", "4194304", graphics.newParticleSystem, image, 2 ^ 22 + 1 },
  { "Mesh", "Invalid number of vertices", graphics.newMesh, 2 ^ 26 / 20 + 1 },
  { "instances", "16777216", graphics.drawInstanced, graphics.newMesh(3), 2 ^ 24 + 1 },
  { "segments", "262144", graphics.circle, "fill", 0, 0, 1, 2 ^ 18 + 1 },
  { "text", "4194304", graphics.print, ("a"):rep(2 ^ 22 + 1) },
  { "font size", "4096", graphics.newFont, 4097 },
  { "shader code", "longer than", graphics.newShader, "{" .. (" "):rep(2 ^ 20) },
  { "nested callbacks", "200 deep", recurse },
  { "graphics stack", "Maximum stack depth", pushes },
}

return function()
  for _, case in ipairs(CASES) do
    local began = os.clock()
    local ok, message = pcall(unpack(case, 3))
    assert(not ok and message:find(case[2], 1, true), case[1] .. " gave " .. tostring(message))
    print(("%-20s refused in %.3f s"):format(case[1], os.clock() - began))
  end
  print(("peak memory %.0f MiB"):format(process.peakMebibytes()))
end
