-- Tables to and from JSON.
local check = require("kit.internal.check")
local encode = require("kit.internal.json.encode")

---@class kit.json
local json = { decode = require("kit.internal.json.decode") }

--- Writes a value as JSON. What would not come back the same is an error that says where it is.
---@param value any
---@return string
function json.encode(value, ...)
  if type((...)) == "table" then check.fail("json.encode takes no options") end
  return encode(value)
end

return json
