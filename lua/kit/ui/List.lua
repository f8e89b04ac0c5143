-- Any number of items that scroll, of which one is selected. Only the rows in view cost time.
local Scroller = require("kit.internal.ui.Scroller")
local Style = require("kit.internal.ui.Style")
local Widget = require("kit.ui.Widget")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

-- A long list is left sideways.
local LEAVE = { left = "previous", right = "next" }

---@class kit.ui.List: kit.ui.Widget
---@field items any[] Never translated. A function gives its words.
---@field rows integer How many are in view.
---@field value integer The index of the selected item.
---@field onChange fun(self, index: integer)? Hook: the player selected another item.
---@field onPress fun(self, index: integer)? Hook: the player pressed an item.
---@field _scroller kit.internal.ui.Scroller
---@overload fun(fields?: table): kit.ui.List
local List = Widget:extend({ focusable = true, rows = 5, value = 1, _hasNoText = true })
options.declare(List, "items rows value onChange onPress drawItem")

---@param fields table?
function List:new(fields)
  self.items, self._scroller = self.items or {}, Scroller()
  Widget.new(self, fields)
end

function List:_check()
  Widget._check(self)
  check.that(type(self.items) == "table", "items", "a list", self.items)
  check.whole(self.rows, 1, 1000, "rows")
  check.that(type(self.value) == "number" and self.value % 1 == 0, "A list's value", "an item's index", self.value)
end

---@param style kit.ui.Style
function List:measure(style)
  self._rowHeight = style.lineHeight + style.padding
  return style.fontSize * 12, self.rows * self._rowHeight + style.border * 4
end

function List:_place(panel, x, y, height, isUsable)
  Widget._place(self, panel, x, y, height, isUsable)
  local style, scroller = panel._style, self._scroller
  self:measure(style)
  self._inset, self.value = style.border * 2, math.max(1, math.min(self.value, #self.items))
  local view = height - self._inset * 2
  local isMoved = self.value ~= self._revealed or view ~= scroller.view
  scroller:fit(#self.items * self._rowHeight, x + self._width - self._inset * 2, y + self._inset, self._inset, view)
  if isMoved then scroller:reveal((self.value - 1) * self._rowHeight, self._rowHeight) end
  self._revealed = self.value
end

function List:_shift(distance)
  Widget._shift(self, distance)
  self._scroller.top = self._y + self._inset
end

local function rowTop(list, index)
  return list._y + list._inset + (index - 1) * list._rowHeight - math.floor(list._scroller.offset)
end

local function rowAt(list, y)
  return math.floor((y - rowTop(list, 1)) / list._rowHeight) + 1
end

---@return number, number
function List:_getFocusSpan()
  if self._height <= self.menu._scroller.view then return Widget._getFocusSpan(self) end
  return rowTop(self, self.value), self._rowHeight
end

function List:press()
  if self.onPress and self.items[self.value] ~= nil then self:onPress(self.value) end
end

---@return boolean|string|nil
function List:command(command, isRepeat)
  local count, page = #self.items, math.max(1, math.floor(self._scroller.view / self._rowHeight))
  local step = ({ up = -1, down = 1, pageUp = -page, pageDown = page, first = -count, last = count })[command]
  if not step then return LEAVE[command] or Widget.command(self, command) end
  local index = math.max(1, math.min(self.value + step, count))
  -- A held key stops at the end, and a new press leaves.
  if index == self.value and not isRepeat and (command == "up" or command == "down") then return false end
  self._revealed = nil
  self:_change(index)
  return true
end

function List:click(_, y)
  local index = rowAt(self, y)
  if self.items[index] == nil then return end
  self:_change(index)
  self:press()
end

--- Hook: draws one row.
---@param index integer
---@param style kit.ui.Style
function List:drawItem(index, x, y, width, height, style)
  local item = self.items[index]
  if type(item) == "function" then item = item() end
  style:print(item, self:_ink(style, style.textColor), x + style.padding, y, width - style.padding * 2, height)
end

---@param style kit.ui.Style
function List:draw(x, y, width, height, style)
  local inset, scroller = self._inset, self._scroller
  style:box(style.wellColor, x, y, width, height)
  style:frame(self.focused and style.accentColor or style.widgetColor, x, y, width, height)
  scroller:drawBar(style)
  x, width = x + inset, width - inset * (scroller.range > 0 and 3.5 or 2)
  Style.clip(x, y + inset, width, scroller.view)
  for index = rowAt(self, y + inset), math.min(#self.items, rowAt(self, y + height - inset - 1)) do
    local top = rowTop(self, index)
    if index == self.value then
      style:box(self.focused and style.focusColor or style.widgetColor, x, top, width, self._rowHeight)
    end
    love.graphics.setColor(1, 1, 1, 1)
    self:drawItem(index, x, top, width, self._rowHeight, style)
  end
  love.graphics.pop()
end

return List
