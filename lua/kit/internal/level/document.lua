-- Opens a file of a level as XML or as JSON, whichever it is, whatever its name says.
local Source = require("kit.internal.level.Source")
local check = require("kit.internal.check")
local files = require("kit.internal.files")

local document = {}

--- Returns the file's table, in the shape of JSON, and its Source.
---@param path string
---@param bytes string? If they have been read already.
---@return table, kit.internal.level.Source
function document.open(path, bytes)
  bytes = bytes or files.read(path)
  local source = Source({ path = path })
  if not bytes:find("%S") then source:fail(nil, "this file is empty") end
  if bytes:sub(1, 4):find("%z") or bytes:find("^\255\254") or bytes:find("^\254\255") then
    source:fail(nil, "this is not UTF-8 text. If it is UTF-16, save it as UTF-8")
  end
  local root, problem
  if bytes:find("^\239?\187?\191?%s*<") then
    root, problem = require("kit.internal.xml").decode(bytes, path)
    root = root and require("kit.internal.level.tmx").convert(root)
  else
    root, problem = require("kit.json").decode(bytes, path)
  end
  if problem then check.fail("%s", problem) end
  if type(root) ~= "table" then source:fail(nil, "this is not a file of Tiled or LDtk") end
  return root --[[@as table]], source
end

return document
