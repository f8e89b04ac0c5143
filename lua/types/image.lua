---@meta

--- Decoding, editing and encoding pixels.
---@class love.image
love.image = {}

---@alias love.ImageFormat "png"|"tga"

---@alias love.PixelFormat
---| "normal"
---| "hdr"
---| "r8"
---| "rg8"
---| "rgba8"
---| "srgba8"
---| "r16"
---| "rg16"
---| "rgba16"
---| "r16f"
---| "rg16f"
---| "rgba16f"
---| "r32f"
---| "rg32f"
---| "rgba32f"
---| "la8"
---| "rgba4"
---| "rgb5a1"
---| "rgb565"
---| "rgb10a2"
---| "rg11b10f"
---| "stencil8"
---| "depth16"
---| "depth24"
---| "depth32f"
---| "depth24stencil8"
---| "depth32fstencil8"
---| "DXT1"
---| "DXT3"
---| "DXT5"
---| "BC4"
---| "BC4s"
---| "BC5"
---| "BC5s"
---| "BC6h"
---| "BC6hs"
---| "BC7"
---| "ETC1"
---| "ETC2rgb"
---| "ETC2rgba"
---| "ETC2rgba1"
---| "EACr"
---| "EACrs"
---| "EACrg"
---| "EACrgs"
---| "PVR1rgb2"
---| "PVR1rgb4"
---| "PVR1rgba2"
---| "PVR1rgba4"
---| "ASTC4x4"
---| "ASTC5x4"
---| "ASTC5x5"
---| "ASTC6x5"
---| "ASTC6x6"
---| "ASTC8x5"
---| "ASTC8x6"
---| "ASTC8x8"
---| "ASTC10x5"
---| "ASTC10x6"
---| "ASTC10x8"
---| "ASTC10x10"
---| "ASTC12x10"
---| "ASTC12x12"

--- Decodes an image file, or makes transparent pixels.
---@param file love.FileSource
---@return love.ImageData pixels
---@overload fun(width: number, height: number, format?: love.PixelFormat, bytes?: string|love.Data): love.ImageData
function love.image.newImageData(file) end

--- Loads a texture that stays compressed on the device, such as DDS or KTX.
---@param file love.FileSource
---@return love.CompressedImageData data
function love.image.newCompressedData(file) end

--- Whether newCompressedData can load the file.
---@param file love.FileSource
---@return boolean compressed
function love.image.isCompressed(file) end

--- Cuts a cross or strip into the six faces of a cube.
---@param pixels love.ImageData
---@return love.ImageData ...
function love.image.newCubeFaces(pixels) end

--- Gives a pixel's new colour.
---@alias love.PixelMapper fun(x: integer, y: integer, r: number, g: number, b: number, a: number): number, number?, number?, number?

--- Pixels in memory. Coordinates count from 0.
---@class love.ImageData: love.Data
local ImageData = {}

--- Returns the colour of one pixel.
---@param x number
---@param y number
---@return number r
---@return number g
---@return number b
---@return number a
function ImageData:getPixel(x, y) end

--- Sets the colour of one pixel.
---@param x number
---@param y number
---@param r number
---@param g? number
---@param b? number
---@param a? number
---@overload fun(self: love.ImageData, x: number, y: number, color: love.Color)
function ImageData:setPixel(x, y, r, g, b, a) end

--- Replaces each pixel, or each in a rectangle, with what the function returns.
---@param mapper love.PixelMapper
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function ImageData:mapPixel(mapper, x, y, width, height) end

--- Copies pixels from another ImageData, without blending.
---@param source love.ImageData
---@param x number
---@param y number
---@param sourceX? number
---@param sourceY? number
---@param width? number
---@param height? number
function ImageData:paste(source, x, y, sourceX, sourceY, width, height) end

--- Makes an image file, and saves it if a path is given.
---@param format love.ImageFormat
---@param path? string
---@return love.FileData file
function ImageData:encode(format, path) end

--- Returns the width.
---@return integer pixels
function ImageData:getWidth() end

--- Returns the height.
---@return integer pixels
function ImageData:getHeight() end

--- Returns the size.
---@return integer width
---@return integer height
function ImageData:getDimensions() end

--- Returns how the pixels are stored.
---@return love.PixelFormat format
function ImageData:getFormat() end

--- Pixels in a compressed format that graphics devices read directly.
---@class love.CompressedImageData: love.Data
local CompressedImageData = {}

--- Returns the width.
---@param mipmap? number
---@return integer pixels
function CompressedImageData:getWidth(mipmap) end

--- Returns the height.
---@param mipmap? number
---@return integer pixels
function CompressedImageData:getHeight(mipmap) end

--- Returns the size.
---@param mipmap? number
---@return integer width
---@return integer height
function CompressedImageData:getDimensions(mipmap) end

--- Returns the number of levels, the full size included.
---@return integer levels
function CompressedImageData:getMipmapCount() end

--- Returns how the pixels are compressed.
---@return love.PixelFormat format
function CompressedImageData:getFormat() end
