-- The state of a game at one moment. It never changes: a move gives a new position.
-- That makes it easy to try a move, and to take one back.
local Class = require("kit.Class")
local kinds = require("rules.pieces")

local OPPONENT = { white = "black", black = "white" }
local CORNERS = { Q = 0, K = 7, q = 56, k = 63 }

local Position = Class:extend()

Position.START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

-- Reads the usual notation for positions (FEN): ranks from the top, capitals for white, digits for gaps.
function Position.parse(text)
  local ranks, turn, rights, passed = text:match("^(%S+) ([wb]) (%S+) (%S+)")
  local position = Position({ board = {}, castling = {}, kings = {}, turn = turn == "w" and "white" or "black" })
  local square = 56
  for letter in ranks:gmatch(".") do
    local kind, color = kinds[letter:lower()], letter:match("%u") and "white" or "black"
    if kind then position.board[square] = kind({ color = color }) end
    if kind == kinds.k then position.kings[color] = square end
    square = square + (letter == "/" and -16 or tonumber(letter) or 1)
  end
  for letter in rights:gmatch("%a") do position.castling[CORNERS[letter]] = true end
  if passed ~= "-" then position.enPassant = passed:byte(1) - ("a"):byte() + (passed:sub(2) - 1) * 8 end
  return position
end

-- One spare piece of each kind and colour, for isAttacked.
local SCOUTS = { white = {}, black = {} }
for _, kind in pairs(kinds) do
  table.insert(SCOUTS.white, kind({ color = "white" }))
  table.insert(SCOUTS.black, kind({ color = "black" }))
end

-- Whether a piece of `color` would be under attack on `square`. Attacks go both ways:
-- if a knight standing here could take an enemy knight, that knight attacks this square.
function Position:isAttacked(square, color)
  for _, scout in ipairs(SCOUTS[color]) do
    for _, seen in ipairs(scout:attacks(self.board, square)) do
      local piece = self.board[seen]
      if piece and piece.color ~= color and piece.letter == scout.letter then return true end
    end
  end
  return false
end

function Position:inCheck(color)
  return self:isAttacked(self.kings[color], color)
end

function Position:after(move)
  local board, piece = {}, self.board[move.from]
  for square = 0, 63 do board[square] = self.board[square] end
  board[move.from], board[move.to] = nil, move.promotion and move.promotion({ color = piece.color }) or piece
  if move.takes then board[move.takes] = nil end
  if move.rookFrom then board[move.rookTo], board[move.rookFrom] = board[move.rookFrom], nil end

  local kings = { white = self.kings.white, black = self.kings.black }
  if piece.letter == "k" then kings[piece.color] = move.to end

  -- The right to castle ends when the king or that rook moves, or the rook is taken.
  local castling = {}
  for corner in pairs(self.castling) do
    local home = corner < 8 and 4 or 60
    if move.from ~= home and move.from ~= corner and move.to ~= corner then castling[corner] = true end
  end
  return Position({
    board = board, kings = kings, castling = castling, enPassant = move.passes, turn = OPPONENT[self.turn],
  })
end

function Position:legalMoves()
  local moves, legal = {}, {}
  for square = 0, 63 do
    local piece = self.board[square]
    if piece and piece.color == self.turn then piece:addMoves(moves, self, square) end
  end
  for _, move in ipairs(moves) do
    if not self:after(move):inCheck(self.turn) then table.insert(legal, move) end
  end
  return legal
end

return Position
