local test = require("runtime.test")

-- Where the ball is after a little over half a second, cut into this many frames.
local function heightAfter(key, frames)
  test.press(key)
  local ball = test.get("newBall")()
  local advance, move = test.get("stepper").advance, test.get("move")
  for _ = 1, frames do advance(0.501 / frames, function(dt) move(ball, dt) end) end
  return ball.y
end

local steady = heightAfter("1", 30)
assert(math.abs(heightAfter("1", 4) - steady) > 10, "a variable step strays on a slow computer")
test.near(heightAfter("3", 4), steady, 10)
test.near(heightAfter("2", 4), heightAfter("2", 30))

test.press("2")
test.wait(1.5)
test.equal(test.get("stepper").name, "Fixed")
test.picture("fixed")
