local kit = require("kit")
local Play = require("Play")
local settings = require("settings")
local ui = kit.ui

local Title = kit.Scene:extend()

function Title:enter()
  self:add(kit.Level({ file = "meadow" }))
  self.menu = self:add(ui.Menu({ width = 200 }))
  self:uncover()
end

-- The game is pushed over the title, so this runs again when it ends.
function Title:uncover(ending)
  local saved, problem = Play.saves:read("game")
  local function start(progress) self.stage:push(Play({ progress = progress })) end
  self.menu:clear()
  self.menu:add(ui.Label({ text = "title", size = 28, align = "center" }))
  if ending or problem then self.menu:add(ui.Label({ text = ending or "menu.damaged", align = "center" })) end
  if saved then self.menu:add(ui.Button({ text = "menu.continue", onPress = function() start(saved) end })) end
  self.menu:add(ui.Button({ text = "menu.new", onPress = function() start({ level = "meadow", apples = 0 }) end }))
  self.menu:add(ui.Button({ text = "menu.options", onPress = function() settings.show(self) end }))
  self.menu:add(ui.Button({ text = "menu.quit", onPress = function() love.event.quit() end }))
  kit.sound.playMusic("dawn", { fade = 1.5 })
end

return Title
