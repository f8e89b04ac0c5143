local test = require("runtime.test")
local Slime = require("actors.Slime")
local stage = require("kit").Stage.current

test.press("return")
local level = stage.scene
local hero = level.hero
test.waitUntil(function() return hero.body.grounded end)

-- Two coins lie on the way to the first step, which stops the hero.
test.hold("right")
test.waitUntil(function() return hero.body.blocked end)
test.equal(level.coins, 2)
test.near(hero.x, 12 * 48 - hero.width / 2)

-- A slime walks on the step. Jump up once it has turned away.
local slime = level:all(Slime)[2]
test.waitUntil(function() return slime.x > hero.x + 110 and slime.direction == 1 end)
test.hold("space")
test.waitUntil(function() return hero.x > 12 * 48 end)
test.release("right")
test.waitUntil(function() return hero.body.grounded end)
test.release("space")
test.near(hero.y, 15 * 48 - hero.height / 2)

test.hold("right")
test.waitUntil(function() return slime.x - hero.x < 70 end)
test.release("right")
test.press("x")
test.step(4)
test.equal(hero.brain.state, "attacking")
test.picture("attack")
test.waitUntil(function() return slime.status == "dead" end, 1)

-- The camera stops at the end of the world, where the flag wins the level.
hero:teleport(77.5 * 48, 11 * 48)
test.waitUntil(function() return stage.scene ~= level end)
test.equal(stage.scene.coins, 2)
assert(level.camera:toWorld(1280, 0) <= 80 * 48)
