-- The actor that shows one piece. How a piece may move is in rules/pieces.lua.
local kit = require("kit")

local sheet = kit.Sheet({ image = "pieces", frameWidth = 72 })

local Figure = kit.Actor:extend()

function Figure:init()
  local frame = ("pnbrqk"):find(self.piece.letter) + (self.piece.color == "black" and 6 or 0)
  self.sprite = self:add(kit.Sprite({ sheet = sheet, frame = frame, drawOrder = 1 }))
  self.timer = self:add(kit.Timer())
end

-- It passes over the other pieces on its way.
function Figure:slideTo(square)
  if self.square == square then return end
  self.square, self.sprite.drawOrder = square, 2
  self.timer:tween(0.22, self, { x = square.x, y = square.y }, kit.ease.inOutQuad, function()
    self.sprite.drawOrder = 1
  end)
end

function Figure:vanish()
  self.timer:tween(0.25, self, { scale = 0 }, kit.ease.inBack, function() self:destroy() end)
end

return Figure
