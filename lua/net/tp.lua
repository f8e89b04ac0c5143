-- LuaSocket's `socket.tp` module: the commands and numbered replies that FTP and SMTP share.
local ltn12, socket = require("ltn12"), require("socket")

---@class socket.tp
local tp = { TIMEOUT = 60 }
socket.tp = tp

local MAX_REPLY_LINES = 10000

---@class socket.tp.Control
---@field c any The socket.
local Control = {}
local CONTROL = { __index = Control }

for _, name in ipairs({ "dirty", "getfd", "getpeername", "getsockname", "receive", "send" }) do
  Control[name] = function(self, ...) return self.c[name](self.c, ...) end
end

function Control:getcontrol() return self.c end

function Control:close()
  self.c:close()
  return 1
end

--- Returns a reply's code and all its lines. A hyphen after the first code means that it lasts until that code returns.
local function readReply(tcp)
  local lines, code = {}, nil
  while #lines < MAX_REPLY_LINES do
    local line, problem = tcp:receive()
    if not line then return nil, problem end
    lines[#lines + 1] = line
    code = code or line:match("^%d%d%d")
    if not code then return nil, "invalid server reply" end
    if line:sub(1, 3) == code and line:sub(4, 4) ~= "-" then return code, table.concat(lines, "\n") end
  end
  return nil, "too long a server reply"
end

--- Reads a reply. Returns its code and text if the code matches a pattern of `wanted`, or else nil and the text.
---@param wanted string|integer|(string|integer)[]|fun(code: number?, reply: string): any A function decides instead.
function Control:check(wanted)
  local code, reply = readReply(self.c)
  if not code then return nil, reply end
  if type(wanted) == "function" then return wanted(tonumber(code), reply) end
  for _, pattern in ipairs(type(wanted) == "table" and wanted or { wanted }) do
    if code:find(tostring(pattern)) then return tonumber(code), reply end
  end
  return nil, reply
end

---@param name string
---@param argument? string
function Control:command(name, argument)
  local line = name:upper() .. (argument and " " .. argument or "")
  if line:find("[\r\n]") then return nil, "line break in a command" end
  return self.c:send(line .. "\r\n")
end

--- Receives once, into `sink`.
function Control:sink(sink, pattern)
  local chunk, problem = self.c:receive(pattern)
  return sink(chunk, problem)
end

--- Sends all of `source`.
function Control:source(source, step)
  local ok, problem = ltn12.pump.all(source, socket.sink("keep-open", self.c), step)
  return ok, problem
end

---@param host string
---@param port integer|string
---@param timeout? number
---@param create? fun(): any Makes the socket.
---@return socket.tp.Control?
---@return string? problem
function tp.connect(host, port, timeout, create)
  local tcp, problem = (create or socket.tcp)()
  if not tcp then return nil, problem end
  tcp:settimeout(timeout or tp.TIMEOUT)
  local ok, refusal = tcp:connect(host, port)
  if ok then return setmetatable({ c = tcp }, CONTROL) end
  tcp:close()
  return nil, refusal
end

return tp
