local test = require("runtime.test")
local purse, shop = require("purse"), require("shop")

assert(love.graphics and not love.physics and not love.audio, "conf.lua switches modules off")
assert(purse == shop.purse, "both files get the same table")

test.press("e")
test.press("e")
test.press("b")
test.equal(purse.coins, 4)
test.picture("four coins")
