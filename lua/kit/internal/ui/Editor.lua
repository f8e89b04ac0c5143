-- One line of text with a caret and a selection. Places are counts of bytes, always between characters.
local Class = require("kit.Class")
local unicode = require("kit.internal.ui.unicode")

---@class kit.internal.ui.Editor: kit.Class
---@field text string
---@field caret integer
---@field anchor integer The other end of the selection.
---@overload fun(): kit.internal.ui.Editor
local Editor = Class:extend({ text = "", caret = 0, anchor = 0 })

---@param text string
---@return string
function Editor.oneLine(text)
  return (unicode.clean(text):gsub("\n", " "))
end

--- Takes a text from the game. A caret at the end stays at the end.
---@param text string
function Editor:load(text)
  local isAtEnd = self.caret == #self.text
  self.text = Editor.oneLine(text)
  self:moveTo(isAtEnd and #self.text or unicode.snap(self.text, self.caret), false)
end

---@param place integer
---@param selects boolean
function Editor:moveTo(place, selects)
  self.caret = place
  if not selects then self.anchor = place end
end

---@return integer from
---@return integer to
function Editor:getSelection()
  return math.min(self.caret, self.anchor), math.max(self.caret, self.anchor)
end

---@param place integer
---@return integer
local function beside(text, place, direction, byWord)
  if not byWord then return direction > 0 and unicode.after(text, place) or unicode.snap(text, place - 1) end
  if direction > 0 then return text:match("^ *[^ ]*()", place + 1) - 1 end
  while place > 0 and text:byte(place) == 32 do place = place - 1 end
  while place > 0 and text:byte(place) ~= 32 do place = place - 1 end
  return place
end

---@param direction integer -1 or 1.
---@param byWord boolean
---@param selects boolean
function Editor:step(direction, byWord, selects)
  local from, to = self:getSelection()
  if from < to and not selects then return self:moveTo(direction > 0 and to or from, false) end
  self:moveTo(beside(self.text, self.caret, direction, byWord), selects)
end

--- Puts as much of `text` in place of the selection as keeps the whole within `maxLength` characters.
---@param text string
---@param maxLength integer?
function Editor:insert(text, maxLength)
  local from, to = self:getSelection()
  local before, after = self.text:sub(1, from), self.text:sub(to + 1)
  local head = before .. Editor.oneLine(text)
  if maxLength and #head + #after > maxLength then
    local _, kept = unicode.skip(after, maxLength)
    head = head:sub(1, math.max(from, (unicode.skip(head, maxLength - kept))))
  end
  self.text = head .. after
  self:moveTo(unicode.snap(self.text, #head), false)
end

--- Deletes the selection, or else what is beside the caret.
---@param direction integer -1 or 1.
---@param byWord boolean
function Editor:erase(direction, byWord)
  if self.caret == self.anchor then self:step(direction, byWord, true) end
  self:insert("")
end

return Editor
