local test = require("runtime.test")

local function countCrates()
  local count = 0
  for _, body in ipairs(test.get("world"):getBodies()) do
    if body:getUserData() == test.get("crateImage") then count = count + 1 end
  end
  return count
end

test.equal(countCrates(), 21)
test.click(880, 100)
test.equal(countCrates(), 22)
test.wait(0.5)
test.picture("swing")

-- The ball swings through the pile, and the rope holds.
local ball = test.get("ball")
test.waitUntil(function() return ball:getX() > 560 end)
test.near(math.sqrt((ball:getX() - 430) ^ 2 + (ball:getY() - 50) ^ 2), 374, 5)

test.press("r")
test.equal(countCrates(), 21)

-- The top crate can be lifted.
test.moveMouse(678, 220)
test.hold(1)
local crate = test.get("grip"):getBodies()
test.moveMouse(800, 80)
test.wait(0.5)
test.near(crate:getX(), 800, 30)
test.release(1)
test.equal(test.get("grip"), nil)
