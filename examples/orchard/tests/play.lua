local test = require("runtime.test")
local actors = require("actors")
local player = require("tests.support.player")

-- The boars have a test of their own.
local function clearLevel()
  local scene = player.scene()
  for _, boar in ipairs(scene:all(actors.Boar)) do boar:destroy() end
  for _, apple in ipairs(scene:all(actors.Apple)) do
    player.walkTo(apple, function() return apple.status == "dead" end)
  end
  player.walkTo(scene:all(actors.Gate)[1], function() return player.scene() ~= scene end)
  test.waitUntil(function() return player.scene() ~= scene end, 1)
end

test.picture("title", 0.5)
player.press("return")
clearLevel()
test.equal(player.scene().progress, { level = "pond", apples = 3 })

test.restart(function()
  player.press("return") -- Continue
  test.equal(player.scene().progress, { level = "pond", apples = 3 })
  test.picture("pond", 0.5)
  clearLevel()
  test.equal(player.scene().menu:getChildren()[2].text(), "You got home with 8 apples!")
  test.equal(require("Play").saves:list(), {})
end)
