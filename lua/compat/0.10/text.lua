-- 0.10: coloured text, wrapping, and fonts that are made of an Image.
local layers = ...
local type, ipairs = type, ipairs
local unitOfByte, channels = layers.color.unitOfByte, layers.color.channels

--- Text with its colours, if it has any, on the scale of 11.
---@return any
local function converted(text)
  if type(text) ~= "table" then return text end
  local copy = {}
  for index, item in ipairs(text) do
    copy[index] = type(item) == "table" and { channels(unitOfByte, item) } or item
  end
  return copy
end

--- Text to be wrapped, on the scale of 11. A line break at its end started no further line.
---@return any
local function toWrap(text)
  if type(text) == "string" then return text:sub(-1) == "\n" and text:sub(1, -2) or text end
  local copy = converted(text)
  if type(copy) == "table" and type(copy[#copy]) == "string" then copy[#copy] = toWrap(copy[#copy]) end
  return copy
end

---@param graphics any
local function patchPrinting(graphics)
  local Text, print, printf, newText = layers.class("Text"), graphics.print, graphics.printf, graphics.newText

  function graphics.print(text, x, y, angle, sx, sy, ox, oy, kx, ky)
    return print(converted(text), x, y, angle, sx, sy, ox, oy, kx, ky)
  end

  function graphics.printf(text, x, y, limit, align, angle, sx, sy, ox, oy, kx, ky)
    return printf(converted(text), x, y, limit, align, angle, sx, sy, ox, oy, kx, ky)
  end

  function graphics.newText(font, text)
    return newText(font, converted(text))
  end

  local set, setf, add, addf = Text.set, Text.setf, Text.add, Text.addf
  function Text:setf(text, ...) return setf(self, toWrap(text), ...) end
  function Text:addf(text, ...) return addf(self, toWrap(text), ...) end
  function Text:add(text, ...) return add(self, converted(text), ...) end

  function Text:set(text, limit, align)
    if text == nil then return set(self, "") end
    if limit == nil then return set(self, converted(text)) end
    return setf(self, toWrap(text), limit, align)
  end
end

---@param graphics any
local function patchFonts(graphics)
  local Font, Image, newImageFont = layers.class("Font"), layers.class("Image"), graphics.newImageFont
  local getWrap, getData, getFilter = Font.getWrap, Image.getData, Image.getFilter

  function Font:getWrap(text, limit)
    local width, lines = getWrap(self, text, limit)
    if lines[#lines] == "" then lines[#lines] = nil end
    return width, lines
  end

  function graphics.newImageFont(source, characters, spacing)
    if getmetatable(source) ~= Image then return newImageFont(source, characters, spacing) end
    local font = newImageFont(getData(source), characters, spacing)
    font:setFilter(getFilter(source))
    return font
  end
end

return { ["love.graphics"] = function(graphics)
  layers.native.drawAs(layers.native.current())
  patchPrinting(graphics)
  patchFonts(graphics)
end }
