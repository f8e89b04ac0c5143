-- LuaSocket's `mime.core` module: Base64, quoted-printable and line handling, a chunk at a time.
--
-- The functions take the state left by the last call and the next chunk, which is nil at the end. They
-- return their output and the new state.
local data = require("love.data")

---@class (partial) mime
local mime = { _VERSION = "MIME 1.0.3" }

local CRLF, LINE_LENGTH = "\r\n", 76

--- Makes a low-level function of `convert`, which returns its output and the input that it could not use yet.
local function streaming(convert)
  return function(held, chunk, extra)
    if not held then return nil, nil end
    local output, rest = convert(held .. (chunk or ""), not chunk, extra)
    if chunk then return output, rest end
    return output ~= "" and output or nil, nil
  end
end

--- Encodes Base64.
---@type fun(held: string?, chunk: string?): string?, string?
mime.b64 = streaming(function(text, isLast)
  local length = isLast and #text or #text - #text % 3
  return data.encode("string", "base64", text:sub(1, length)), text:sub(length + 1)
end)

--- Decodes Base64, skipping other characters.
---@type fun(held: string?, chunk: string?): string?, string?
mime.unb64 = streaming(function(text)
  text = text:gsub("[^%w+/=]", "")
  local length = #text - #text % 4
  local output = text:sub(1, length):gsub("([^=]*)=*", function(run)
    return data.decode("string", "base64", run .. ("="):rep(-#run % 4))
  end)
  return output, text:sub(length + 1)
end)

local function quote(character) return ("=%02X"):format(character:byte()) end

--- Encodes quoted-printable. Each CRLF becomes `marker`.
---@type fun(held: string?, chunk: string?, marker: string?): string?, string?
mime.qp = streaming(function(text, isLast, marker)
  -- What these become depends on whether a line break follows.
  local rest = text:sub(-2):match("[ \t]?\r?$")
  local output = text:sub(1, #text - #rest):gsub("[^\t -<>-~]", quote):gsub("([ \t]?)=0D=0A", function(space)
    return space:gsub(".", quote) .. (marker or CRLF)
  end)
  if isLast and rest ~= "" then output = output .. rest:gsub(".", quote) .. "=" .. CRLF end
  return output, rest
end)

--- Decodes quoted-printable.
---@type fun(held: string?, chunk: string?): string?, string?
mime.unqp = streaming(function(text)
  local rest = text:sub(-2):match("=.?$") or ""
  local output = text:sub(1, #text - #rest):gsub("=(..)", function(code)
    if code == CRLF then return "" end
    return code:find("%x%x") and string.char(tonumber(code, 16) --[[@as integer]])
  end)
  return output, rest
end)

--- Makes a line breaker. `needs` says how much room a character must have, and `softBreak` ends a full line.
local function wrapping(softBreak, needs)
  return function(room, chunk, length)
    length = length or LINE_LENGTH
    if not chunk then return room < length and softBreak or nil, length end
    local output = chunk:gsub(".", function(character)
      if character == "\r" then return "" end
      if character == "\n" then
        room = length
        return CRLF
      end
      local isFull = room < needs(character)
      room = (isFull and length or room) - 1
      return isFull and softBreak .. character
    end)
    return output, room
  end
end

--- Breaks text into lines. The state is the room left on the current one.
---@type fun(room: integer, chunk: string?, length: integer?): string?, integer
mime.wrp = wrapping(CRLF, function() return 1 end)

--- Breaks quoted-printable text into lines, never inside an escape.
---@type fun(room: integer, chunk: string?, length: integer?): string?, integer
mime.qpwrp = wrapping("=" .. CRLF, function(character) return character == "=" and 4 or 2 end)

--- Turns CR, LF, CRLF and LFCR into `marker`.
---@param last integer The byte that began a line break just before, or 0.
---@param chunk? string
---@param marker? string
---@return string?, integer
function mime.eol(last, chunk, marker)
  if not chunk then return nil, 0 end
  local output = chunk:gsub(".", function(character)
    local byte, before = character:byte(), last
    last = 0
    if byte ~= 10 and byte ~= 13 then return character end
    if before == 0 then last = byte end
    return (before == 0 or before == byte) and (marker or CRLF) or ""
  end)
  return output, last
end

--- Doubles each dot that starts a line, as SMTP needs.
---@param seen integer How much of a CRLF came just before.
---@param chunk? string
---@return string?, integer
function mime.dot(seen, chunk)
  if not chunk then return nil, 2 end
  local text = CRLF:sub(1, seen) .. chunk
  local output = text:gsub("\r\n%.", "%0."):sub(seen + 1)
  return output, text:sub(-2) == CRLF and 2 or text:sub(-1) == "\r" and 1 or 0
end

return mime
