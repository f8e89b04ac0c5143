-- LuaSocket's `socket` module: the conveniences on top of `socket.core`.

---@class socket
---@field tcp function
---@field tcp4 function
---@field tcp6 function
---@field http table? Set when that module loads.
---@field url table? Likewise.
local socket = require("socket.core")

socket._VERSION = "LuaSocket 3.0-rc1"
socket._SETSIZE = 1024
socket._SOCKETINVALID = -1
socket.BLOCKSIZE = 2048

--- Drops the first `count` values.
---@param count integer
---@return any ...
function socket.skip(count, ...) return select(count + 1, ...) end

local Failure = { __tostring = function(failure) return tostring(failure[1]) end }

--- Makes an `assert` whose failures `socket.protect` turns into results.
---@param finalizer? function Runs before the failure is raised.
---@return fun(ok: any, ...: any): any, ...
function socket.newtry(finalizer)
  return function(ok, ...)
    if ok then return ok, ... end
    if finalizer then finalizer() end
    error(setmetatable({ (...) }, Failure))
  end
end

socket.try = socket.newtry()

local function unwrap(ok, ...)
  if ok then return ... end
  local problem = ...
  if getmetatable(problem) ~= Failure then error(problem, 0) end
  return nil, problem[1]
end

--- Wraps `body` so that a failed `try` makes it return nil and the message. Other errors pass through.
---@param body function
---@return function
function socket.protect(body)
  return function(...) return unwrap(pcall(body, ...)) end
end

local prepare = socket.protect(function(create, steps)
  local tcp = socket.try(create())
  steps(tcp, socket.newtry(function() tcp:close() end))
  return tcp
end)

local FAMILIES = { unspec = socket.tcp, inet = socket.tcp4, inet6 = socket.tcp6 }

--- Opens a TCP connection.
---@param host string
---@param port integer|string
---@param localHost? string
---@param localPort? integer|string
---@param family? "unspec"|"inet"|"inet6"
---@return userdata? client
---@return string? problem
function socket.connect(host, port, localHost, localPort, family)
  local create = FAMILIES[family or "unspec"] or error("unknown address family " .. tostring(family), 2)
  return prepare(create, function(tcp, try)
    if localHost then try(tcp:bind(localHost, localPort or 0)) end
    try(tcp:connect(host, port))
  end)
end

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
  return prepare(socket.tcp, function(tcp, try)
    tcp:setoption("reuseaddr", true)
    try(tcp:bind(host, port))
    try(tcp:listen(backlog))
  end)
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
  return function(chunk)
    if chunk then return tcp:send(chunk) end
    tcp:close()
    return 1
  end
end
sinks["close-when-done"] = sinks.default

sinks["keep-open"] = function(tcp)
  return function(chunk)
    if chunk then return tcp:send(chunk) end
    return 1
  end
end

function sources.default(tcp)
  local finished = false
  return function()
    if finished then return nil end
    local chunk, problem, partial = tcp:receive(socket.BLOCKSIZE)
    if problem ~= "closed" then return chunk, problem end
    finished = true
    tcp:close()
    return partial
  end
end
sources["until-closed"] = sources.default

sources["by-length"] = function(tcp, remaining)
  return function()
    if remaining <= 0 then return nil end
    local chunk, problem = tcp:receive(math.min(remaining, socket.BLOCKSIZE))
    remaining = remaining - #(chunk or "")
    return chunk, problem
  end
end

socket.sinkt, socket.sourcet = sinks, sources
socket.sink, socket.source = socket.choose(sinks), socket.choose(sources)

return socket
