-- `runtime test` plays each file of this folder in a fresh game, with no window.
local test = require("runtime.test")

test.equal(test.get("score"), 0)

-- The first coin lies to the right.
test.hold("right")
test.waitUntil(function() return test.get("score") > 0 end)
test.release("right")

test.equal(test.get("score"), 1)
test.equal(test.get("player").y, 300)

-- To compare the screen too, add `test.picture("one coin")`, and store it once with `runtime test --update`.
