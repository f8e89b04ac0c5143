-- The screen and fades.
local kit = require("kit")

local function prepareScreen(pixels)
  local height = math.floor(math.sqrt(pixels * 9 / 16))
  return function()
    kit.screen.set({ width = math.floor(height * 16 / 9), height = height, fit = "pixel" })
    for _ = 1, 60 do
      kit.screen.attach()
      kit.screen.detach()
      love.graphics.present()
    end
    kit.screen.set()
  end
end

local function prepareFades(groups)
  return function()
    for group = 1, groups do
      kit.sound.setVolume("group " .. group, 0)
      kit.sound.setVolume("group " .. group, 1, 1)
    end
    for _ = 1, 60 do kit.sound.update(1 / 60) end
  end
end

return {
  { name = "60 frames of a screen, by pixels", size = 320 * 180, prepare = prepareScreen },
  { name = "60 steps of fading groups", size = 100, prepare = prepareFades },
}
