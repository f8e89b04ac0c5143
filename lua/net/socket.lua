-- LuaSocket's `socket` module: the conveniences on top of `socket.core`.
local selectable = require("runtime.net").selectable

---@class socket
---@field tcp function
---@field tcp4 function
---@field tcp6 function
---@field [string] any The other functions of `socket.core`, and each `socket.*` module once it loads.
local socket = require("socket.core")

socket.BLOCKSIZE = 2048
socket.try = socket.newtry()

--- `socket.connect` over IPv4.
function socket.connect4(host, port, localHost, localPort)
  return socket.connect(host, port, localHost, localPort, "inet")
end

--- `socket.connect` over IPv6.
function socket.connect6(host, port, localHost, localPort)
  return socket.connect(host, port, localHost, localPort, "inet6")
end

--- Starts a TCP server.
---@param host string `"*"` for every interface.
---@param port integer|string 0 for any free one.
---@param backlog? integer
---@return userdata? server
---@return string? problem
function socket.bind(host, port, backlog)
  local tcp, problem = socket.tcp()
  if not tcp then return nil, problem end
  tcp:setoption("reuseaddr", true)
  local ok
  ok, problem = tcp:bind(host, port)
  if ok then ok, problem = tcp:listen(backlog) end
  if ok then return tcp end
  tcp:close()
  return nil, problem
end

--- Makes a function that calls the entry of `makers` that its first argument names, or else `makers.default`.
---@param makers table<string, function>
---@return function
function socket.choose(makers)
  return function(name, ...)
    if type(name) ~= "string" then return makers.default(name, ...) end
    return (makers[name] or error("unknown key (" .. name .. ")", 2))(...)
  end
end

local sinks, sources = {}, {}

function sinks.default(tcp)
  return selectable(tcp, function(chunk)
    if chunk then return tcp:send(chunk) end
    tcp:close()
    return 1
  end)
end
sinks["close-when-done"] = sinks.default

sinks["keep-open"] = function(tcp)
  return selectable(tcp, function(chunk)
    if chunk then return tcp:send(chunk) end
    return 1
  end)
end

function sources.default(tcp)
  local finished = false
  return selectable(tcp, function()
    if finished then return nil end
    local chunk, problem, partial = tcp:receive(socket.BLOCKSIZE)
    if problem ~= "closed" then return chunk, problem end
    finished = true
    tcp:close()
    return partial
  end)
end
sources["until-closed"] = sources.default

sources["by-length"] = function(tcp, remaining)
  return selectable(tcp, function()
    if remaining <= 0 then return nil end
    local chunk, problem = tcp:receive(math.min(remaining, socket.BLOCKSIZE))
    remaining = remaining - #(chunk or "")
    return chunk, problem
  end)
end

socket.sinkt, socket.sourcet = sinks, sources
socket.sink, socket.source = socket.choose(sinks), socket.choose(sources)

return socket
