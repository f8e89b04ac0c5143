-- The textures of one load of a level. An atlas is laid out anew, with each tile's edge repeated round it, so that no
-- filter or zoom can show a line of the next tile.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local files = require("kit.internal.files")

---@class kit.internal.level.Images: kit.Class
---@field _bytes table<string, string>
---@field _pixels table<string, love.ImageData>
---@overload fun(): kit.internal.level.Images
local Images = Class:extend()

--- Where the tiles are in an image.
---@class kit.internal.level.Cut
---@field x integer
---@field y integer
---@field width integer Of one tile.
---@field height integer
---@field spacing integer
---@field columns integer
---@field rows integer

local UNREADABLE = { gif = true, svg = true, webp = true, psd = true }

-- Levels that live at the same time, or follow each other, share their textures.
local textures, bytesOf = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })

function Images:new()
  self._bytes, self._pixels = {}, {}
end

local function read(images, path)
  images._bytes[path] = images._bytes[path] or files.read(path)
  return images._bytes[path]
end

local function nameOf(path, clear)
  return clear and path .. "\0" .. table.concat(clear, " ") or path
end

local function extensionOf(path)
  return (path:match("%.(%w+)$") or ""):lower()
end

--- Why an image cannot be read, if its name tells.
---@param path string
---@return string?
function Images.refusal(path)
  local extension = extensionOf(path)
  if not UNREADABLE[extension] then return nil end
  return ("%s: a .%s image is not supported. Export it as a PNG, and use that in the editor"):format(path, extension)
end

---@return love.ImageData
local function pixelsOf(path, bytes)
  if Images.refusal(path) then check.fail("%s", Images.refusal(path)) end
  local extension = extensionOf(path)
  if extension == "aseprite" or extension == "ase" then
    return require("kit.internal.level.asepriteImage")(path, bytes)
  end
  local ok, pixels = pcall(love.image.newImageData, love.filesystem.newFileData(bytes, path))
  if not ok then check.fail("%s: %s", path, pixels) end
  return pixels --[[@as love.ImageData]]
end

local function decode(images, path, clear)
  local name = nameOf(path, clear)
  if images._pixels[name] then return images._pixels[name] end
  local pixels = pixelsOf(path, read(images, path))
  if clear then
    local red, green, blue = clear[1], clear[2], clear[3]
    pixels:mapPixel(function(_, _, r, g, b, a)
      if math.abs(r - red) + math.abs(g - green) + math.abs(b - blue) < 0.002 then return 0, 0, 0, 0 end
      return r, g, b, a
    end)
  end
  images._pixels[name] = pixels
  return pixels
end

local function checkSize(path, width, height)
  local most = love.graphics.getSystemLimits().texturesize
  if math.max(width, height) > most then
    check.fail("%s: this needs a texture of %d by %d pixels, and the limit is %d", path, width, height, most)
  end
end

--- The last tile of a line may be cut short by the image's edge.
local function fits(start, size, spacing, count, room)
  return size <= room and start + (count - 1) * (size + spacing) < room
end

local function spread(path, pixels, cut)
  local width, height, format = cut.width, cut.height, pixels:getFormat()
  local wide, high = cut.columns * (width + 2), pixels:getHeight()
  if not (fits(cut.x, width, cut.spacing, cut.columns, pixels:getWidth())
    and fits(cut.y, height, cut.spacing, cut.rows, high)) then
    check.fail("%s is smaller than its tileset says. Open the level in its editor, and save it again", path)
  end
  local strips = love.image.newImageData(wide, high, format)
  for column = 0, cut.columns - 1 do
    local from, to = cut.x + column * (width + cut.spacing), column * (width + 2)
    strips:paste(pixels, to, 0, from, 0, 1, high)
    strips:paste(pixels, to + 1, 0, from, 0, width, high)
    strips:paste(pixels, to + 1 + width, 0, from + width - 1, 0, 1, high)
  end
  local atlas = love.image.newImageData(wide, cut.rows * (height + 2), format)
  for row = 0, cut.rows - 1 do
    local from, to = cut.y + row * (height + cut.spacing), row * (height + 2)
    atlas:paste(strips, 0, to, 0, from, wide, 1)
    atlas:paste(strips, 0, to + 1, 0, from, wide, height)
    atlas:paste(strips, 0, to + 1 + height, 0, from + height - 1, wide, 1)
  end
  return atlas
end

local function share(images, path, name, makePixels)
  local bytes, texture = read(images, path), textures[name]
  if not texture or bytesOf[texture] ~= bytes then
    local pixels = makePixels()
    checkSize(path, pixels:getDimensions())
    texture = love.graphics.newImage(pixels)
    textures[name], bytesOf[texture] = texture, bytes
  end
  texture:setFilter(love.graphics.getDefaultFilter())
  return texture
end

--- In this and the next methods, `clear` is a colour that is made transparent.
---@param path string
---@param clear number[]?
---@return integer width, integer height
function Images:measure(path, clear)
  local pixels = decode(self, path, clear)
  return pixels:getWidth(), pixels:getHeight()
end

---@param path string
---@param clear number[]?
---@param repeatX boolean?
---@param repeatY boolean?
---@return love.Image
function Images:whole(path, clear, repeatX, repeatY)
  local wrapX, wrapY = repeatX and "repeat" or "clamp", repeatY and "repeat" or "clamp"
  local texture = share(self, path, nameOf(path, clear) .. "\0" .. wrapX .. wrapY, function()
    return decode(self, path, clear)
  end)
  texture:setWrap(wrapX, wrapY)
  return texture
end

--- Returns a function that gives the texture and the quad of a tile, counted from 0.
---@param path string
---@param clear number[]?
---@param cut kit.internal.level.Cut
---@return fun(index: integer): love.Image, love.Quad
function Images:atlas(path, clear, cut)
  local width, height, columns = cut.width, cut.height, cut.columns
  checkSize(path, columns * (width + 2), cut.rows * (height + 2))
  local name = table.concat({ nameOf(path, clear), cut.x, cut.y, width, height, cut.spacing, columns, cut.rows }, "\0")
  local texture = share(self, path, name, function() return spread(path, decode(self, path, clear), cut) end)
  return function(index)
    local x, y = index % columns * (width + 2) + 1, math.floor(index / columns) * (height + 2) + 1
    return texture, love.graphics.newQuad(x, y, width, height, texture:getDimensions())
  end
end

--- One box of an image.
---@param path string
---@param clear number[]?
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return love.Image, love.Quad
function Images:part(path, clear, x, y, width, height)
  local cut = { x = x, y = y, width = width, height = height, spacing = 0, columns = 1, rows = 1 }
  return self:atlas(path, clear, cut)(0)
end

--- Frees the pixels, which tiles that are looked up later would otherwise keep alive.
function Images:finish()
  self._bytes, self._pixels = {}, {}
end

return Images
