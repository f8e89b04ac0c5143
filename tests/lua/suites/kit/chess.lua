-- The rules of the chess example.
local t = ...
require("harness.kit")
package.path = love.filesystem.getSource() .. "/../../examples/chess/?.lua;" .. package.path
local Match = require("rules.Match")
local Position = require("rules.Position")

local function countGames(position, depth)
  local moves, count = position:legalMoves(), 0
  if depth == 1 then return #moves end
  for _, move in ipairs(moves) do count = count + countGames(position:after(move), depth - 1) end
  return count
end

local function checkCounts(text, counts)
  for depth, count in ipairs(counts) do t.equal(countGames(Position.parse(text), depth), count) end
end

t.test("move counts from the start", function()
  checkCounts(Position.START, { 20, 400, 8902, 197281 })
end)

t.test("move counts from Kiwipete", function()
  checkCounts("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", { 48, 2039, 97862 })
end)

t.test("a match ends in mate or stalemate, and a move can be taken back", function()
  local match = Match()
  for _, squares in ipairs({ { 13, 21 }, { 52, 36 }, { 14, 30 }, { 59, 31 } }) do
    match:play(match:movesBetween(unpack(squares))[1])
  end
  t.equal({ match.ending, match.check }, { "checkmate", true })
  match:takeBack()
  t.equal({ match.ending, match.position.turn, match.lastMove.to }, { nil, "black", 30 })
  t.equal(Match("7k/5Q2/6K1/8/8/8/8/8 b - -").ending, "stalemate")
end)

t.test("a promotion is a choice of four, and en passant takes the passing pawn", function()
  local match = Match("7k/P7/8/3pP3/8/8/8/K7 w - d6")
  t.equal(#match:movesBetween(48, 56), 4)
  match:play(match:movesBetween(36, 43)[1])
  t.equal(match.position.board[35], nil)
end)
