-- `runtime test` plays each file of this folder in a fresh game, with no window.
local test = require("runtime.test")
local scene = require("kit").Stage.current.scene

test.equal(scene.score, 0)

-- The first coin lies to the right.
test.hold("right")
test.waitUntil(function() return scene.score > 0 end)
test.release("right")

test.equal(scene.score, 1)
test.equal(scene.ball.y, 300)

-- To compare the screen too, add `test.picture("one coin")`, and store it once with `runtime test --update`.
