-- `runtime test examples/hello` plays this file, with no window.
local test = require("runtime.test")
local balloon = test.get("balloon")

-- Half a second at 320 pixels a second.
test.hold("right")
test.step(29)
test.near(balloon.x, 460)

test.waitUntil(function() return test.get("score") >= 2 end)
test.release("right")
test.picture("two stars")

-- The balloon stays on the screen.
test.hold("up")
test.wait(0.8)
test.equal(balloon.y, 60)
