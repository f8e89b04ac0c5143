-- Widgets beside each other.
local Box = require("kit.internal.ui.Box")

---@class kit.ui.Row: kit.internal.ui.Box
---@overload fun(fields?: table): kit.ui.Row
local Row = Box:extend({ justify = "center" })

function Row:_measureWidth(style)
  self._filled = self:_measureChildren(style) + self._spacing
  self._wanted = math.ceil(self.width or self._filled)
  return self._wanted
end

--- Takes `excess` pixels from the widest children, so that long texts wrap and short ones stay whole.
local function squeeze(children, excess)
  local flexible, room = {}, -excess
  for index, child in ipairs(children) do
    if not child.width then flexible[#flexible + 1], room = index, room + child._width end
  end
  table.sort(flexible, function(a, b)
    local difference = children[a]._width - children[b]._width
    return difference < 0 or difference == 0 and a < b
  end)
  for place, index in ipairs(flexible) do
    local child = children[index]
    child._width = math.max(0, math.min(child._width, math.floor(room / (#flexible - place + 1))))
    room = room - child._width
  end
end

function Row:_fitWidth(style, width)
  for _, child in ipairs(self._shown) do child._width = child._wanted end
  if width < self._filled then squeeze(self._shown, self._filled - width) end
  self._start = self:_share("_width", width - self._filled)
  local tallest = 0.0
  for _, child in ipairs(self._shown) do
    child:_fitWidth(style, child._width)
    tallest = math.max(tallest, child._height)
  end
  self._width, self._height = width, math.ceil(self.height or tallest + self._inset * 2)
end

---@param x number
function Row:_place(panel, x, y, height, isUsable)
  Box._place(self, panel, x, y, height, isUsable)
  local room = math.max(0, height - self._inset * 2)
  x = x + self._start
  for _, child in ipairs(self._shown) do
    local own = self.align == "stretch" and not child.height and room or child._height
    child:_place(panel, x, y + self:_across(room, own), own, self._usable)
    x = x + child._width + self._gap
  end
end

return Row
