-- Pushed over the level, which stops but still shows, since this scene is transparent.
local kit = require("kit")
local look = require("look")

local Victory = kit.Scene:extend({ transparent = true, top = -220 })

function Victory:enter()
  kit.sound.play("win")
  self.timer:tween(0.5, self, { top = 170 }, kit.ease.outBack)
end

function Victory:onPress(action)
  if action == "start" or action == "back" then self.stage:pop("again") end
end

function Victory:drawOverlay()
  local top = math.floor(self.top)
  look.panel(400, top, 480, 210)
  look.text("You made it!", 52, top + 26)
  look.text(("%d of %d coins"):format(self.coins, self.allCoins), 26, top + 100)
  look.text("Enter: play again", 18, top + 158)
end

return Victory
