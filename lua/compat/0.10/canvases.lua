-- 0.10: a Canvas gets a stencil buffer when it first needs one, and nothing minds that one is active.
local layers = ...
local native, type, unpack, select, ipairs = layers.native, type, unpack, select, ipairs

--- Both are those of 11, once love.graphics is loaded.
local getCanvas, setCanvas ---@type function?, function

--- The format that each Canvas was asked for, such as "hdr".
local formats = layers.notes()

--- The formats that 0.10 knew of.
local FORMAT_NAMES = [[normal hdr srgb rgba8 rgba4 rgb5a1 rgb565 rgb10a2 rg11b10f r8 rg8 r16f rg16f rgba16f
  r32f rg32f rgba32f]]

--- Each Canvas's stencil buffer. One that has none passes every stencil test.
local stencilBuffers = layers.notes()

local single = {} ---@type table

--- The `setCanvas` of 0.10.
local function activate(first, ...)
  if first == nil then return setCanvas() end
  if type(first) == "userdata" and select("#", ...) == 0 then
    if not stencilBuffers[first] then return setCanvas(first) end
    single[1], single.depthstencil = first, stencilBuffers[first]
    setCanvas(single)
    single[1], single.depthstencil = nil, nil
    return
  end
  local targets = type(first) == "table" and { unpack(first) } or { first, ... } ---@type table
  targets.depthstencil = stencilBuffers[targets[1]]
  return setCanvas(targets)
end

--- What 11 reports as active, without the tables that it uses when there is a stencil buffer.
---@return any ...
local function plainCanvases(first, ...)
  if type(first) ~= "table" then return first, ... end
  for index, target in ipairs(first) do first[index] = target[1] end
  return unpack(first)
end

--- The `getCanvas` of 0.10.
---@return any ...
local function activeCanvases()
  return plainCanvases(getCanvas())
end

--- Makes `canvases` active again, and passes on what `pcall` returned.
---@param canvases table
---@return any ...
local function restore(canvases, ok, ...)
  activate(canvases)
  if not ok then error((...), 0) end
  return ...
end

--- A version of `body` that can be called while a Canvas is active.
---@param body function
---@return function
local function onScreen(body)
  return function(...)
    if not (getCanvas and getCanvas()) then return body(...) end
    local canvases = { activeCanvases() }
    setCanvas()
    return restore(canvases, pcall(body, ...))
  end
end

---@param names string[]
---@return fun(module: any)
local function tolerating(names)
  return function(module)
    for _, name in ipairs(names) do module[name] = onScreen(module[name]) end
  end
end

---@param Canvas any
local function patchCanvas(Canvas)
  local read, getDimensions = onScreen(Canvas.newImageData), Canvas.getDimensions

  function Canvas:newImageData(x, y, width, height)
    local fullWidth, fullHeight = getDimensions(self)
    return native.toRgba8(read(self, 1, 1, x or 0, y or 0, width or fullWidth, height or fullHeight))
  end

  local getFormat = Canvas.getFormat
  function Canvas:getFormat()
    return formats[self] or getFormat(self)
  end

  function Canvas:renderTo(draw)
    if type(draw) ~= "function" then
      error(("bad argument #1 to 'renderTo' (function expected, got %s)"):format(type(draw)), 2)
    end
    local canvases = { activeCanvases() }
    activate(self)
    restore(canvases, pcall(draw))
  end
end

---@param graphics any
local function patchStencils(graphics)
  local newCanvas, stencil, setStencilTest = layers.modern.graphics.newCanvas, graphics.stencil, graphics.setStencilTest

  local function attachBuffer()
    local canvas = getCanvas() ---@type any
    if type(canvas) ~= "userdata" then return end
    stencilBuffers[canvas] = stencilBuffers[canvas] or
      newCanvas(canvas:getWidth(), canvas:getHeight(), { format = "stencil8", msaa = canvas:getMSAA(), dpiscale = 1 })
    activate(getCanvas())
  end

  function graphics.stencil(draw, action, value, keepsValues)
    attachBuffer()
    return stencil(draw, action, value, not not keepsValues)
  end

  function graphics.setStencilTest(comparison, value)
    if comparison ~= nil and comparison ~= "always" then attachBuffer() end
    return setStencilTest(comparison, value)
  end
end

---@param graphics any
local function patchBlending(graphics)
  local setBlendMode, getBlendMode, multiplyingAlpha = graphics.setBlendMode, graphics.getBlendMode, "premultiplied"

  function graphics.setBlendMode(mode, alphaMode)
    if mode ~= "multiply" then return setBlendMode(mode, alphaMode) end
    -- Both alpha modes drew the same.
    multiplyingAlpha = alphaMode or "alphamultiply"
    return setBlendMode(mode, "premultiplied")
  end

  function graphics.getBlendMode()
    local mode, alphaMode = getBlendMode()
    return mode, mode == "multiply" and multiplyingAlpha or alphaMode
  end
end

---@param graphics any
local function patchGraphics(graphics)
  local newCanvas, getCanvasFormats = graphics.newCanvas, graphics.getCanvasFormats
  getCanvas, setCanvas = graphics.getCanvas, graphics.setCanvas
  graphics.getCanvas, graphics.setCanvas, graphics.present = activeCanvases, activate, onScreen(graphics.present)
  graphics.newScreenshot = native.screenshot
  patchCanvas(layers.class("Canvas"))
  patchStencils(graphics)
  patchBlending(graphics)

  function graphics.newCanvas(width, height, format, samples)
    local canvas = newCanvas(width, height, { format = format, msaa = samples, dpiscale = 1 })
    formats[canvas] = format or "normal"
    return canvas
  end

  function graphics.getCanvasFormats()
    local all, known = getCanvasFormats(), {}
    for name in FORMAT_NAMES:gmatch("%S+") do known[name] = all[name] end
    return known
  end
end

return {
  ["love.graphics"] = patchGraphics,
  ["love.event"] = tolerating({ "pump", "wait", "clear" }),
  ["love.window"] = tolerating({ "setMode", "setFullscreen", "close" }),
}
