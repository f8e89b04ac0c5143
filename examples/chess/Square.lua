-- One of the 64 squares. It has a collider, so that the scene can ask which one the mouse is on.
local kit = require("kit")

local SIZE = 72
local LIGHT, DARK = { 0.93, 0.89, 0.8 }, { 0.42, 0.6, 0.56 }

local Square = kit.Actor:extend()

function Square:init()
  self.file, self.rank = self.number % 8, math.floor(self.number / 8)
  self.x, self.y = 68 + self.file * SIZE, 572 - self.rank * SIZE
  self:add(kit.Collider({ width = SIZE, height = SIZE, hits = {} }))
end

local function fill(x, y, ...)
  love.graphics.setColor(...)
  love.graphics.rectangle("fill", x - SIZE / 2, y - SIZE / 2, SIZE, SIZE)
end

function Square:draw(x, y)
  local match, selected, number = self.scene.match, self.scene.selected, self.number
  local position, last, dark = match.position, match.lastMove, (self.file + self.rank) % 2 == 0

  fill(x, y, dark and DARK or LIGHT)
  if last and (last.from == number or last.to == number) then fill(x, y, 1, 0.85, 0.3, 0.35) end
  if match.check and position.kings[position.turn] == number then fill(x, y, 0.95, 0.25, 0.25, 0.75) end
  if selected == number then fill(x, y, 1, 0.78, 0.2, 0.85) end

  -- Where the selected piece may go: a dot, or a tint if it would take a piece.
  if #match:movesBetween(selected, number) > 0 then
    love.graphics.setColor(0.1, 0.25, 0.25, 0.4)
    if position.board[number] then fill(x, y, 1, 0.5, 0.25, 0.7) else love.graphics.circle("fill", x, y, 11, 32) end
  end

  love.graphics.setColor(dark and LIGHT or DARK)
  love.graphics.setFont(kit.assets.font(12))
  if self.file == 0 then love.graphics.print(self.rank + 1, x - 33, y - 34) end
  if self.rank == 0 then love.graphics.print(("abcdefgh"):sub(self.file + 1, self.file + 1), x + 26, y + 20) end
end

return Square
