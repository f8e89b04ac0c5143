-- What the player chooses, and the menu to choose it in.
local kit = require("kit")
local ui = kit.ui

local LANGUAGES = { "en", "es" }

local saves = kit.Saves()
local chosen = { language = 1, music = 0.6, effects = 1, fullscreen = false }
local settings = {}

local function apply()
  kit.words.setLanguage(LANGUAGES[chosen.language])
  kit.sound.setVolume("music", chosen.music)
  kit.sound.setVolume("effects", chosen.effects)
  if chosen.fullscreen ~= love.window.getFullscreen() then love.window.setFullscreen(chosen.fullscreen) end
end

function settings.load(input)
  chosen = saves:read("settings") or chosen
  input:setBindings(chosen.controls)
  apply()
end

local function choose(name, value)
  chosen[name] = value
  apply()
  saves:write("settings", chosen)
end

local function setting(Widget, name, items)
  local function onChange(_, value) choose(name, value) end
  return Widget({ text = "options." .. name, value = chosen[name], items = items, onChange = onChange })
end

-- Lies over the scene's other menus until the player goes back.
function settings.show(scene)
  local function rebind()
    scene.stage:push(ui.Rebind({
      actions = { "up", "down", "left", "right", "talk", "pause" },
      onChange = function() choose("controls", scene.input:getBindings()) end,
    }))
  end
  scene:add(ui.Menu({
    ui.Label({ text = "menu.options", size = 20, align = "center" }),
    setting(ui.Choice, "language", { "English", "Español" }),
    setting(ui.Slider, "music"),
    setting(ui.Slider, "effects"),
    setting(ui.Toggle, "fullscreen"),
    ui.Button({ text = "rebind.title", onPress = rebind }),
    ui.Button({ text = "rebind.back", onPress = function(button) button.menu:destroy() end }),
    onBack = ui.Menu.destroy, width = 260,
  }))
end

return settings
