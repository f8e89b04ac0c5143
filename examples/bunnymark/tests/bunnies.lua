local test = require("runtime.test")

test.equal(#test.get("bunnies"), 400)
test.press("c")
test.equal(#test.get("bunnies"), 0)

-- A hundred more for each frame that the key or the button is down.
test.press("space")
test.click(200, 150)
test.equal(#test.get("bunnies"), 200)

test.wait(1)
for _, bunny in ipairs(test.get("bunnies")) do assert(bunny.y < 540, "no bunny falls through the floor") end
test.picture("two hundred")
