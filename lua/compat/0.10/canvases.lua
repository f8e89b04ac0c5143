-- 0.10: every Canvas has a stencil buffer, and nothing minds that one is active.
local layers = ...
local native, type, unpack, select = layers.native, type, unpack, select

--- Both are those of 11, once love.graphics is loaded.
local getCanvas, setCanvas ---@type function?, function

--- The format that each Canvas was asked for, such as "hdr".
local formats = layers.notes()

local single = { stencil = true } ---@type table

--- The `setCanvas` of 0.10.
local function activate(first, ...)
  if first == nil then return setCanvas() end
  if type(first) == "userdata" and select("#", ...) == 0 then
    single[1] = first
    setCanvas(single)
    single[1] = nil
    return
  end
  local targets = type(first) == "table" and { unpack(first) } or { first, ... } ---@type table
  targets.stencil = true
  return setCanvas(targets)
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
    local canvases = { getCanvas() }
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
    local pixels = read(self, 1, 1, x or 0, y or 0, width or fullWidth, height or fullHeight)
    return pixels:getFormat() == "rgba8" and pixels or native.toRgba8(pixels)
  end

  local getFormat = Canvas.getFormat
  function Canvas:getFormat()
    return formats[self] or getFormat(self)
  end

  function Canvas:renderTo(draw)
    if type(draw) ~= "function" then
      error(("bad argument #1 to 'renderTo' (function expected, got %s)"):format(type(draw)), 2)
    end
    local canvases = { getCanvas() }
    activate(self)
    draw()
    activate(canvases)
  end
end

---@param graphics any
local function patchGraphics(graphics)
  local newCanvas, stencil, setBlendMode = graphics.newCanvas, graphics.stencil, graphics.setBlendMode
  getCanvas, setCanvas = graphics.getCanvas, graphics.setCanvas
  graphics.setCanvas, graphics.present = activate, onScreen(graphics.present)
  graphics.newScreenshot = native.screenshot
  patchCanvas(layers.class("Canvas"))

  function graphics.newCanvas(width, height, format, samples)
    local canvas = newCanvas(width, height, { format = format, msaa = samples, dpiscale = 1 })
    formats[canvas] = format or "normal"
    return canvas
  end

  function graphics.stencil(draw, action, value, keepsValues)
    return stencil(draw, action, value, not not keepsValues)
  end

  function graphics.setBlendMode(mode, alphaMode)
    return setBlendMode(mode, mode == "multiply" and "premultiplied" or alphaMode)
  end
end

return {
  ["love.graphics"] = patchGraphics,
  ["love.event"] = tolerating({ "pump", "wait", "clear" }),
  ["love.window"] = tolerating({ "setMode", "setFullscreen", "close" }),
}
