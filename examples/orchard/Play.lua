-- One level. Its `progress` is what is saved: the level's name, and the apples picked before it.
local kit = require("kit")
local actors = require("actors")
local settings = require("settings")
local ui = kit.ui

local Play = kit.Scene:extend({ saves = kit.Saves({ version = 1 }), picked = 0 })

function Play:enter()
  self.saves:write("game", self.progress)
  kit.sound.playMusic("chase", { fade = 1.5 })
  self.level = self:add(kit.Level({ file = self.progress.level, solid = "walls", actors = actors }))
  self.camera.bounds = self.level:getBounds()
  local function score() return kit.words.get("apples", { count = self.progress.apples + self.picked }) end
  self:add(ui.Menu({ ui.Label({ text = score }), anchor = "topLeft" }))
end

function Play:applesLeft()
  return #self:all(actors.Apple)
end

-- Shows a menu or a dialogue. Boars stand still meanwhile.
function Play:interrupt(overlay)
  self.interruption = self:add(overlay)
end

function Play:onPress(action)
  if action ~= "pause" then return end
  self:interrupt(ui.Menu({
    ui.Button({ text = "menu.continue", onPress = function() self.interruption:destroy() end }),
    ui.Button({ text = "menu.options", onPress = function() settings.show(self) end }),
    ui.Button({ text = "menu.title", onPress = function() self.stage:pop() end }),
    onBack = ui.Menu.destroy,
  }))
end

function Play:finish(nextLevel)
  local apples = self.progress.apples + self.picked
  if nextLevel then
    self.progress.level, self.progress.apples = nextLevel, apples
    self.stage:restart()
  else
    self.saves:delete("game")
    self.stage:pop(function() return kit.words.get("won", { count = apples }) end)
  end
end

return Play
