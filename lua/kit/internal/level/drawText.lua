-- Draws a text object of Tiled's round the origin, in the game's font.
local view = require("kit.internal.level.view")
local words = require("kit.words")

local SLANT = 0.2

---@param text string
---@param style table
---@param width number
---@param height number
return function(text, style, width, height)
  local graphics, font = love.graphics, words.font(style.size)
  local label = words.label(text)
  if style.font ~= font or style.label ~= label then
    local _, lines = font:getWrap(label, style.wrap and width or 1e9)
    for index, line in ipairs(lines) do lines[index] = line:match("^.*%S") or "" end
    style.font, style.label, style.lines = font, label, lines
  end
  view.tint(style.color)
  local step, thickness = font:getHeight() * font:getLineHeight(), math.max(1, math.floor(style.size / 16))
  local top, baseline = math.floor((height - #style.lines * step) * style.alignY) - height / 2, font:getBaseline()
  for index, line in ipairs(style.lines) do
    local length = font:getWidth(line)
    local x, y = math.floor((width - length) * style.alignX) - width / 2, top + (index - 1) * step + baseline
    for shift = 0, style.bold and thickness or 0 do
      graphics.print(line, font, x + shift, y, 0, 1, 1, 0, baseline, style.italic and -SLANT or 0)
    end
    if style.underline then graphics.rectangle("fill", x, y + thickness, length, thickness) end
    if style.strikeout then graphics.rectangle("fill", x, y - math.floor(style.size * 0.3), length, thickness) end
  end
end
