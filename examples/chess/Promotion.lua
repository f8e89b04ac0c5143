-- Asks what a pawn becomes. It is pushed over the board, and pops with the chosen move.
local kit = require("kit")
local Figure = require("Figure")

local Promotion = kit.Scene:extend({ transparent = true })

function Promotion:enter()
  for index, move in ipairs(self.moves) do
    local piece = move.promotion({ color = self.color })
    local figure = self:add(Figure({ piece = piece, move = move, x = 95 + index * 90, y = 338 }))
    figure:add(kit.Collider({ width = 90, height = 90, hits = {} }))
  end
end

-- A click anywhere else calls the move off.
function Promotion:mousepressed(x, y)
  local hit = self.space:query({ x = x, y = y })[1]
  self.stage:pop(hit and hit.actor.move)
end

function Promotion:draw()
  love.graphics.setColor(0.1, 0.12, 0.16, 0.6)
  love.graphics.rectangle("fill", 32, 32, 576, 576)
  love.graphics.setColor(0.93, 0.89, 0.8)
  love.graphics.rectangle("fill", 124, 244, 392, 152, 14)
  love.graphics.setColor(0.2, 0.22, 0.28)
  love.graphics.printf("The pawn becomes", kit.assets.font(20), 124, 260, 392, "center")
end

return Promotion
