-- Chess for two, by mouse: click a piece, then where it is to go.
-- The rules are in rules/, and know nothing of the screen. Board.lua shows them.
local kit = require("kit")
local Board = require("Board")

kit.Stage():run(Board())
