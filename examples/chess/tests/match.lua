local test = require("runtime.test")
local Figure, Square = require("Figure"), require("Square")
local stage = require("kit").Stage.current
local board = stage.scene

local function square(name)
  return name:byte() - ("a"):byte() + (name:sub(2) - 1) * 8
end

local function click(names)
  for name in names:gmatch("%a%d") do test.click(board.squares[square(name)].x, board.squares[square(name)].y) end
end

local function letterOn(name)
  local piece = board.match.position.board[square(name)]
  return piece and piece.letter
end

test.equal({ #board:all(Square), #board:all(Figure) }, { 64, 32 })

-- An illegal move is not played.
click("e2 e5")
test.equal(#board.match.history, 0)

-- En passant takes the pawn that has passed.
click("e2 e4  a7 a6  e4 e5  d7 d5  e5 d6")
test.equal({ letterOn("d6"), letterOn("d5") }, { "p", nil })

-- A pawn on the last rank asks what it becomes. The knight is the fourth choice.
click("a6 a5  d6 c7  a5 a4")
test.wait(0.3)
click("c7 b8")
assert(stage.scene ~= board)
test.picture("promotion")
test.click(455, 338)
test.equal(letterOn("b8"), "n")

-- Castling moves the rook too.
click("a8 b8  g1 f3  a4 a3  f1 c4  a3 b2  e1 g1")
test.equal({ letterOn("g1"), letterOn("f1") }, { "k", "r" })
click("d8")
test.wait(0.3)
test.picture("queen")

test.press("n")
board = stage.scene
click("f2 f3  e7 e5  g2 g4  d8 h4")
test.equal(board.match.ending, "checkmate")
test.press("u")
test.equal(board.match.ending, nil)
