-- growth KIND SIZE: does SIZE units of one kind of work, and prints the time and the memory that it added.
local archive, process = require("archives"), require("process")
local graphics, now = love.graphics, os.clock

local image = graphics.newImage(love.image.newImageData(1, 1))

local function side(pixels) return math.floor(math.sqrt(pixels)) end

-- Each prepares its input, and returns the work.
local KINDS = {}

function KINDS.image(pixels)
  local file = love.image.newImageData(side(pixels), side(pixels)):encode("png")
  return function() graphics.draw(graphics.newImage(file)) end
end

function KINDS.canvas(pixels)
  return function() graphics.newCanvas(side(pixels), side(pixels)):newImageData() end
end

function KINDS.canvases(count)
  return function()
    for _ = 1, count do
      local canvas = graphics.newCanvas(1024, 1024)
      canvas:renderTo(function() graphics.clear(1, 0, 0) end)
      canvas:release()
    end
  end
end

function KINDS.decompress(bytes)
  local packed = love.data.compress("string", "zlib", love.data.newByteData(bytes))
  return function() love.data.decompress("data", "zlib", packed) end
end

function KINDS.archive(entries)
  local zip = archive(entries, 0)
  return function() assert(love.filesystem.mount(zip, "zip")) end
end

function KINDS.channel(tables)
  local channel, message = love.thread.newChannel(), {}
  for index = 1, tables do message[index] = { x = index } end
  return function()
    channel:push(message)
    assert(#channel:pop() == tables)
  end
end

function KINDS.sprites(count)
  return function()
    for _ = 1, count do graphics.draw(image, -9, 0) end
  end
end

function KINDS.unbatched(count)
  return function()
    for index = 1, count do
      graphics.setBlendMode(index % 2 == 0 and "add" or "alpha")
      graphics.draw(image, -9, 0)
    end
  end
end

function KINDS.passes(count)
  local canvases = { graphics.newCanvas(1, 1), graphics.newCanvas(1, 1) }
  return function()
    for index = 1, count do
      graphics.setCanvas(canvases[index % 2 + 1])
      graphics.draw(canvases[2 - index % 2], -9, 0)
    end
    graphics.setCanvas()
  end
end

function KINDS.mipmaps(count)
  local canvas = graphics.newCanvas(2, 2, { mipmaps = "auto" })
  return function()
    for _ = 1, count do canvas:renderTo(graphics.clear) end
  end
end

function KINDS.text(bytes)
  local text = ("some words"):rep(bytes / 10)
  return function() graphics.printf(text, -999, 0, 400) end
end

local function finishDrawing() graphics.newCanvas(1, 1):newImageData() end

return function(kind, size)
  KINDS[kind](kind == "canvases" and 1 or 100)()
  love.filesystem.unmount("many.zip")
  local work = KINDS[kind](tonumber(size))
  finishDrawing()
  collectgarbage()
  process.forgetPeak()
  local memory, began = process.mebibytes(), now()
  work()
  finishDrawing()
  print(("%s %s: %.3f s, %.0f MiB"):format(kind, size, now() - began, process.peakMebibytes() - memory))
end
