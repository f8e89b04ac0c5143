-- Splits Lua source into tokens. The source must compile, and its lines must end in "\n".
local byte, find, match, sub = string.byte, string.find, string.match, string.sub

local NEWLINE, SPACE, BACKSLASH = byte("\n \\", 1, 3)
local KINDS = {} ---@type table<integer, string>
for code = 0, 255 do
  local character = string.char(code)
  KINDS[code] = find(character, "%d") and "digit" or (code > 127 or find(character, "[%a_]")) and "name"
    or find(character, "[\"']") and "quote" or character
end

---@return integer? last The end of the long string that opens at `first`, if one does.
local function longBracket(source, first)
  local level = match(source, "^%[(=*)%[", first)
  return level and select(2, find(source, "]" .. level .. "]", first, true))
end

local function quoted(source, first)
  local quote, position = byte(source, first), first + 1
  while byte(source, position) ~= quote do
    position = position + (assert(byte(source, position)) == BACKSLASH and 2 or 1)
  end
  return position
end

local function number(source, first)
  local digits = assert(match(source, "^[%w.]+", first))
  local hasExponent = find(digits, find(digits, "^0[xX]") and "[pP]$" or "[eE]$")
  return first + #digits - 1 + #(hasExponent and match(source, "^[+-]%w+", first + #digits) or "")
end

---@return integer last
---@return boolean? isComment
local function tokenEnd(source, first)
  local kind, following = KINDS[byte(source, first)], KINDS[byte(source, first + 1)]
  if kind == "name" then
    local last = first
    while following == "name" or following == "digit" do
      last = last + 1
      following = KINDS[byte(source, last + 1)]
    end
    return last
  elseif kind == "digit" or kind == "." and following == "digit" then
    return number(source, first)
  elseif kind == "quote" then
    return quoted(source, first)
  elseif kind == "-" and following == "-" then
    return longBracket(source, first + 2) or (find(source, "\n", first, true) or #source + 1) - 1, true
  elseif kind == "[" and (following == "[" or following == "=") then
    return longBracket(source, first) or first
  elseif kind == "." and following == "." then
    return first + (sub(source, first + 2, first + 2) == "." and 2 or 1)
  end
  local isPair = following == "=" and find("=~<>", kind, 1, true) or kind == ":" and following == ":"
  return isPair and first + 1 or first
end

---@param source string
---@return string[] words
---@return integer[] starts Where each token starts.
---@return integer[] lines The line that each token starts on.
return function(source)
  local words, starts, lines, count = {}, {}, {}, 0
  local position, line, length = 1, 1, #source
  while position <= length do
    local code = byte(source, position)
    if code <= SPACE then
      position, line = position + 1, code == NEWLINE and line + 1 or line
    else
      local last, isComment = tokenEnd(source, position)
      if not isComment then
        count = count + 1
        words[count], starts[count], lines[count] = sub(source, position, last), position, line
      end
      if KINDS[code] ~= "name" then
        for inside = position + 1, last do
          if byte(source, inside) == NEWLINE then line = line + 1 end
        end
      end
      position = last + 1
    end
  end
  return words, starts, lines
end
