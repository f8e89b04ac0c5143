-- A theme with every value filled in for this frame, and the shapes that widgets are drawn with.
local Class = require("kit.Class")
local Text = require("kit.internal.ui.Text")
local assets = require("kit.assets")
local check = require("kit.internal.check")
local options = require("kit.internal.options")
local screen = require("kit.screen")
local words = require("kit.words")

local COLORS = {
  textColor = { 0.94, 0.95, 0.98 }, dimColor = { 0.53, 0.56, 0.66 }, accentColor = { 1, 0.78, 0.3 },
  panelColor = { 0.08, 0.09, 0.15 }, widgetColor = { 0.17, 0.19, 0.29 }, focusColor = { 0.26, 0.3, 0.46 },
  wellColor = { 0.05, 0.06, 0.1 },
}
local KEYS = "font fontSize padding gap margin radius textColor dimColor accentColor panelColor widgetColor " ..
  "focusColor wellColor"
local NO_THEME = {}

---@class kit.ui.Style: kit.Class
---@field font love.Font
---@field fontSize number
---@field lineHeight integer
---@field padding integer
---@field gap integer
---@field margin integer
---@field radius integer
---@field border integer The width of a frame.
---@field [string] any The theme's colours.
---@overload fun(): kit.ui.Style
local Style = Class:extend()

local function isColor(value)
  return type(value) == "table" and type(value[1]) == "number" and type(value[2]) == "number"
    and type(value[3]) == "number" and type(value[4] or 1) == "number"
end

---@param value any
---@param name string
function Style.checkColor(value, name)
  check.that(isColor(value), name, "a colour such as { 1, 0.5, 0 }", value)
end

---@param theme any
function Style.checkTheme(theme)
  check.type(theme, "table", "A theme")
  options.check(theme, KEYS, "a theme")
  for key, value in pairs(theme) do
    if COLORS[key] then
      Style.checkColor(value, key)
    elseif key == "font" then
      local isFont = type(value) == "string" or type(value) == "userdata" and value.typeOf and value:typeOf("Font")
      check.that(isFont, "font", "a Font, or a name for assets.font", value)
    elseif key == "fontSize" then
      check.positive(value, key)
    else
      check.notNegative(value, key)
    end
  end
end

--- Takes each value from `own`, or else from `ui.theme`, or else from the size of the screen.
---@param own kit.ui.Theme?
function Style:refresh(own)
  local shared = require("kit.ui").theme
  own = own or NO_THEME
  Style.checkTheme(shared)
  Style.checkTheme(own)
  for key, color in pairs(COLORS) do self[key] = own[key] or shared[key] or color end
  local face, size = own.font or shared.font, own.fontSize or shared.fontSize
  if type(face) == "userdata" then size = size or face:getHeight() end
  size = size or math.max(10, math.floor(6 + math.min(screen.getSize()) / 40))
  self._face, self.fontSize = face, size
  self.font = self:_fontOf(size)
  self.lineHeight = self.font:getHeight()
  self.padding = math.floor(own.padding or shared.padding or size / 3)
  self.gap = math.floor(own.gap or shared.gap or size / 3)
  self.margin = math.floor(own.margin or shared.margin or size / 2)
  self.radius = math.floor(own.radius or shared.radius or size / 5)
  self.border = math.max(1, math.floor(size / 12))
end

--- The font for a size, and how many times to enlarge it.
---@param size number
---@return love.Font
---@return integer
function Style:_fontOf(size)
  local face = self._face ---@type any
  if type(face) == "userdata" then return face --[[@as any]], math.max(1, math.floor(size / self.fontSize + 0.5)) end
  return face and assets.font(size, face) or words.font(size), 1
end

local function rounded(mode, radius, x, y, width, height)
  if width <= 0 or height <= 0 then return end
  radius = math.min(radius, math.floor(math.min(width, height) / 2))
  love.graphics.rectangle(mode, x, y, width, height, radius, radius, radius > 2 and 4 or 1)
end

--- Fills a box with the theme's corners.
---@param color number[]
function Style:box(color, x, y, width, height)
  love.graphics.setColor(color)
  rounded("fill", self.radius, x, y, width, height)
end

--- Draws the edge of such a box.
---@param color number[]
function Style:frame(color, x, y, width, height)
  local border = self.border
  love.graphics.setColor(color)
  love.graphics.setLineStyle("rough")
  love.graphics.setLineWidth(border)
  rounded("line", math.max(0, self.radius - border / 4), x + border / 2, y + border / 2, width - border,
    height - border)
end

--- Draws one line halfway down a box, shortened to fit.
---@param text string|number
---@param color number[]
---@param align "left"|"center"|"right"? By default, left.
function Style:print(text, color, x, y, width, height, align)
  local line = Text.shorten(tostring(text), self.font, width)
  local indent = (width - self.font:getWidth(line)) * check.choice(Text.ALIGN, align or "left", "align")
  love.graphics.setColor(color)
  love.graphics.setFont(self.font)
  love.graphics.print(line, math.floor(x + indent), math.floor(y + (height - self.lineHeight) / 2))
end

--- Draws an arrowhead around a point, row by row so that it is sharp at any size. One of `dx` and `dy` is 0.
---@param color number[]
function Style:_arrow(color, x, y, dx, dy)
  local length = math.max(3, math.floor(self.fontSize / 3))
  love.graphics.setColor(color)
  for half = 0, length - 1 do
    local along = math.floor(length / 2) - half
    if dx ~= 0 then
      love.graphics.rectangle("fill", x + along * dx, y - half, 1, half * 2 + 1)
    else
      love.graphics.rectangle("fill", x - half, y + along * dy, half * 2 + 1, 1)
    end
  end
end

--- Limits drawing to a box, until `love.graphics.pop()`.
function Style.clip(x, y, width, height)
  love.graphics.push("all")
  love.graphics.intersectScissor(x, y, math.max(0, width), math.max(0, height))
end

return Style
