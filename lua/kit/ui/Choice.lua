-- One of a few items, between two arrows.
local Setting = require("kit.internal.ui.Setting")
local check = require("kit.internal.check")
local options = require("kit.internal.options")
local unicode = require("kit.internal.ui.unicode")
local words = require("kit.words")

local STEPS = { left = -1, right = 1 }
local TEXTS = { string = true, number = true, ["function"] = true }

---@class kit.ui.Choice: kit.internal.ui.Setting
---@field items (string|number|function)[] Each goes through `words.label`.
---@field value integer The index of the item.
---@field onChange fun(self, index: integer)? Hook: the player changed it.
---@overload fun(fields?: table): kit.ui.Choice
local Choice = Setting:extend({ value = 1 })
options.declare(Choice, "items")

---@param fields table?
function Choice:new(fields)
  Setting.new(self, fields)
  check.whole(self.value, 1, math.max(1, #self.items), "A choice's value")
  for _, item in ipairs(self.items) do
    check.that(TEXTS[type(item)], "A choice's item", "a string, a number or a function", item)
  end
end

function Choice:_check()
  Setting._check(self)
  check.that(type(self.items) == "table", "items", "a list", self.items)
  check.that(type(self.value) == "number" and self.value % 1 == 0, "A choice's value", "an item's index", self.value)
end

function Choice:_measureWidth(style)
  self:_check()
  -- The items may have become fewer.
  self.value = math.max(1, math.min(self.value, #self.items))
  self._widest = 0 ---@type number
  for _, item in ipairs(self.items) do
    self._widest = math.max(self._widest, style.font:getWidth(unicode.clean(words.label(item))))
  end
  return Setting._measureWidth(self, style)
end

function Choice:_controlWidth(style)
  return math.ceil(self._widest) + math.floor(style.fontSize) * 2
end

local function turn(choice, step)
  if #choice.items > 0 then choice:_change((choice.value + step - 1) % #choice.items + 1) end
end

function Choice:press()
  turn(self, 1)
end

---@return boolean|string|nil
function Choice:command(command)
  if not STEPS[command] then return Setting.command(self, command) end
  turn(self, STEPS[command])
  return true
end

function Choice:click(x)
  local left, width = self:_getControl()
  turn(self, x >= left - self.menu._style.fontSize and x < left + width / 3 and -1 or 1)
end

function Choice:_drawControl(x, y, width, height, style)
  local arrow, middle = math.floor(style.fontSize), y + math.floor(height / 2)
  local color, inset, item = self:_ink(style, style.accentColor), math.floor(arrow / 4), self.items[self.value]
  style:_arrow(color, x + inset, middle, -1, 0)
  style:_arrow(color, x + width - 1 - inset, middle, 1, 0)
  style:print(item and words.label(item) or "", self:_ink(style, style.textColor), x + arrow, y, width - arrow * 2,
    height, "center")
end

return Choice
