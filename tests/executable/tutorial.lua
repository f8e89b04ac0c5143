-- Plays the tutorial's finished game.
local test = require("runtime.test")
local stage = require("kit").Stage.current
local play, Star, Rock = stage.scene, test.get("Star"), test.get("Rock")
local ship = play:all(test.get("Ship"))[1]

test.press("left")
test.near(ship.x, 393)

play:add(Star({ x = ship.x, y = 480 }))
test.waitUntil(function() return play.score == 1 end)

play:add(Rock({ x = ship.x, y = 400 }))
test.waitUntil(function() return stage.scene ~= play end)
test.picture("game over")

test.press("space")
test.equal(stage.scene.score, 0)
