-- Notices what a game does outside itself through Lua's own library.
local outside = {}

local compat, type, find = require("runtime.compat"), type, string.find

--- Makes a function call `before` first, with the same arguments.
---@param owner table
---@param name string
---@param before function
function outside.precede(owner, name, before)
  local original = owner[name]
  owner[name] = function(...)
    before(...)
    return original(...)
  end
end

--- While the game's API is in doubt, a restart must be able to take back all that it does.
function outside.watchIfOnTrial()
  if not compat.isOnTrial() then return end
  local precede = outside.precede
  local function noteChange(name)
    if type(name) == "string" then compat.beforeChange(name) end
  end
  precede(io, "open", function(name, mode)
    if type(mode) == "string" and find(mode, "[wa+]") then noteChange(name) end
  end)
  precede(io, "output", noteChange)
  precede(os, "remove", noteChange)
  precede(os, "rename", compat.beforeOutsideEffect)
  precede(os, "execute", compat.beforeOutsideEffect)
  precede(io, "popen", compat.beforeOutsideEffect)
end

return outside
