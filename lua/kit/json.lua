-- Tables to and from JSON.
---@class kit.json
local json = {
  decode = require("kit.internal.json.decode"),
  encode = require("kit.internal.json.encode"),
}

return json
