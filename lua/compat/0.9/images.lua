-- 0.9: an Image gets mipmaps when it first needs them, and ImageData is encoded into a file.
local layers = ...
local native = layers.native

---@param graphics any
local function patchImage(graphics)
  local Image, newImage = layers.class("Image"), graphics.newImage
  local newer = layers.copy(Image)

  function graphics.newImage(source)
    return newImage(source)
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

---@param CompressedImageData any
local function renameType(CompressedImageData)
  local typeOf = CompressedImageData.typeOf
  function CompressedImageData.type() return "CompressedData" end
  function CompressedImageData:typeOf(name) return name == "CompressedData" or typeOf(self, name) end
end

return {
  ["love.graphics"] = patchImage,
  ["love.image"] = function()
    patchEncoding(layers.class("ImageData"))
    renameType(layers.class("CompressedImageData"))
  end,
}
