-- ImageData's per-pixel methods, in a form that the JIT can compile into a game's loops.
local ImageData, native = ...
local ffi = require("ffi")
local type, tonumber, getmetatable, min, max = type, tonumber, getmetatable, math.min, math.max

-- With the JIT off, FFI calls are slower than the plain bindings.
local compiling = jit.status()

if compiling then
  local plainGet, plainSet = ImageData.getPixel, ImageData.setPixel ---@type function, function
  ---@type function, function, function
  local plainWidth, plainHeight, plainDimensions = ImageData.getWidth, ImageData.getHeight, ImageData.getDimensions
  local fastGet = ffi.cast("bool (*)(void *, double, double, double *)", native.getPixel)
  local fastSet = ffi.cast("bool (*)(void *, double, double, double, double, double, double)", native.setPixel)
  local fastSide = ffi.cast("uint32_t (*)(void *, bool)", native.getSide)
  local color = ffi.new("double[4]")

  ---@return boolean
  local function isImageData(value)
    return type(value) == "userdata" and getmetatable(value) == ImageData
  end

  ---@return integer
  function ImageData:getWidth()
    local width = isImageData(self) and fastSide(self, false) or 0
    if width > 0 then return width end
    return plainWidth(self)
  end

  ---@return integer
  function ImageData:getHeight()
    local height = isImageData(self) and fastSide(self, true) or 0
    if height > 0 then return height end
    return plainHeight(self)
  end

  ---@return integer width, integer height
  function ImageData:getDimensions()
    local width = isImageData(self) and fastSide(self, false) or 0
    if width > 0 then return width, fastSide(self, true) end
    return plainDimensions(self)
  end

  ---@param x number
  ---@param y number
  ---@return number r, number g, number b, number a
  function ImageData:getPixel(x, y)
    if isImageData(self) and type(x) == "number" and type(y) == "number" and fastGet(self, x, y, color) then
      return color[0], color[1], color[2], color[3]
    end
    return plainGet(self, x, y)
  end

  ---@param x number
  ---@param y number
  ---@param r number|number[]
  ---@param g number?
  ---@param b number?
  ---@param a number?
  function ImageData:setPixel(x, y, r, g, b, a)
    if type(r) == "table" then r, g, b, a = r[1], r[2], r[3], r[4] end
    if a == nil then a = 1 end
    local isPlace = isImageData(self) and type(x) == "number" and type(y) == "number"
    local isColor = type(r) == "number" and type(g) == "number" and type(b) == "number" and type(a) == "number"
    if isPlace and isColor and fastSet(self, x, y, r, g, b, a) then return end
    return plainSet(self, x, y, r, g, b, a)
  end
end

local getPixel, setPixel = ImageData.getPixel, ImageData.setPixel ---@type function, function
local getPointer, release = ImageData.getPointer, ImageData.release
local bytePointer = ffi.typeof("uint8_t *")

--- What the game's function returned for a pixel, as four numbers.
---@return number r, number g, number b, number a
local function checkColor(channels, x, y, r, g, b, a)
  r, g, b = tonumber(r), channels < 2 and 0 or tonumber(g), channels < 3 and 0 or tonumber(b)
  a = (channels < 4 or a == nil) and 1 or tonumber(a)
  if r and g and b and a then return r, g, b, a end
  error(("The function given to mapPixel must return a color, but did not for pixel (%d, %d)"):format(x, y), 3)
end

---@param map fun(x: integer, y: integer, r: number, g: number, b: number, a: number): number, number, number, number?
---@param ... number The rectangle's x, y, width and height.
function ImageData:mapPixel(map, ...)
  local left, right, top, bottom, width, channels, pin = native.mapPixel(self, map, ...)
  local pixels = compiling and pin and ffi.cast(bytePointer, getPointer(pin))
  for y = top, bottom do
    if pixels then
      for x = left, right do
        local at = (y * width + x) * 4
        local r, g, b, a = pixels[at] / 255, pixels[at + 1] / 255, pixels[at + 2] / 255, pixels[at + 3] / 255
        r, g, b, a = checkColor(4, x, y, map(x, y, r, g, b, a))
        pixels[at], pixels[at + 1] = min(max(r, 0), 1) * 255 + 0.5, min(max(g, 0), 1) * 255 + 0.5
        pixels[at + 2], pixels[at + 3] = min(max(b, 0), 1) * 255 + 0.5, min(max(a, 0), 1) * 255 + 0.5
      end
    else
      for x = left, right do
        setPixel(self, x, y, checkColor(channels, x, y, map(x, y, getPixel(self, x, y))))
      end
    end
  end
  if pin then release(pin) end
end
