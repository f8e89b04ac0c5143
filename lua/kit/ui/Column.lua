-- Widgets under each other.
local Box = require("kit.internal.ui.Box")

---@class kit.ui.Column: kit.internal.ui.Box
---@overload fun(fields?: table): kit.ui.Column
local Column = Box:extend()

function Column:_measureWidth(style)
  local _, widest = self:_measureChildren(style)
  self._wanted = math.ceil(self.width or widest + self._inset * 2)
  return self._wanted
end

function Column:_fitWidth(style, width)
  local room, height = math.max(0, width - self._inset * 2), self._spacing ---@type number, number
  for _, child in ipairs(self._shown) do
    child:_fitWidth(style, self.align == "stretch" and not child.width and room or math.min(child._wanted, room))
    height = height + child._height
  end
  self._width, self._height, self._filled = width, math.ceil(self.height or height), height
end

---@param y number
function Column:_place(panel, x, y, height, isUsable)
  Box._place(self, panel, x, y, height, isUsable)
  y = y + self:_share("_height", height - self._filled)
  for _, child in ipairs(self._shown) do
    child:_place(panel, x + self:_across(self._width - self._inset * 2, child._width), y, child._height, self._usable)
    y = y + child._height + self._gap
  end
end

return Column
