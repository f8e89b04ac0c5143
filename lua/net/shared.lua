-- What LuaSocket's modules have in common, and keep from games.

---@class runtime.net
local shared = {}

--- Makes a source or sink that `socket.select` can wait for.
---@param tcp any
---@param step function
---@return any
function shared.selectable(tcp, step)
  local stream = { getfd = function() return tcp:getfd() end, dirty = function() return tcp:dirty() end }
  return setmetatable(stream, { __call = function(_, ...) return step(...) end })
end

--- Makes an object whose `try` closes it before it raises.
---@param fields table
---@param metatable table
---@return any
function shared.withTry(fields, metatable)
  fields.try = require("socket").newtry(function() fields:close() end)
  return setmetatable(fields, metatable)
end

--- Sends a command of an FTP or SMTP session, and returns the code and text of a reply that matches `wanted`.
---@param session { tp: any, try: function }
---@param name string
---@param argument? string
---@param wanted any
---@return integer, string
function shared.ask(session, name, argument, wanted)
  session.try(session.tp:command(name, argument))
  return session.try(session.tp:check(wanted))
end

--- Copies `headers` over `defaults`, with their names in lower case.
---@param headers? table
---@param defaults table
---@return table
function shared.lowered(headers, defaults)
  for name, value in pairs(headers or {}) do defaults[name:lower()] = value end
  return defaults
end

--- A block of headers, with the empty line that ends it.
---@param headers table
---@param spellings table<string, string>
---@return string
function shared.formatHeaders(headers, spellings)
  local lines = {}
  for name, value in pairs(headers) do lines[#lines + 1] = (spellings[name] or name) .. ": " .. value .. "\r\n" end
  table.sort(lines)
  return table.concat(lines) .. "\r\n"
end

return shared
