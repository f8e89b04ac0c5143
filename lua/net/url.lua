-- LuaSocket's `socket.url` module.

---@class socket.url
local url = { _VERSION = "URL 1.0.3" }
require("socket").url = url

---@class socket.url.Parts
---@field scheme? string
---@field authority? string
---@field userinfo? string
---@field user? string
---@field password? string
---@field host? string
---@field port? string|integer
---@field path? string
---@field params? string
---@field query? string
---@field fragment? string

local function percent(character) return ("%%%02x"):format(character:byte()) end

--- Percent-encodes all but letters, digits and `_`.
---@param text string
---@return string
function url.escape(text) return (string.gsub(text, "[^%w_]", percent)) end

---@param text string
---@return string
function url.unescape(text)
  return (string.gsub(text, "%%(%x%x)", function(code) return string.char(tonumber(code, 16) --[[@as integer]]) end))
end

--- Splits a URL.
---@param text string
---@param defaults? socket.url.Parts For the parts that it lacks.
---@return socket.url.Parts?
---@return string? problem
function url.parse(text, defaults)
  if not text or text == "" then return nil, "invalid url" end
  local parts = {}
  for name, value in pairs(defaults or {}) do parts[name] = value end
  local function cut(name, pattern)
    local first, last, value = text:find(pattern)
    if first then parts[name], text = value, text:sub(1, first - 1) .. text:sub(last + 1) end
  end

  cut("fragment", "#(.*)")
  cut("scheme", "^(%w[%w+.-]*):")
  cut("authority", "^//([^/?]*)")
  cut("query", "%?(.*)")
  cut("params", ";(.*)")
  cut("path", "(.+)")
  text = parts.authority or ""
  cut("userinfo", "^([^@]*)@")
  cut("port", ":([^:%]]*)$")
  cut("host", "^%[?(.-[^%]])%]?$")
  text = parts.userinfo or ""
  cut("password", ":([^:]*)$")
  if parts.userinfo then parts.user = text end
  return parts
end

local function optional(before, value, after) return value and before .. value .. (after or "") or "" end

--- The reverse of `url.parse`. Finer parts, such as `host`, win over coarser ones.
---@param parts socket.url.Parts
---@return string
function url.build(parts)
  local authority = parts.authority
  if parts.host then
    local userinfo = parts.user and parts.user .. optional(":", parts.password) or parts.userinfo
    local host = parts.host:find(":") and "[" .. parts.host .. "]" or parts.host
    authority = optional("", userinfo, "@") .. host .. optional(":", parts.port)
  end
  return optional("", parts.scheme, ":") .. optional("//", authority) .. (parts.path or "")
    .. optional(";", parts.params) .. optional("?", parts.query) .. optional("#", parts.fragment)
end

--- Resolves `.` and `..`, keeping any `..` that would leave the root.
local function simplify(path)
  local root, kept, isFolder = path:match("^/?"), {}, false
  for segment in (path:sub(#root + 1) .. "/"):gmatch("(.-)/") do
    isFolder = segment == "." or (segment == ".." and #kept > 0 and kept[#kept] ~= "..")
    if not isFolder then
      kept[#kept + 1] = segment
    elseif segment == ".." then
      kept[#kept] = nil
    end
  end
  return root .. table.concat(kept, "/") .. (isFolder and #kept > 0 and "/" or "")
end

--- Resolves a link against the URL of the page that holds it.
---@param base string|socket.url.Parts
---@param link string
---@return string
function url.absolute(base, link)
  if type(base) == "table" then base = url.build(base) end
  local from, to = url.parse(base), url.parse(link)
  if not from or (to and to.scheme) then return link end
  if not to then return base end
  to.scheme = from.scheme
  if to.authority then return url.build(to) end
  to.authority = from.authority
  if not to.path then
    to.path, to.query = from.path, to.query or (not to.params and from.query or nil)
    to.params = to.params or from.params
  elseif to.path:sub(1, 1) ~= "/" then
    to.path = simplify((from.path or (from.authority and "/" or "")):match("^(.-)[^/]*$") .. to.path)
  end
  return url.build(to)
end

---@class url.Segments
---@field [integer] string
---@field is_absolute? integer
---@field is_directory? integer

--- Splits a path into decoded segments.
---@param path? string
---@return url.Segments
function url.parse_path(path)
  path = path or ""
  local segments = { is_absolute = path:find("^/") and 1, is_directory = path:find("/$") and 1 }
  for segment in path:gmatch("[^/]+") do segments[#segments + 1] = url.unescape(segment) end
  return segments
end

--- The reverse of `url.parse_path`.
---@param segments url.Segments
---@param unsafe? boolean Leaves the segments unencoded.
---@return string
function url.build_path(segments, unsafe)
  local encoded = {}
  for index, segment in ipairs(segments) do
    encoded[index] = unsafe and segment or segment:gsub("[^%w_.!~*'():@&=+$,-]", percent)
  end
  local ending = segments.is_directory and #encoded > 0 and "/" or ""
  return (segments.is_absolute and "/" or "") .. table.concat(encoded, "/") .. ending
end

return url
