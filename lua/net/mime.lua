-- LuaSocket's `mime` module: the functions of `mime.core` as LTN12 filters.
local ltn12, socket = require("ltn12"), require("socket")

---@class (partial) mime
local mime = require("mime.core")

local CRLF, LINE_LENGTH = "\r\n", 76

local cycle = ltn12.filter.cycle

local function wrapText(length) return cycle(mime.wrp, length or LINE_LENGTH, length) end

mime.encodet = {
  base64 = function() return cycle(mime.b64, "") end,
  ["quoted-printable"] = function(mode) return cycle(mime.qp, "", mode == "binary" and "=0D=0A" or CRLF) end,
}
mime.decodet = {
  base64 = function() return cycle(mime.unb64, "") end,
  ["quoted-printable"] = function() return cycle(mime.unqp, "") end,
}
mime.wrapt = {
  default = wrapText,
  text = wrapText,
  base64 = wrapText,
  ["quoted-printable"] = function() return cycle(mime.qpwrp, LINE_LENGTH) end,
}
mime.encode, mime.decode = socket.choose(mime.encodet), socket.choose(mime.decodet)
mime.wrap = socket.choose(mime.wrapt)

--- A filter for `mime.eol`.
---@param marker? string
---@return ltn12.Filter
function mime.normalize(marker) return cycle(mime.eol, 0, marker) end

--- A filter for `mime.dot`.
---@return ltn12.Filter
function mime.stuff() return cycle(mime.dot, 2) end

return mime
