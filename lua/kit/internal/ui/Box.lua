-- What rows and columns have in common: children, and sharing out room among them.
local Widget = require("kit.ui.Widget")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

local ALIGN = { stretch = 0, start = 0, center = 0.5, ["end"] = 1 }
local JUSTIFY = { start = 0, center = 0.5, ["end"] = 1 }

---@class kit.internal.ui.Box: kit.ui.Widget
---@field gap number? Between its children. By default, the theme's.
---@field padding number? Around them.
---@field align "stretch"|"start"|"center"|"end" Where they go across it.
---@field justify "start"|"center"|"end" Where they go along it, if none grows.
---@field _children kit.ui.Widget[]
---@field _shown kit.ui.Widget[]
local Box = Widget:extend({ align = "stretch", justify = "start", _hasNoText = true })
options.declare(Box, "[] gap padding align justify")

---@param fields table?
function Box:new(fields)
  Widget.new(self, fields)
  self._children = {}
  self:_adopt(self)
end

--- Takes the widgets out of an object's list part. A nil or false among them is skipped.
---@param holder table
function Box:_adopt(holder)
  for index = 1, table.maxn(holder) do
    if holder[index] then self:add(holder[index]) end
    holder[index] = nil
  end
end

function Box:_check()
  Widget._check(self)
  if self.gap then check.notNegative(self.gap, "gap") end
  if self.padding then check.notNegative(self.padding, "padding") end
  check.choice(ALIGN, self.align, "align")
  check.choice(JUSTIFY, self.justify, "justify")
end

--- Adds a widget, and returns it.
---@generic T: kit.ui.Widget
---@param widget T
---@param index integer? Its place. By default, the last.
---@return T
function Box:add(widget, index)
  check.instance(widget, Widget, "ui.Widget")
  local child = widget ---@type any
  if child._parent and not child._parent._isAbandoned then
    check.fail("A widget can be in one place only. Remove it from the other first")
  end
  local ancestor = self
  while ancestor do
    if ancestor == widget then check.fail("A row or a column cannot be put inside itself") end
    ancestor = ancestor._parent
  end
  if index ~= nil then check.whole(index, 1, #self._children + 1, "index") end
  table.insert(self._children, index or #self._children + 1, widget)
  child._parent = self
  return widget
end

--- Takes a child out. It can be added again.
---@param widget kit.ui.Widget
function Box:remove(widget)
  check.instance(widget, Widget, "ui.Widget")
  for index = #self._children, 1, -1 do
    if self._children[index] == widget then
      table.remove(self._children, index)._parent = nil
      return
    end
  end
  check.fail("This widget is not a child of what it is removed from")
end

--- Takes all children out.
function Box:clear()
  for index = #self._children, 1, -1 do self:remove(self._children[index]) end
end

--- A new list of its children.
---@return kit.ui.Widget[]
function Box:getChildren()
  local children = {}
  for index, child in ipairs(self._children) do children[index] = child end
  return children
end

--- Lists the visible children and measures them. Returns their widths' sum and the largest.
---@param style kit.ui.Style
function Box:_measureChildren(style)
  self:_check()
  local shown, sum, widest = {}, 0, 0
  for _, child in ipairs(self._children) do
    if child.visible then
      local width = child:_measureWidth(style)
      shown[#shown + 1], sum, widest = child, sum + width, math.max(widest, width)
    end
  end
  self._shown, self._gap, self._inset = shown, math.floor(self.gap or style.gap), math.floor(self.padding or 0)
  self._spacing = self._gap * math.max(0, #shown - 1) + self._inset * 2
  return sum, widest
end

--- Adds `spare` pixels to the field `size` of the children that grow. Returns where the first child starts.
---@param size string
---@param spare number
function Box:_share(size, spare)
  if spare <= 0 then return self._inset end
  local weight = 0.0
  for _, child in ipairs(self._shown) do weight = weight + child.grow end
  if weight == 0 then return self._inset + math.floor(spare * JUSTIFY[self.justify]) end
  for _, child in ipairs(self._shown) do
    if child.grow > 0 then
      local extra = math.floor(spare * math.min(1, child.grow / weight) + 0.5)
      child[size], spare, weight = child[size] + extra, spare - extra, weight - child.grow
    end
  end
  return self._inset
end

--- Where a child starts across the box. One that cannot stretch is centred.
function Box:_across(room, size)
  return self._inset + math.floor((room - size) * (self.align == "stretch" and 0.5 or ALIGN[self.align]))
end

return Box
