-- UTF-8 by whole characters. A place in a string is the number of bytes before it.
local utf8 = require("utf8")

local unicode = {}

local REPLACEMENT, JOINER = "\239\191\189", 0x200D
-- Real text never has as many marks on one letter.
local MAX_CHARACTER_BYTES = 64

--- Accents, vowel signs, variation selectors and skin tones, which belong to the letter before them.
local MARKS = {
  0x300, 0x36F, 0x591, 0x5BD, 0x64B, 0x65F, 0x93E, 0x94D, 0xE31, 0xE31, 0xE34, 0xE3A, 0xE47, 0xE4E, 0x1160, 0x11FF,
  0x1AB0, 0x1AFF, 0x1DC0, 0x1DFF, JOINER, JOINER, 0x20D0, 0x20FF, 0x3099, 0x309A, 0xFE00, 0xFE0F, 0x1F3FB, 0x1F3FF,
}
--- Chinese and Japanese, where a line may end after nearly any character.
local SPACELESS = { 0x2E80, 0x312F, 0x3190, 0x9FFF, 0xF900, 0xFAFF, 0xFF00, 0xFFEF, 0x20000, 0x3FFFF }

local function codesOf(text)
  local set = {}
  for _, code in utf8.codes(text) do set[code] = true end
  return set
end

local NEVER_FIRST = codesOf("、。，．・：；！？）」』】〉》”’…ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.!?:;)")
local NEVER_LAST = codesOf("（「『【〈《“‘(")

local function isIn(ranges, code)
  for index = 1, #ranges, 2 do
    if code < ranges[index] then return false end
    if code <= ranges[index + 1] then return true end
  end
  return false
end

--- The text as a font can draw it: valid UTF-8, with "\n" for every kind of line end.
---@param text string
---@return string
function unicode.clean(text)
  if not text:find("[^\n -~]") then return text end
  local pieces, from = {}, 1 ---@type string[], any
  while true do
    local count, bad = utf8.len(text, from)
    if count then break end
    ---@cast bad integer
    pieces[#pieces + 1], from = text:sub(from, bad - 1), bad + 1
  end
  pieces[#pieces + 1] = text:sub(from)
  -- The utf8 module lets halves of UTF-16 pairs pass, and fonts do not.
  local valid = table.concat(pieces, REPLACEMENT):gsub("\237[\160-\191].", REPLACEMENT)
  return (valid:gsub("\r\n?", "\n"):gsub("\t", " "):gsub("[%z\1-\9\11-\31\127]", ""))
end

local function codeStart(text, place)
  while place > 0 and place < #text and bit.band(text:byte(place + 1), 0xC0) == 0x80 do place = place - 1 end
  return place
end

local function codeBefore(text, place)
  return utf8.codepoint(text, codeStart(text, place - 1) + 1)
end

local function isBetweenCharacters(text, place)
  if place <= 0 or place >= #text or text:byte(place + 1) < 0x80 then return true end
  if codeStart(text, place) ~= place then return false end
  return not isIn(MARKS, utf8.codepoint(text, place + 1)) and codeBefore(text, place) ~= JOINER
end

--- The place itself, or the start of the character that it is in.
---@param text string
---@param place integer
---@return integer
function unicode.snap(text, place)
  place = math.max(0, math.min(place, #text))
  for before = place, place - MAX_CHARACTER_BYTES, -1 do
    if isBetweenCharacters(text, before) then return before end
  end
  return codeStart(text, place)
end

--- The place after the character that follows `place`.
---@param text string
---@param place integer
---@return integer
function unicode.after(text, place)
  for after = place + 1, place + MAX_CHARACTER_BYTES do
    if isBetweenCharacters(text, after) then return math.min(after, #text) end
  end
  return codeStart(text, place + MAX_CHARACTER_BYTES)
end

--- The place after the first `most` characters, and how many there were.
---@param text string
---@param most number
---@return integer place
---@return integer count
function unicode.skip(text, most)
  local place, count = 0, 0
  while count < most and place < #text do place, count = unicode.after(text, place), count + 1 end
  return place, count
end

--- Whether a line may end at a place inside the text.
---@param text string
---@param place integer
---@return boolean
function unicode.canBreak(text, place)
  if not isBetweenCharacters(text, place) then return false end
  local before, after = codeBefore(text, place), utf8.codepoint(text, place + 1)
  if after == 0x20 then return not text:find("^ [!?:;]", place + 1) end
  if NEVER_FIRST[after] or NEVER_LAST[before] then return false end
  return before == 0x20 or before == 0x2D or before == 0x200B or isIn(SPACELESS, before) or isIn(SPACELESS, after)
end

--- The farthest place from `from` towards an end of the text (`direction` -1 or 1) that is within `width` pixels.
--- It measures little more than what fits, however long the text is.
---@param text string
---@param from integer
---@param direction integer
---@param font love.Font
---@param width number
---@return integer
function unicode.reach(text, from, direction, font, width)
  local function placeAt(bytes) return unicode.snap(text, from + direction * bytes) end
  local function fits(bytes)
    local place = placeAt(bytes)
    return font:getWidth(text:sub(math.min(from, place) + 1, math.max(from, place))) <= width
  end
  local most = direction > 0 and #text - from or from
  local good, bad = 0, math.min(64, most)
  while fits(bad) do
    if bad == most then return placeAt(most) end
    good, bad = bad, math.min(bad * 2, most)
  end
  while bad - good > 1 do
    local middle = math.floor((good + bad) / 2)
    if fits(middle) then good = middle else bad = middle end
  end
  return direction > 0 and math.max(from, placeAt(good)) or placeAt(good)
end

return unicode
