-- Taking pictures, and comparing them with those recorded from LÖVE.
local pictures = {}

-- A pixel differs when a channel is off by more than this. Drivers round differently.
local LEVELS = 3

function pictures.onCanvas(width, height, draw)
  local canvas = love.graphics.newCanvas(width, height)
  love.graphics.push("all")
  love.graphics.setCanvas({ canvas, stencil = true, depth = true })
  love.graphics.clear(0, 0, 0, 1)
  draw()
  love.graphics.pop()
  return (love.graphics.readbackTexture or canvas.newImageData)(canvas)
end

local function onOldScreen(draw)
  love.graphics.push("all")
  love.graphics.clear()
  draw()
  love.graphics.pop()
  return love.graphics.newScreenshot()
end

function pictures.onScreen(draw)
  if love._version_major == 0 then return onOldScreen(draw) end
  local picture
  love.graphics.push("all")
  love.graphics.clear(0, 0, 0, 1)
  draw()
  love.graphics.pop()
  love.graphics.captureScreenshot(function(imageData) picture = imageData end)
  love.graphics.present()
  return picture
end

local function png(imageData)
  if not love._version:find("^0%.[89]") then return imageData:encode("png"):getString() end
  imageData:encode("picture.png")
  return (love.filesystem.read("picture.png"))
end

local function save(path, imageData)
  local file = assert(io.open(path, "wb"))
  file:write(png(imageData))
  file:close()
end

local function differingPixels(got, wanted)
  local count = 0
  for start = 1, #got, 4 do
    for index = start, start + 3 do
      if math.abs(got:byte(index) - wanted:byte(index)) > LEVELS then
        count = count + 1
        break
      end
    end
  end
  return count
end

--- Returns what is wrong with the picture, if anything.
function pictures.check(name, imageData, allowed, recording)
  local path = "expected/" .. name .. ".png"
  if recording then return save(path, imageData) end
  if not love.filesystem.getRealDirectory(path) then return path .. " is not recorded; run ./dev record" end
  local recorded = love.image.newImageData(path)
  local got, wanted = imageData:getString(), recorded:getString()
  if #got ~= #wanted or imageData:getWidth() ~= recorded:getWidth() then
    local width, height = imageData:getDimensions()
    return ("a %dx%d %s picture cannot match %s"):format(width, height, imageData:getFormat(), path)
  end
  local count = got == wanted and 0 or differingPixels(got, wanted)
  if count <= allowed then return nil end
  local kept = (os.getenv("FAILED_PICTURES") or ".") .. "/" .. name:gsub("/", "-") .. ".png"
  save(kept, imageData)
  return ("%d pixels differ from %s, and %d may; ours is %s"):format(count, path, allowed, kept)
end

return pictures
