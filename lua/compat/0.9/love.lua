-- 0.9: the version, the settings, and files.
local layers = ...

---@type runtime.Patches
local patches = {}

function patches.love()
  layers.setVersion(9, "Baby Inspector")
  local settings, seed = layers.settings, layers.seed
  if not settings then return end
  settings.modules.touch, settings.modules.video, settings.gammacorrect = false, false, false
  if type(settings.window) == "table" then
    local window = settings.window
    window.fullscreentype = rawget(window, "fullscreentype") or "normal"
    window.msaa = math.max(tonumber(window.msaa) or 0, tonumber(window.fsaa) or 0)
  end

  function layers.seed()
    seed()
    -- The first numbers after similar seeds are similar.
    for _ = 1, 3 do love.math.random() end
  end
end

patches["love.filesystem"] = function(filesystem)
  local File, getDirectoryItems = layers.class("File"), filesystem.getDirectoryItems
  File.eof = File.isEOF

  function filesystem.getDirectoryItems(folder, visit)
    local names = getDirectoryItems(folder)
    for _, name in ipairs(visit and names or {}) do visit(name) end
    return names
  end
end

return patches
