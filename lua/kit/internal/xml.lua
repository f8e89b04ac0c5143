-- Reads the XML that editors write: elements, attributes, text, comments and CDATA. It expands no entities of a DTD.
local xml = {}

---@class kit.internal.xml.Element
---@field tag string
---@field attributes table<string, string>
---@field text string The text directly inside it.
---@field line integer
---@field [integer] kit.internal.xml.Element Its children.

local MAX_DEPTH = 100
local ENTITIES = { lt = "<", gt = ">", amp = "&", quot = '"', apos = "'" }
local NAME = "[%w_:.\128-\255-]+"
local TAG, CLOSING_TAG = "^<(" .. NAME .. ")()", "^</(" .. NAME .. ")%s*>()"
local ATTRIBUTE = "^%s+(" .. NAME .. ")%s*=%s*([\"'])()"

local function character(name)
  local code = tonumber(name:match("^#x(%x+)$") or "", 16) or tonumber(name:match("^#(%d+)$") or "")
  if code and code <= 0x10FFFF then return require("utf8").char(code) end
  return ENTITIES[name]
end

local function unescape(text)
  if not text:find("&", 1, true) then return text end
  return (text:gsub("&(#?%w+);", character))
end

--- Returns where the start tag ends and whether the element is empty, or nil if the tag is broken.
local function readAttributes(text, position, attributes)
  while true do
    local name, quote, first = text:match(ATTRIBUTE, position)
    if not name then break end
    local last = text:find(quote, first, true)
    if not last then return nil end
    attributes[name], position = unescape(text:sub(first, last - 1)), last + 1
  end
  local slash, after = text:match("^%s*(/?)>()", position)
  return after, slash == "/"
end

--- Returns where a comment, CDATA section, declaration or DOCTYPE ends, and the text that it stands for.
local function readSpecial(text, position)
  local opening, ending = text:sub(position, position + 8), ">"
  if opening:find("^<!%-%-") then ending = "-->" end
  if opening == "<![CDATA[" then ending = "]]>" end
  local first, last = text:find(ending, position, true)
  return last and last + 1, first and ending == "]]>" and text:sub(position + 9, first - 1) or nil
end

local function parse(text)
  local document = { text = "" }
  local open, pieces, position, line, lineEnd = { document }, { {} }, 1, 1, text:find("\n", 1, true)
  while true do
    local start, depth = text:find("<", position, true), #open
    while lineEnd and lineEnd < (start or #text) do line, lineEnd = line + 1, text:find("\n", lineEnd + 1, true) end
    local parent, own = open[depth] --[[@as table]], pieces[depth] --[[@as table]]
    if not start then
      if depth > 1 then return nil, line, ("the file ends inside <%s>"):format(parent.tag) end
      return document[1], line, "there is no XML element in this file"
    end
    -- The indentation between children is of no use, and there is much of it.
    if start > position and not parent[1] then own[#own + 1] = unescape(text:sub(position, start - 1)) end
    local tag, after = text:match(TAG, start)
    if tag then
      local element = { tag = tag, attributes = {}, text = "", line = line }
      local isEmpty
      position, isEmpty = readAttributes(text, after, element.attributes)
      if not position then return nil, line, ("the tag <%s> is broken"):format(tag) end
      if depth > MAX_DEPTH then return nil, line, ("elements are nested more than %d deep"):format(MAX_DEPTH) end
      parent[#parent + 1] = element
      if not isEmpty then open[depth + 1], pieces[depth + 1] = element, {} end
    elseif text:find("^<[!?]", start) then
      local literal
      position, literal = readSpecial(text, start)
      if not position then return nil, line, "a comment or declaration never ends" end
      own[#own + 1] = literal
    else
      tag, position = text:match(CLOSING_TAG, start)
      if not tag then return nil, line, "a tag is broken" end
      if tag ~= parent.tag then
        return nil, line, ("expected %s, not </%s>"):format(depth > 1 and "</" .. parent.tag .. ">" or "no more", tag)
      end
      parent.text, open[depth] = table.concat(own), nil
    end
  end
end

--- The root element, or nil and a message such as "name:LINE: cause".
---@param text string
---@param name string
---@return kit.internal.xml.Element?, string?
function xml.decode(text, name)
  if text:find("\r", 1, true) then text = text:gsub("\r\n?", "\n") end
  local root, line, cause = parse(text)
  if root then return root end
  return nil, ("%s:%d: %s"):format(name, line, cause)
end

return xml
