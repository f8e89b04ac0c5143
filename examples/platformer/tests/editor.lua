local test = require("runtime.test")
local tiles = require("tiles")
local stage = require("kit").Stage.current

test.press("return")
test.press("tab")
local editor = stage.scene

-- Pick stone from the palette, paint two tiles, and erase the second.
test.click(544, 52)
test.equal(editor.brush, tiles.STONE)
test.click(700, 200)
local column, row = editor:cellUnderMouse()
test.click(748, 200)
test.click(748, 200, 2)
test.press("f5")

local saved = tiles.loadMap(tiles.SAVED)
test.equal({ saved:get(column, row), saved:get(column + 1, row) }, { tiles.STONE, 0 })
test.picture("saved")

-- Out to the title and in again: the level now comes from the saved map.
test.press("tab")
test.press("escape")
test.press("return")
assert(stage.scene.map:isSolid(column, row))
