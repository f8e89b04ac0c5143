local test = require("runtime.test")
local Flower = require("Flower")
local meadow = require("kit").Stage.current.scene
local first = meadow:all(Flower)[1]

-- The game's first frame has passed, so this is the middle of the 0.5 s of growing.
test.step(14)
test.near(first.sprite.alpha, 0.5)

test.wait(1)
test.near(first.scale, first.size)
test.equal(#meadow:all(Flower), 2)

-- At 2.4 s it is half way through fading.
test.wait(1.15)
test.near(first.sprite.alpha, 0.5)
test.near(first.scale, first.size * 1.3)
test.picture("three ages")

test.wait(0.45)
test.equal(first.status, "dead")
test.click(300, 200)
test.equal(#meadow:all(Flower), 3)
