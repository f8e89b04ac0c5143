-- 0.9: the window knows its size, MSAA is also called FSAA, and exclusive fullscreen is "normal".
local layers = ...

local function oldKind(kind) return kind == "exclusive" and "normal" or kind end
local function newKind(kind) return kind == "normal" and "exclusive" or kind end

return { ["love.window"] = function(window)
  local newer = layers.copy(window)

  function window.getWidth() return (newer.getMode()) end
  function window.getHeight() return (select(2, newer.getMode())) end

  function window.getDimensions()
    local width, height = newer.getMode()
    return width, height
  end

  function window.setMode(width, height, given)
    if given ~= nil and type(given) ~= "table" then return newer.setMode(width, height, given) end
    local flags = layers.copy(given or {})
    flags.msaa = math.max(tonumber(flags.msaa) or 0, tonumber(flags.fsaa) or 0)
    flags.fullscreentype, flags.fsaa, flags.srgb = newKind(flags.fullscreentype or "normal"), nil, nil
    return newer.setMode(width, height, flags)
  end

  function window.getMode()
    local width, height, flags = newer.getMode()
    flags.fullscreentype, flags.fsaa, flags.srgb = oldKind(flags.fullscreentype), flags.msaa, false
    return width, height, flags
  end

  function window.setFullscreen(fullscreen, kind)
    return newer.setFullscreen(fullscreen, newKind(kind))
  end

  function window.getFullscreen()
    local fullscreen, kind = newer.getFullscreen()
    return fullscreen, oldKind(kind)
  end
end }
