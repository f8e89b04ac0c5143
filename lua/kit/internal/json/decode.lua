-- Reads JSON. Each reader takes the place where its value starts, and returns the value and the place after it.
local utf8 = require("utf8")
local check = require("kit.internal.check")

local byte, find, sub = string.byte, string.find, string.sub

local MAX_DEPTH = 200
local QUOTE, COMMA, MINUS, ZERO, NINE, COLON, BACKSLASH = byte('",-09:\\', 1, -1)
local OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT = byte("[]{}", 1, -1)
local ESCAPES = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

local function refuse(at, cause)
  error({ at = at, cause = cause })
end

local function expected(text, at, what)
  local found = text:match("^[%w_]+", at) or text:match("^[!-~]", at)
  if found then refuse(at, ("expected %s, not '%s'"):format(what, found:sub(1, 20))) end
  refuse(at, ("expected %s, but %s"):format(what, at > #text and "the text ends" or "found a stray character"))
end

--- The next byte that is not white space, and its place.
local function peek(text, at)
  local code = byte(text, at)
  while code == 32 or code == 10 or code == 9 or code == 13 do
    at = at + 1
    code = byte(text, at)
  end
  return code, at
end

---@param at integer
---@return string, integer
local function readEscape(text, at)
  local plain = ESCAPES[sub(text, at + 1, at + 1)]
  if plain then return plain, at + 2 end
  local digits = text:match("^\\u(%x%x%x%x)", at)
  if not digits then refuse(at, "a backslash in a string must be written twice") end
  local code, low = tonumber(digits, 16), text:match("^\\u([Dd][C-Fc-f]%x%x)", at + 6)
  ---@cast code integer
  if code < 0xD800 or code > 0xDFFF then return utf8.char(code), at + 6 end
  if code > 0xDBFF or not low then return utf8.char(0xFFFD), at + 6 end
  local second = tonumber(low, 16) --[[@as integer]]
  return utf8.char(0x10000 + (code - 0xD800) * 0x400 + second - 0xDC00), at + 12
end

---@param start integer
local function readString(text, start)
  local first, at, pieces = start + 1, start + 1, nil
  while true do
    local code = byte(text, at)
    if code == QUOTE then break end
    if code == BACKSLASH then
      pieces = pieces or {}
      pieces[#pieces + 1] = sub(text, first, at - 1)
      pieces[#pieces + 1], at = readEscape(text, at)
      first = at
    elseif code and (code >= 32 or code == 9) then
      at = at + 1
    else
      refuse(start, "a string is not closed on its line")
    end
  end
  local rest = sub(text, first, at - 1)
  return pieces and table.concat(pieces) .. rest or rest, at + 1
end

local function readNumber(text, start)
  -- Nearly all the numbers of a level are small and whole, and need no string.
  local at, code = start, byte(text, start)
  local whole = 0 ---@type number
  while code and code >= ZERO and code <= NINE do
    whole, at = whole * 10 + code - ZERO, at + 1
    code = byte(text, at)
  end
  local isEnded = code == COMMA or code == CLOSE_LIST or code == CLOSE_OBJECT
  if isEnded and at - start < 16 then return whole, at end
  local _, last = find(text, "^%-?%d[%d.eE+-]*", start)
  local number = last and tonumber(sub(text, start, last))
  if not number then expected(text, start, "a number") end
  return number, last + 1
end

local readValue

local function readList(text, start, depth, order)
  local list, count = {}, 0
  local code, at = peek(text, start + 1)
  while code ~= CLOSE_LIST or count > 0 do
    count = count + 1
    list[count], at = readValue(text, at, depth, order)
    code, at = peek(text, at)
    if code == CLOSE_LIST then break end
    if code ~= COMMA then expected(text, at, "',' or ']'") end
    at = at + 1
  end
  return list, at + 1
end

local function readObject(text, start, depth, order)
  local object, keys, key = {}, order and {}, nil
  local code, at = peek(text, start + 1)
  while code ~= CLOSE_OBJECT or key do
    if code ~= QUOTE then expected(text, at, "a name in double quotes") end
    key, at = readString(text, at)
    code, at = peek(text, at)
    if code ~= COLON then expected(text, at, "':'") end
    if keys and object[key] == nil then keys[#keys + 1] = key end
    object[key], at = readValue(text, at + 1, depth, order)
    code, at = peek(text, at)
    if code == CLOSE_OBJECT then break end
    if code ~= COMMA then expected(text, at, "',' or '}'") end
    code, at = peek(text, at + 1)
  end
  if order then order[object] = keys end
  return object, at + 1
end

function readValue(text, start, depth, order)
  local code, at = peek(text, start)
  if code == QUOTE then return readString(text, at) end
  if code and code >= ZERO and code <= NINE or code == MINUS then return readNumber(text, at) end
  if code == OPEN_LIST or code == OPEN_OBJECT then
    if depth == MAX_DEPTH then refuse(at, "values are nested more than " .. MAX_DEPTH .. " deep") end
    return (code == OPEN_LIST and readList or readObject)(text, at, depth + 1, order)
  end
  local word = sub(text, at, at + 3)
  if word == "true" then return true, at + 4 end
  if word == "null" then return nil, at + 4 end
  if sub(text, at, at + 4) == "false" then return false, at + 5 end
  return expected(text, at, "a value")
end

local function readAll(text, order)
  if find(text, "^\255\254") or find(text, "^\254\255") then refuse(1, "this is UTF-16; save it as UTF-8") end
  local isText, bad = utf8.len(text)
  if not isText then refuse(bad, "this is not UTF-8; save it as UTF-8") end
  local value, after = readValue(text, find(text, "^\239\187\191") and 4 or 1, 0, order)
  local code, at = peek(text, after)
  if code then expected(text, at, "the end") end
  return value
end

--- Reads JSON. A null is nil.
---@param text string
---@param name string? What to call the text in a problem, such as its file's path.
---@param order table<table, string[]>? Gets the keys of each object, in the order of the text.
---@return any value
---@return string? problem With the line and the cause.
return function(text, name, order)
  check.type(text, "string", "The text")
  local ok, result = pcall(readAll, text, order)
  if ok then return result end
  if type(result) ~= "table" then error(result, 0) end
  local _, breaks = sub(text, 1, result.at --[[@as integer]] - 1):gsub("\n", "")
  -- In `decode(love.filesystem.read(path))`, the name is the file's size.
  return nil, ("%s:%d: %s"):format(type(name) == "string" and name or "JSON", breaks + 1, result.cause)
end
