-- A layer that is one picture, which may repeat.
local Layer = require("kit.internal.level.Layer")

---@class kit.ImageLayer: kit.Layer
---@field image love.Image?
---@field _repeatX boolean
---@field _repeatY boolean
---@field _crop number[]? The part that is drawn, as x, y, width and height, and then its two scales.
---@field _quad love.Quad?
local ImageLayer = Layer:extend()

--- Where to start and how far to draw, so as to cover the view with whole copies.
local function cover(repeats, size, from, to)
  if not repeats then return 0, size end
  local start = math.floor(from / size) * size
  return start, math.ceil((to - start) / size) * size
end

function ImageLayer:_paint(left, top, right, bottom)
  if not self.image then return end
  local width, height = self.image:getDimensions()
  local x, wide = cover(self._repeatX, width, left, right)
  local y, high = cover(self._repeatY, height, top, bottom)
  self._quad = self._quad or love.graphics.newQuad(0, 0, 1, 1, 1, 1)
  local crop = self._crop or { 0, 0, wide, high, 1, 1 }
  self._quad:setViewport(crop[1], crop[2], crop[3], crop[4], width, height)
  love.graphics.draw(self.image, self._quad, x, y, 0, crop[5], crop[6])
end

return ImageLayer
