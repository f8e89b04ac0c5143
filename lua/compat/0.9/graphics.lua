-- 0.9: colours are bytes; clearing, blending, stencils, points, and asking what the GPU can do.
local layers = ...
local type, select, unpack = type, select, unpack
local byte, channels, segmentsFor = layers.color.byte, layers.color.channels, layers.segmentsFor

--- Each blend mode, as the mode and the alpha mode of 0.10.
local BLEND_MODES = {
  alpha = { "alpha", "alphamultiply" },
  premultiplied = { "alpha", "premultiplied" },
  additive = { "add", "alphamultiply" },
  subtractive = { "subtract", "alphamultiply" },
  multiplicative = { "multiply", "premultiplied" },
  screen = { "screen", "premultiplied" },
  replace = { "replace", "premultiplied" },
}

--- A smaller point looks the same round or square.
local SMALLEST_ROUND_POINT = 3

---@param graphics any
---@param newer any The module as it is in 0.10.
local function patchState(graphics, newer)
  function graphics.setColor(red, green, blue, alpha)
    return newer.setColor(channels(byte, red, green, blue, alpha))
  end

  function graphics.setBackgroundColor(red, green, blue, alpha)
    return newer.setBackgroundColor(channels(byte, red, green, blue, alpha))
  end

  local modern = layers.modern.graphics
  function graphics.clear()
    local red, green, blue, alpha = modern.getBackgroundColor()
    return modern.clear(red, green, blue, alpha, false, false)
  end

  function graphics.setBlendMode(name)
    local mode = BLEND_MODES[name] or error("Invalid blend mode: " .. tostring(name), 2)
    return newer.setBlendMode(mode[1], mode[2])
  end

  function graphics.getBlendMode()
    local mode, alphaMode = newer.getBlendMode()
    for name, modes in pairs(BLEND_MODES) do
      if modes[1] == mode and modes[2] == alphaMode then return name end
    end
  end

  for name, passing in pairs({ setStencil = 1, setInvertedStencil = 0 }) do
    graphics[name] = function(draw, ...)
      if draw == nil then return newer.setStencilTest() end
      local arguments, count = { ... }, select("#", ...)
      newer.stencil(count == 0 and draw or function() draw(unpack(arguments, 1, count)) end, "replace", 1)
      return newer.setStencilTest("equal", passing)
    end
  end

  -- A shear replaced the transform.
  function graphics.shear(x, y)
    newer.origin()
    return newer.shear(x, y)
  end

  function graphics.setCanvas(...)
    newer.setStencilTest()
    return newer.setCanvas(...)
  end
end

---@param graphics any
---@param newer any
local function patchShapes(graphics, newer)
  local style, transformPoint = "smooth", layers.modern.graphics.transformPoint

  function graphics.setPointStyle(name)
    if name ~= "smooth" and name ~= "rough" then error("Invalid point style: " .. tostring(name), 2) end
    style = name
  end

  function graphics.getPointStyle()
    return style
  end

  function graphics.reset()
    style = "smooth"
    return newer.reset()
  end

  function graphics.point(x, y)
    local size = style == "smooth" and newer.getPointSize() or 0
    if size < SMALLEST_ROUND_POINT then return newer.points(x, y) end
    x, y = transformPoint(x, y)
    newer.push()
    newer.origin()
    newer.circle("fill", x, y, size / 2)
    newer.pop()
  end

  function graphics.rectangle(mode, x, y, width, height)
    return newer.rectangle(mode, x, y, width, height)
  end

  function graphics.arc(mode, x, y, radius, from, to, segments)
    return newer.arc(mode, "pie", x, y, radius, from, to, segments or segmentsFor(radius, 10))
  end
end

---@param Canvas any
---@param newer any
local function patchCanvas(Canvas, newer)
  local newImageData = Canvas.newImageData
  Canvas.getFSAA, Canvas.getType = Canvas.getMSAA, Canvas.getFormat

  function Canvas:getImageData()
    return newImageData(self)
  end

  function Canvas:getPixel(x, y)
    local left, top = tonumber(x), tonumber(y)
    -- Only 0.9.2 minded a pixel outside.
    if left and top and (left <= -1 or top <= -1 or left >= self:getWidth() or top >= self:getHeight()) then
      return 0, 0, 0, 0
    end
    layers.need("image")
    return newImageData(self, x, y, 1, 1):getPixel(0, 0)
  end

  function Canvas:clear(red, green, blue, alpha)
    local canvases = { newer.getCanvas() }
    newer.setCanvas(self)
    newer.clear(channels(byte, red, green, blue, alpha))
    newer.setCanvas(canvases)
  end
end

---@param graphics any
---@param newer any
local function patchCapabilities(graphics, newer)
  local function features()
    local compressed = newer.getCompressedImageFormats()
    return {
      canvas = true, shader = true, npot = true, subtractive = true, mipmap = true, srgb = false,
      hdrcanvas = newer.getCanvasFormats().hdr, multicanvas = newer.getSystemLimits().multicanvas >= 4,
      dxt = compressed.DXT5, bc5 = compressed.BC5,
    }
  end

  local known
  function graphics.isSupported(...)
    known = known or features()
    for index = 1, select("#", ...) do
      local name = select(index, ...)
      if known[name] == nil then error("Invalid graphics feature: " .. tostring(name), 2) end
      if not known[name] then return false end
    end
    return true
  end

  function graphics.getSystemLimit(name)
    local limit = type(name) == "string" and newer.getSystemLimits()[name:gsub("fsaa$", "msaa")]
    return limit or error("Invalid system limit type: " .. tostring(name), 2)
  end

  function graphics.getCompressedImageFormats()
    local formats = {}
    for name, isSupported in pairs(newer.getCompressedImageFormats()) do
      if name:find("^DXT") or name:find("^BC") then formats[name:lower()] = isSupported end
    end
    return formats
  end

  function graphics.getMaxImageSize() return newer.getSystemLimits().texturesize end
  function graphics.getMaxPointSize() return newer.getSystemLimits().pointsize end
end

return { ["love.graphics"] = function(graphics)
  local newer, Shader = layers.copy(graphics), layers.class("Shader")
  patchState(graphics, newer)
  patchShapes(graphics, newer)
  patchCanvas(layers.class("Canvas"), newer)
  patchCapabilities(graphics, newer)
  Shader.sendImage, Shader.sendCanvas = Shader.send, Shader.send
end }
