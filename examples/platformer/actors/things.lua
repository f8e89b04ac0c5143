-- The sheet that coins and slimes share.
local kit = require("kit")

return kit.Sheet({ image = "things", frameWidth = 48 })
