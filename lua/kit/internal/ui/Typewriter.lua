-- A text that appears character by character, a page at a time. It is wrapped whole, so that no word jumps.
local Class = require("kit.Class")
local Text = require("kit.internal.ui.Text")
local clock = require("kit.internal.clock")
local unicode = require("kit.internal.ui.unicode")

---@class kit.internal.ui.Typewriter: kit.Class
---@field _typed number Characters of this page, with a part of the next.
---@field _first integer The page's first line.
---@field [string] any
---@overload fun(): kit.internal.ui.Typewriter
local Typewriter = Class:extend({ _typed = 0, _first = 1 })

function Typewriter:new()
  self._text = Text()
end

local function openPage(typewriter, first)
  local lines, count = typewriter._lines, 0
  while first < #lines and lines[first] == "" and first > 1 do first = first + 1 end
  typewriter._first, typewriter._last = first, math.min(first + typewriter._rows - 1, #lines)
  for index = first, typewriter._last do count = count + select(2, unicode.skip(lines[index], math.huge)) end
  typewriter._count = count
end

-- Wrapping drops spaces, so only the other bytes say where in a text a line is.
local function weigh(lines)
  local starts = { 0 }
  for index, line in ipairs(lines) do starts[index + 1] = starts[index] + #line:gsub(" ", "") end
  return starts
end

--- The new line that holds the start of the page, or in another language what is as far in.
local function sameLine(before, first, lines)
  if first == 1 then return 1 end
  local old, new = weigh(before), weigh(lines)
  local place, index = old[first] * new[#new] / math.max(1, old[#old]), 1
  while index < #lines and new[index + 1] <= place do index = index + 1 end
  return index
end

--- Sets the text and its box. If they have changed, the reader keeps their place.
function Typewriter:fit(source, font, width, rows)
  if source ~= self._source then self._source, self._trimmed = source, source:match("^.*[^ \t\r\n]") or "" end
  self._text:set(self._trimmed, font)
  local before, lines = self._lines, self._text:wrap(width)
  if lines == before and rows == self._rows then return end
  if before and not self:isTyping() then self._typed = math.huge end
  self._lines, self._rows = lines, rows
  openPage(self, before and sameLine(before, self._first, lines) or 1)
end

---@return boolean
function Typewriter:isTyping()
  return self._typed + clock.SLACK < self._count
end

---@return boolean
function Typewriter:hasMorePages()
  return self._last < #self._lines
end

function Typewriter:turnPage()
  self._typed = 0
  openPage(self, self._last + 1)
end

--- What is typed of each line of the page.
---@return string[]
function Typewriter:getLines()
  local shown, left = {}, math.floor(self._typed + clock.SLACK)
  for index = self._first, self._last do
    if left <= 0 then break end
    local place, count = unicode.skip(self._lines[index], left)
    shown[#shown + 1], left = self._lines[index]:sub(1, place), left - count
  end
  return shown
end

--- Types on. Returns the last character that appeared, unless only spaces did.
---@param characters number
---@return string?
function Typewriter:type(characters)
  local before = #table.concat(self:getLines())
  self._typed = self._typed + characters
  local added = table.concat(self:getLines()):sub(before + 1):match("^.*[^ ]")
  return added and added:sub(unicode.snap(added, #added - 1) + 1)
end

function Typewriter:draw(x, y)
  for index, line in ipairs(self:getLines()) do
    love.graphics.print(line, x, y + (index - 1) * self._text.lineHeight)
  end
end

return Typewriter
