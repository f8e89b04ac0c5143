-- One line that the player types: with keys, an input method, a phone's keyboard or a gamepad.
local Editor = require("kit.internal.ui.Editor")
local Keyboard = require("kit.internal.ui.Keyboard")
local Setting = require("kit.internal.ui.Setting")
local Style = require("kit.internal.ui.Style")
local check = require("kit.internal.check")
local options = require("kit.internal.options")
local textInput = require("kit.internal.ui.textInput")
local unicode = require("kit.internal.ui.unicode")

local BLINK_SECONDS = 1

---@class kit.ui.TextField: kit.internal.ui.Setting
---@field value string Never translated.
---@field maxLength integer? In characters.
---@field letters string[]? The pages of the keyboard that a gamepad types on.
---@field onChange fun(self, value: string)? Hook: the player changed it.
---@field onSubmit fun(self, value: string)? Hook: Enter, or Done on that keyboard.
---@field _editor kit.internal.ui.Editor
---@overload fun(fields?: table): kit.ui.TextField
local TextField = Setting:extend({
  value = "", _takesText = true, _isTyping = false, _composition = "", _first = 0, _blink = 0,
})
options.declare(TextField, "maxLength letters onSubmit")

---@param fields table?
function TextField:new(fields)
  self._editor = Editor()
  Setting.new(self, fields)
end

function TextField:_check()
  Setting._check(self)
  check.type(self.value, "string", "A text field's value")
  if self.maxLength then check.whole(self.maxLength, 1, 1e9, "maxLength") end
  if self.letters then Keyboard.checkPages(self.letters) end
  if self.value ~= self._loaded then self._editor:load(self.value) end
  self._loaded = self.value
end

function TextField._controlWidth(_, style)
  return math.floor(style.fontSize * 9)
end

local function edit(field, method, ...)
  local editor = field._editor
  field:_check()
  local before = editor.text
  editor[method](editor, ...)
  field._blink = 0
  if editor.text == before then return end
  field._loaded = editor.text
  field:_change(editor.text)
end

---@param text string
function TextField:_type(text)
  self._composition = ""
  edit(self, "insert", text, self.maxLength)
end

--- Shows what an input method has so far.
---@param text string
function TextField:_compose(text)
  self._composition, self._blink = Editor.oneLine(text), 0
end

function TextField:_isComposing()
  return self._composition ~= ""
end

-- A phone's keyboard covers half the screen, so there it waits until the player asks for it.
function TextField:_setTyping(isAllowed)
  self._isAsked = isAllowed and self._isAsked
  self._isTyping = isAllowed and (self._isAsked or not love.keyboard.hasScreenKeyboard())
  if self._isTyping then
    local left, width = self:_getControl()
    return textInput.claim(self, left, self._y, width, self._height)
  end
  textInput.release(self)
  -- In Korean, the last syllable is still being composed when the player clicks on.
  if self:_isComposing() then self:_type(self._composition) end
end

function TextField:_tick(dt)
  self._blink = (self._blink + dt) % BLINK_SECONDS
end

function TextField:_submit()
  self._isAsked = false
  if self.onSubmit then self:onSubmit(self.value) end
end

local function copy(field)
  local from, to = field._editor:getSelection()
  if from < to then love.system.setClipboardText(field._editor.text:sub(from + 1, to)) end
end

local function selects() return love.keyboard.isDown("lshift", "rshift") end
local function byWord() return love.keyboard.isDown("lctrl", "rctrl", "lalt") end

local COMMANDS = {
  left = function(field) edit(field, "step", -1, byWord(), selects()) end,
  right = function(field) edit(field, "step", 1, byWord(), selects()) end,
  first = function(field) edit(field, "moveTo", 0, selects()) end,
  last = function(field) edit(field, "moveTo", #field._editor.text, selects()) end,
  backspace = function(field) edit(field, "erase", -1, byWord()) end,
  delete = function(field) edit(field, "erase", 1, byWord()) end,
  selectAll = function(field) field._editor.anchor, field._editor.caret = 0, #field._editor.text end,
  copy = copy,
  cut = function(field)
    copy(field)
    field:_type("")
  end,
  paste = function(field)
    local text = (love.system.getClipboardText() or ""):match("^.*[^\r\n]")
    if text then field:_type(text) end
  end,
  accept = function(field, device)
    if device == "gamepad" then
      field.menu.scene:add(Keyboard(field))
    elseif field._isTyping or not love.keyboard.hasScreenKeyboard() then
      field:_submit()
    else
      field._isAsked = true
    end
  end,
}

---@return boolean|string|nil
function TextField:command(command, _, device)
  if not COMMANDS[command] then return Setting.command(self, command) end
  COMMANDS[command](self, device)
  return true
end

local function placeAt(field, x)
  local style, text = field.menu._style, field._editor.text
  local first, distance = unicode.snap(text, field._first), x - field:_getControl() - style.padding
  if distance < 0 then return unicode.snap(text, first - 1) end
  local before = unicode.reach(text, first, 1, style.font, distance)
  local after = unicode.after(text, before)
  local function widthTo(place) return style.font:getWidth(text:sub(first + 1, place)) end
  return distance > (widthTo(before) + widthTo(after)) / 2 and after or before
end

function TextField:drag(x, _, isStart)
  if isStart then
    -- Starting anew also brings back a phone's keyboard that the player has put away.
    self:_setTyping(false)
    self._isAsked = true
    if x < self:_getControl() then
      edit(self, "moveTo", #self._editor.text, false)
      return false
    end
  end
  edit(self, "moveTo", placeAt(self, x), not isStart or selects())
  return true
end

function TextField:click(x, y)
  self:drag(x, y, true)
end

--- Scrolls as little as shows the caret and fills the box. Returns the part of the text that is in view.
local function scroll(field, text, caret, font, width)
  ---@type integer
  local first = math.min(unicode.snap(text, field._first), caret, unicode.reach(text, #text, -1, font, width))
  first = field.focused and math.max(first, unicode.reach(text, caret, -1, font, width)) or 0
  field._first = first
  return first, unicode.after(text, unicode.reach(text, first, 1, font, width))
end

function TextField:_drawControl(x, y, width, height, style)
  local editor, font, border, line = self._editor, style.font, style.border, style.lineHeight
  local text, caret, from, to = editor.text, editor.caret, editor:getSelection()
  if self:_isComposing() then
    text, caret = text:sub(1, from) .. self._composition .. text:sub(to + 1), from + #self._composition
    to = caret
  end
  y = y + math.floor((height - line) / 2)
  style:box(self.held and style.panelColor or style.wellColor, x, y - border, width, line + border * 2)
  x, width = x + style.padding, width - style.padding * 2
  local first, last = scroll(self, text, caret, font, width - border)
  local function xOf(place) return x + math.floor(font:getWidth(text:sub(first + 1, math.min(place, last)))) end

  Style.clip(x, y - border, width, line + border * 2)
  if self.focused and from < to then
    local top = self:_isComposing() and y + line - border or y
    love.graphics.setColor(self:_isComposing() and style.accentColor or style.focusColor)
    love.graphics.rectangle("fill", xOf(from), top, xOf(to) - xOf(from), y + line - top)
  end
  love.graphics.setColor(self:_ink(style, style.textColor))
  love.graphics.print(text:sub(first + 1, last), x, y)
  if self.focused and self._blink < BLINK_SECONDS / 2 then
    love.graphics.setColor(style.accentColor)
    love.graphics.rectangle("fill", xOf(caret), y, border, line)
  end
  love.graphics.pop()
end

return TextField
