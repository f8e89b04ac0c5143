-- The scene: it turns clicks into moves for the match, and keeps the actors in step with it.
local kit = require("kit")
local Figure = require("Figure")
local Match = require("rules.Match")
local Promotion = require("Promotion")
local Square = require("Square")

local NAMES = { white = "White", black = "Black" }
local SHOWN_LINES = 12

local Board = kit.Scene:extend()

function Board:enter()
  self.match, self.squares, self.figures = Match(self.start), {}, {}
  for number = 0, 63 do self.squares[number] = self:add(Square({ number = number })) end
  self:arrange()
end

-- Sends each figure to where its piece now is. This one rule shows every kind of move:
-- captures, castling, en passant, promotion and taking back.
function Board:arrange()
  local figures = {}
  for number = 0, 63 do
    local piece, square = self.match.position.board[number], self.squares[number]
    if piece then
      figures[piece] = self.figures[piece]
        or self:add(Figure({ piece = piece, square = square, x = square.x, y = square.y }))
      figures[piece]:slideTo(square)
    end
  end
  for piece, figure in pairs(self.figures) do
    if not figures[piece] then figure:vanish() end
  end
  self.figures, self.selected = figures, nil
end

function Board:play(move)
  self.match:play(move)
  self:arrange()
  kit.sound.play(self.match.check and "check" or "move")
end

function Board:mousepressed(x, y)
  local hit, position = self.space:query({ x = x, y = y })[1], self.match.position
  local number = hit and hit.actor.number
  local moves, piece = self.match:movesBetween(self.selected, number), position.board[number]
  if #moves == 1 then
    self:play(moves[1])
  elseif #moves > 1 then
    self.stage:push(Promotion({ moves = moves, color = position.turn }))
  elseif piece and piece.color == position.turn and number ~= self.selected and not self.match.ending then
    self.selected = number
  else
    self.selected = nil
  end
end

function Board:uncover(move)
  if move then self:play(move) end
end

function Board:keypressed(key)
  if key == "u" then
    self.match:takeBack()
    self:arrange()
  end
  if key == "n" then self.stage:switch(Board()) end
  if key == "escape" then love.event.quit() end
end

local function squareName(number)
  return string.char(("a"):byte() + number % 8) .. math.floor(number / 8) + 1
end

local function describe(move, before)
  if move.rookFrom then return move.to > move.from and "O-O" or "O-O-O" end
  local letter = before.board[move.from].letter:upper():gsub("P", "")
  local link = (before.board[move.to] or move.takes) and "x" or "-"
  local becomes = move.promotion and move.promotion.letter:upper() or ""
  return letter .. squareName(move.from) .. link .. squareName(move.to) .. becomes
end

local function status(match)
  local turn = match.position.turn
  if match.ending == "checkmate" then return "Checkmate", (turn == "white" and "Black" or "White") .. " wins" end
  if match.ending == "stalemate" then return "Stalemate", "A draw" end
  return NAMES[turn] .. " to move", match.check and "Check!" or ""
end

function Board:drawBackground()
  love.graphics.clear(0.12, 0.14, 0.19)
  love.graphics.setColor(0.2, 0.23, 0.3)
  love.graphics.rectangle("fill", 20, 20, 600, 600, 12)
  love.graphics.rectangle("fill", 640, 20, 300, 600, 12)

  local headline, detail = status(self.match)
  love.graphics.setColor(1, 1, 1)
  love.graphics.printf(headline, kit.assets.font(28), 640, 48, 300, "center")
  love.graphics.setColor(1, 0.78, 0.3)
  love.graphics.printf(detail, kit.assets.font(20), 640, 90, 300, "center")

  local history = self.match.history
  local skipped = math.max(0, math.ceil(#history / 2) - SHOWN_LINES)
  love.graphics.setFont(kit.assets.font(17))
  love.graphics.setColor(0.8, 0.85, 0.92)
  for index = skipped * 2 + 1, #history do
    local line, first = math.ceil(index / 2), index % 2 == 1
    local y = 112 + (line - skipped) * 32
    if first then love.graphics.printf(line .. ".", 650, y, 44, "right") end
    love.graphics.print(describe(history[index].move, history[index].before), first and 712 or 822, y)
  end
  love.graphics.setColor(0.6, 0.66, 0.76)
  love.graphics.printf("U: take back     N: new game", 640, 578, 300, "center")
end

return Board
