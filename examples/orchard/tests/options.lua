local test = require("runtime.test")
local kit = require("kit")
local player = require("tests.support.player")

test.start({ saves = { ["saves/slot-game.json"] = '{"version": 1, "da' } })
test.equal(player.scene().menu:getChildren()[2].text, "menu.damaged")

player.press("down", "return", "right", "down", "left") -- Options: Spanish, and softer music
test.picture("options", 0.5)
player.press("down", "down", "down", "return") -- Controls
player.press("down", "down", "down", "down", "return", "t") -- Talk
test.picture("controls", 0.5)

test.restart(function()
  test.near(kit.sound.getVolume("music"), 0.55)
  player.press("return", "space")
  test.equal(player.scene().interruption, nil)
  player.press("t")
  local dialogue = player.scene().interruption
  test.wait(0.2)
  test.equal({ dialogue:getText() }, { "¡Uh! Rec", true })
  test.wait(2)
  test.picture("owl", 0.5)
  player.press("return")
  test.equal(dialogue.line.text, "owl.advice")
  test.equal(love.filesystem.read("saves/kept/slot-game.1.json"), '{"version": 1, "da')
end)
