-- 0.9: an Image gets mipmaps when it first needs them, GIF files load, and ImageData is encoded into a file.
local layers = ...
local native, type = layers.native, type

--- Lets a function that loads an image take a GIF.
---@param load function
---@return function
local function takingGif(load)
  return function(source, detail)
    local loaded, result = pcall(load, source, detail)
    if loaded then return result end
    local isRead, pixels = pcall(native.decodeGif, source)
    if not (isRead and pixels) then return load(source, detail) end
    return load(pixels, detail)
  end
end

--- Gives `get` as it was: without a filter, its first result is nil.
---@param get function
---@return function
local function withoutNone(get)
  return function(self)
    local filter, sharpness = get(self)
    return filter ~= "none" and filter or nil, sharpness
  end
end

---@param graphics any
local function patchImage(graphics)
  local Image, newImage = layers.class("Image"), takingGif(graphics.newImage)
  local newer, getDefaultMipmapFilter = layers.copy(Image), withoutNone(graphics.getDefaultMipmapFilter)
  graphics.getDefaultMipmapFilter, Image.getMipmapFilter = getDefaultMipmapFilter, withoutNone(newer.getMipmapFilter)

  function graphics.newImage(source)
    return newImage(source, { mipmaps = getDefaultMipmapFilter() ~= nil })
  end

  function Image:setMipmapFilter(mode, sharpness)
    if mode ~= nil and newer.getMipmapCount(self) == 1 then
      local complete = newImage(newer.getData(self), { mipmaps = true })
      newer.setFilter(complete, newer.getFilter(self))
      newer.setWrap(complete, newer.getWrap(self))
      native.exchangeImages(self, complete)
    end
    return newer.setMipmapFilter(self, mode, sharpness)
  end
end

---@param ImageData any
local function patchEncoding(ImageData)
  local encode = ImageData.encode

  function ImageData:encode(file, format)
    local name = type(file) == "string" and file or file:getFilename()
    format = format or name:match("%.(%w*)$") or ""
    local isOld = format == "jpg" or format == "bmp"
    local contents = isOld and native.encodeOld(self, format) or encode(self, format)
    local written, problem = layers.need("filesystem").write(name, contents)
    if not written then error(problem, 2) end
  end
end

--- Coordinates were rounded towards 0.
---@param ImageData any
local function patchCoordinates(ImageData)
  local getPixel, setPixel = ImageData.getPixel, ImageData.setPixel
  local function inward(place) return type(place) == "number" and place > -1 and place < 0 and 0 or place end

  function ImageData:getPixel(x, y)
    return getPixel(self, inward(x), inward(y))
  end

  function ImageData:setPixel(x, y, red, green, blue, alpha)
    return setPixel(self, inward(x), inward(y), red, green, blue, alpha)
  end
end

---@param CompressedImageData any
local function renameType(CompressedImageData)
  local typeOf, getFormat = CompressedImageData.typeOf, CompressedImageData.getFormat
  function CompressedImageData:getFormat() return getFormat(self):lower() end
  function CompressedImageData.type() return "CompressedData" end
  function CompressedImageData:typeOf(name) return name == "CompressedData" or typeOf(self, name) end
end

return {
  ["love.graphics"] = patchImage,
  ["love.image"] = function(image)
    local newImageData, Pixels = image.newImageData, layers.class("ImageData")
    image.newImageData = takingGif(function(source, height)
      return getmetatable(source) == Pixels and source or newImageData(source, height)
    end)
    patchEncoding(Pixels)
    patchCoordinates(Pixels)
    renameType(layers.class("CompressedImageData"))
  end,
}
