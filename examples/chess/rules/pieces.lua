-- A class for each kind of piece, which knows how that kind moves.
-- Squares are numbered from 0 (a1) to 63 (h8), and a board is a table from squares to pieces.
local Class = require("kit.Class")

local STRAIGHT = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local DIAGONAL = { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }
local ALL_WAYS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }
local JUMPS = { { 1, 2 }, { 2, 1 }, { 2, -1 }, { 1, -2 }, { -1, -2 }, { -2, -1 }, { -2, 1 }, { -1, 2 } }

local Piece = Class:extend({ range = 7 })

-- The squares that it attacks from `from`: along each direction, as far as the first piece.
function Piece:attacks(board, from)
  local squares = {}
  for _, direction in ipairs(self.directions) do
    for distance = 1, self.range do
      local file, rank = from % 8 + direction[1] * distance, math.floor(from / 8) + direction[2] * distance
      if file < 0 or file > 7 or rank < 0 or rank > 7 then break end
      table.insert(squares, rank * 8 + file)
      if board[rank * 8 + file] then break end
    end
  end
  return squares
end

-- Adds its moves to a list. Whether they leave the king in check is Position's business.
function Piece:addMoves(moves, position, from)
  for _, to in ipairs(self:attacks(position.board, from)) do
    local other = position.board[to]
    if not other or other.color ~= self.color then table.insert(moves, { from = from, to = to }) end
  end
end

local Knight = Piece:extend({ letter = "n", directions = JUMPS, range = 1 })
local Bishop = Piece:extend({ letter = "b", directions = DIAGONAL })
local Rook = Piece:extend({ letter = "r", directions = STRAIGHT })
local Queen = Piece:extend({ letter = "q", directions = ALL_WAYS })
local King = Piece:extend({ letter = "k", directions = ALL_WAYS, range = 1 })
local Pawn = Piece:extend({ letter = "p", range = 1 })

local function canCastle(king, position, from, corner, step)
  if not position.castling[corner] then return false end
  for square = from + step, corner - step, step do
    if position.board[square] then return false end
  end
  return not position:isAttacked(from, king.color) and not position:isAttacked(from + step, king.color)
end

function King:addMoves(moves, position, from)
  Piece.addMoves(self, moves, position, from)
  if from ~= (self.color == "white" and 4 or 60) then return end
  for step = -1, 1, 2 do
    local corner = step < 0 and from - 4 or from + 3
    if canCastle(self, position, from, corner, step) then
      table.insert(moves, { from = from, to = from + 2 * step, rookFrom = corner, rookTo = from + step })
    end
  end
end

function Pawn:new(fields)
  Piece.new(self, fields)
  self.forward = self.color == "white" and 1 or -1
  self.directions = { { -1, self.forward }, { 1, self.forward } }
end

-- A move to the last rank is four moves, one for each piece that the pawn can become.
local function addPawnMove(moves, from, to)
  if to >= 8 and to < 56 then return table.insert(moves, { from = from, to = to }) end
  for _, kind in ipairs({ Queen, Rook, Bishop, Knight }) do
    table.insert(moves, { from = from, to = to, promotion = kind })
  end
end

function Pawn:addMoves(moves, position, from)
  local board, step = position.board, self.forward * 8
  if not board[from + step] then
    addPawnMove(moves, from, from + step)
    local unmoved = math.floor(from / 8) == (self.color == "white" and 1 or 6)
    if unmoved and not board[from + 2 * step] then
      table.insert(moves, { from = from, to = from + 2 * step, passes = from + step })
    end
  end
  for _, to in ipairs(self:attacks(board, from)) do
    if board[to] and board[to].color ~= self.color then
      addPawnMove(moves, from, to)
    elseif to == position.enPassant then
      table.insert(moves, { from = from, to = to, takes = to - step })
    end
  end
end

return { p = Pawn, n = Knight, b = Bishop, r = Rook, q = Queen, k = King }
