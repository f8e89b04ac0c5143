-- The manager of one game: whose turn it is, what may be played, and how it ended.
-- Nothing in rules/ draws or reads the mouse, so it can be tested with no window.
local Class = require("kit.Class")
local Position = require("rules.Position")

local Match = Class:extend()

function Match:new(start)
  self.history = {}
  self:show(Position.parse(start or Position.START))
end

function Match:show(position)
  self.position, self.moves = position, position:legalMoves()
  self.check = position:inCheck(position.turn)
  self.ending = #self.moves == 0 and (self.check and "checkmate" or "stalemate") or nil
  self.lastMove = #self.history > 0 and self.history[#self.history].move or nil
end

-- The legal moves between two squares: none, one, or four for a promotion.
function Match:movesBetween(from, to)
  local found = {}
  for _, move in ipairs(self.moves) do
    if move.from == from and move.to == to then table.insert(found, move) end
  end
  return found
end

function Match:play(move)
  table.insert(self.history, { move = move, before = self.position })
  self:show(self.position:after(move))
end

function Match:takeBack()
  local last = table.remove(self.history)
  if last then self:show(last.before) end
end

return Match
