local test = require("runtime.test")
local actors = require("actors")
local player = require("tests.support.player")

player.press("return")
local scene = player.scene()
local boar, map = scene:all(actors.Boar)[1], scene.level.map
local lair = { boar.x, boar.y }

test.wait(1)
test.equal({ boar.x, boar.y }, lair) -- The fox is too far away.

-- Behind the hedge and the mud, it is near enough.
scene.fox:teleport(map:toWorld(27, 8))
test.wait(1)
player.press("escape")
local paused = { boar.x, boar.y }
test.wait(1)
test.equal({ boar.x, boar.y }, paused)
player.press("escape")

test.waitUntil(function()
  assert(not map:isSolid(map:toTile(boar.x, boar.y)), "the boar is in a hedge")
  assert(not scene.level:getProperty(boar.x, boar.y, "cost"), "the boar is in the mud")
  return player.scene() ~= scene
end)
test.equal(player.scene().progress, { level = "meadow", apples = 0 })
