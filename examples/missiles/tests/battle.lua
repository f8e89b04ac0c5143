local test = require("runtime.test")
local Missile, asteroids = require("Missile"), require("asteroids")
local battle = require("kit").Stage.current.scene
local ship = battle.ship

test.equal(asteroids.count(), 6)

-- The wingman trails behind the ship.
test.hold("up")
test.wait(0.3)
test.release("up")
assert(ship.wingman.y > ship.y + 56 + 20, "the wingman is late")

test.hold("space")
test.equal(#battle:all(Missile), 2)
test.wait(1.2)
assert(battle:all(Missile)[1].target, "a missile has picked an enemy")
test.picture("salvo")
test.near(ship.wingman.y, ship.y + 56, 1)

test.waitUntil(function() return battle.score >= 20 end)
test.equal(asteroids.count(), #battle:all(test.get("Asteroid", "asteroids.lua")))

test.press("t")
test.equal(#battle.timings, 3)
