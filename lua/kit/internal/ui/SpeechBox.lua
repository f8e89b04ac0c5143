-- Where a dialogue's box, name and portrait go, and how they are drawn.
local Class = require("kit.Class")
local unicode = require("kit.internal.ui.unicode")

-- In font sizes. Longer lines are hard to read.
local MAX_WIDTH = 42

---@class kit.internal.ui.SpeechBox: kit.Class
---@field [string] any
---@overload fun(): kit.internal.ui.SpeechBox
local SpeechBox = Class:extend()

--- Puts it at the bottom of an area, with as many of `rows` as leave half of that free.
---@param style kit.ui.Style
---@param portrait love.Texture?
function SpeechBox:fit(style, left, top, width, height, rows, portrait)
  local inset, step = style.padding * 2, math.floor(style.lineHeight * style.font:getLineHeight() + 0.5)
  self.rows = math.max(1, math.min(rows, math.floor((height / 2 - inset * 2) / step)))
  self.width, self.height = math.min(width, math.floor(style.fontSize * MAX_WIDTH)), self.rows * step + inset * 2
  self.x, self.y = left + math.floor((width - self.width) / 2), top + height - self.height
  self._portrait, self._side = portrait, portrait and math.min(self.height - inset, math.floor(self.width / 4)) or 0
  self.textX, self.textY = self.x + inset + self._side, self.y + inset
  self.textWidth = self.x + self.width - inset - math.floor(style.fontSize / 2) - self.textX
end

local function drawPortrait(box, x, y)
  local width, height = box._portrait:getDimensions()
  local scale = box._side / math.max(width, height)
  -- Whole multiples keep pixel art sharp.
  if scale > 1 then scale = math.floor(scale) end
  love.graphics.setColor(1, 1, 1, 1)
  love.graphics.draw(box._portrait, x + math.floor((box._side - width * scale) / 2),
    y + math.floor((box.height - height * scale) / 2), 0, scale)
end

local function drawPanel(style, x, y, width, height)
  style:box(style.panelColor, x, y, width, height)
  style:frame(style.focusColor, x, y, width, height)
end

---@param style kit.ui.Style
---@param speaker string?
---@param waited number? The seconds for which it has been waiting for a press.
function SpeechBox:draw(style, speaker, waited)
  local padding = style.padding
  drawPanel(style, self.x, self.y, self.width, self.height)
  if self._portrait then drawPortrait(self, self.x + padding, self.y) end
  if speaker then
    local width = math.min(math.ceil(style.font:getWidth(unicode.clean(speaker))), math.floor(self.width / 2))
    local height = style.lineHeight + padding
    local y = self.y - height + style.border
    drawPanel(style, self.x + padding, y, width + padding * 4, height)
    style:print(speaker, style.accentColor, self.x + padding * 3, y, width, height)
  end
  if waited then
    local inset = padding + math.floor(style.fontSize / 2)
    local bob = math.floor(waited * 2.5) % 2 * style.border
    style:_arrow(style.accentColor, self.x + self.width - inset, self.y + self.height - inset + bob, 0, 1)
  end
end

return SpeechBox
