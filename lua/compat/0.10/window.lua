-- 0.10: `vsync` is a boolean, and a game scales for a dense display by itself.
local layers = ...

return { ["love.window"] = function(window)
  local setMode, getMode, getNativeDPIScale = window.setMode, window.getMode, window.getNativeDPIScale
  window.isCreated = window.isOpen

  function window.setMode(width, height, given)
    if given ~= nil and type(given) ~= "table" then return setMode(width, height, given) end
    local flags = layers.copy(given or {})
    flags.vsync, flags.usedpiscale = flags.vsync ~= false, false
    return setMode(width, height, flags)
  end

  function window.getMode()
    local width, height, flags = getMode()
    flags.vsync, flags.stencil, flags.depth, flags.usedpiscale = flags.vsync ~= 0, nil, nil, nil
    return width, height, flags
  end

  ---@return number
  local function getPixelScale()
    return select(3, getMode()).highdpi and getNativeDPIScale() or 1
  end

  ---@param factor number
  ---@return number ...
  local function scale(factor, x, y)
    if y == nil then return x * factor end
    return x * factor, y * factor
  end

  window.getPixelScale = getPixelScale
  function window.toPixels(x, y) return scale(getPixelScale(), x, y) end
  function window.fromPixels(x, y) return scale(1 / getPixelScale(), x, y) end
end }
