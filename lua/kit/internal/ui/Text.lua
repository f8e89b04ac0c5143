-- A string in a font, cut into lines. It is measured again only when the string, the font or the width changes.
local Class = require("kit.Class")
local unicode = require("kit.internal.ui.unicode")

local ELLIPSIS = "..."

---@class kit.internal.ui.Text: kit.Class
---@field font love.Font
---@field width integer Of its longest line, before wrapping.
---@field lineHeight integer
---@field zoom integer Enlarges a font that has only one size.
---@field [string] any
---@overload fun(): kit.internal.ui.Text
local Text = Class:extend()

--- Where a line with `align` starts, as a share of the spare width.
Text.ALIGN = { left = 0, center = 0.5, right = 1 }

---@param source string
---@param font love.Font
---@param zoom integer?
function Text:set(source, font, zoom)
  zoom = zoom or 1
  if source == self._source and font == self.font and zoom == self.zoom then return end
  self._source, self.font, self.zoom, self._limit = source, font, zoom, nil
  self.lineHeight = math.floor(font:getHeight() * font:getLineHeight() + 0.5) * zoom
  local paragraphs, widths, widest = {}, {}, 0
  for paragraph in (unicode.clean(source) .. "\n"):gmatch("([^\n]*)\n") do
    local width = math.ceil(font:getWidth(paragraph)) * zoom
    paragraphs[#paragraphs + 1], widths[#widths + 1], widest = paragraph, width, math.max(widest, width)
  end
  self._paragraphs, self._paragraphWidths, self.width = paragraphs, widths, widest
end

---@return integer
local function lineEnd(paragraph, from, font, limit)
  local reach = unicode.reach(paragraph, from, 1, font, limit)
  if reach == #paragraph then return reach end
  for place = reach, from + 1, -1 do
    if unicode.canBreak(paragraph, place) then return place end
  end
  return math.max(reach, unicode.after(paragraph, from))
end

local function cut(text, paragraph, limit, lines, widths)
  local from = 0 ---@type any
  repeat
    local to = lineEnd(paragraph, from, text.font, limit / text.zoom)
    local line = paragraph:sub(from + 1, to):match("^.*[^ ]") or ""
    lines[#lines + 1], widths[#widths + 1] = line, math.ceil(text.font:getWidth(line)) * text.zoom
    from = (paragraph:find("[^ ]", to + 1) or #paragraph + 1) - 1
  until from >= #paragraph
end

--- The lines that are at most `limit` wide, and their widths.
---@param limit number
---@return string[]
---@return integer[]
function Text:wrap(limit)
  if limit >= self.width then return self._paragraphs, self._paragraphWidths end
  if limit ~= self._limit then
    self._limit, self._lines, self._widths = limit, {}, {}
    for _, paragraph in ipairs(self._paragraphs) do cut(self, paragraph, limit, self._lines, self._widths) end
  end
  return self._lines, self._widths
end

---@param limit number
---@return integer
function Text:getHeight(limit)
  return #self:wrap(limit) * self.lineHeight
end

--- Draws it in the current colour, halfway down a box. Lines outside the scissor cost nothing.
---@param align "left"|"center"|"right"
function Text:draw(x, y, width, height, align)
  local lines, widths = self:wrap(width)
  local step, first, last = self.lineHeight, 1, #lines
  y = y + math.floor((height - last * step) / 2)
  local _, clipTop, _, clipHeight = love.graphics.getScissor()
  if clipTop then
    first = math.max(first, math.floor((clipTop - y) / step))
    last = math.min(last, math.ceil((clipTop + clipHeight - y) / step) + 1)
  end
  love.graphics.setFont(self.font)
  for index = first, last do
    local indent = math.floor((width - widths[index]) * Text.ALIGN[align])
    love.graphics.print(lines[index], x + indent, y + (index - 1) * step, 0, self.zoom)
  end
end

--- Any string as one line of at most `width` pixels.
---@param source string
---@param font love.Font
---@param width number
---@return string
function Text.shorten(source, font, width)
  local line = unicode.clean(source):gsub("\n", " ")
  if unicode.reach(line, 0, 1, font, width) == #line then return line end
  return line:sub(1, unicode.reach(line, 0, 1, font, width - font:getWidth(ELLIPSIS))) .. ELLIPSIS
end

return Text
