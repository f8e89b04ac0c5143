-- LuaSocket's `socket.ftp` module: a blocking FTP client (RFC 959 and 2428).
local ltn12, socket, tp, url = require("ltn12"), require("socket"), require("socket.tp"), require("socket.url")
local shared = require("runtime.net")
local ask = shared.ask

---@class socket.ftp
local ftp = { TIMEOUT = 60, USER = "ftp", PASSWORD = "anonymous@anonymous.org" }
socket.ftp = ftp

local PORT = 21

--- A conversation with a server. A step that fails closes it and raises for `socket.protect`.
---@class socket.ftp.Session
---@field tp any
---@field try function
---@field pasvt? { address: string, port: integer } Where the server waits for the data connection.
---@field server any Or the socket on which we do.
---@field data any That connection.
---@field cwd fun(self: socket.ftp.Session, folder: string): 1
---@field type fun(self: socket.ftp.Session, mode: "a"|"i"): 1
---@field quit fun(self: socket.ftp.Session): 1
local Session = {}
local SESSION = { __index = Session }

---@param server string
---@param port? integer|string
---@param create? fun(): any Makes the socket for commands.
---@return socket.ftp.Session
function ftp.open(server, port, create)
  return shared.withTry({ tp = socket.try(tp.connect(server, port or PORT, ftp.TIMEOUT, create)) }, SESSION)
end

function Session:greet()
  if self.try(self.tp:check({ "1..", "2.." })) < 200 then self.try(self.tp:check("2..")) end
  return 1
end

function Session:login(user, password)
  if ask(self, "USER", user or ftp.USER, { "2..", "331" }) == 331 then
    ask(self, "PASS", password or ftp.PASSWORD, "2..")
  end
  return 1
end

for _, name in ipairs({ "cwd", "type", "quit" }) do
  Session[name] = function(self, argument)
    ask(self, name, argument, "2..")
    return 1
  end
end

local function closeListener(self)
  if self.server then self.server:close() end
  self.server = nil
end

local function usePassive(self, address, port)
  closeListener(self)
  self.pasvt = { address = address, port = port }
  return address, port
end

local function useExtendedPassive(self, reply)
  local _, port = reply:match("%((.)%1%1(%d+)%1%)")
  return usePassive(self, self.tp:getpeername(), tonumber((self.try(port, reply))))
end

--- Asks the server to listen for the data connection, and returns its address and port.
function Session:pasv()
  local _, reply = ask(self, "PASV", nil, "2..")
  local address, high, low = reply:match("(%d+,%d+,%d+,%d+),(%d+),(%d+)")
  return usePassive(self, self.try(address, reply):gsub(",", "."), high * 256 + low)
end

--- Like `pasv`, for IPv6 too.
function Session:epsv() return useExtendedPassive(self, (select(2, ask(self, "EPSV", nil, "2..")))) end

--- Listens for the data connection, unless the caller has an address for it.
local function useActive(self, address, port)
  self.pasvt = nil
  if address then return address, port end
  closeListener(self)
  self.server = self.try(socket.bind(self.try(self.tp:getsockname()), 0))
  self.server:settimeout(ftp.TIMEOUT)
  return self.try(self.server:getsockname())
end

--- Tells the server where to make the data connection.
function Session:port(address, port)
  address, port = useActive(self, address, port)
  ask(self, "PORT", ("%s,%d,%d"):format(address:gsub("%.", ","), math.floor(port / 256), port % 256), "2..")
  return 1
end

--- Like `port`, for IPv6 too. `family` is 1 for IPv4 and 2 for IPv6.
function Session:eprt(family, address, port)
  address, port = useActive(self, address, port)
  ask(self, "EPRT", ("|%s|%s|%d|"):format(family or (address:find(":") and 2 or 1), address, port), "2..")
  return 1
end

function Session:pasvconnect()
  local place = self.try(self.pasvt, "need pasv first")
  self.data = self.try(socket.tcp())
  self.data:settimeout(ftp.TIMEOUT)
  self.try(self.data:connect(place.address, place.port))
end

function Session:portconnect()
  self.data = self.try(self.server:accept())
  self.data:settimeout(ftp.TIMEOUT)
end

--- Sends a transfer's command, and lets `move` use the data connection.
local function transfer(self, request, command, move)
  self.try(self.pasvt or self.server, "need port or pasv first")
  if self.pasvt then self:pasvconnect() end
  local argument = request.argument or url.unescape(((request.path or ""):gsub("^[/\\]", "")))
  local code, reply = ask(self, request.command or command, argument ~= "" and argument or nil, { "1..", "2.." })
  if code < 200 and not self.pasvt then self:portconnect() end
  move(code >= 200 and reply)
  if self.data then self.data:close() end
  self.data = nil
  if code < 200 then self.try(self.tp:check("2..")) end
end

--- Uploads `request.source`, and returns how many bytes that was.
function Session:send(request)
  local count
  transfer(self, request, "STOR", function(earlyReply)
    if earlyReply and not self.data then self:portconnect() end
    self.try(ltn12.pump.all(request.source, socket.sink("keep-open", self.data), request.step))
    count = select(2, self.data:getstats())
  end)
  return count
end

--- Downloads into `request.sink`. A command that is answered at once, such as PWD, puts its reply there.
function Session:receive(request)
  transfer(self, request, "RETR", function(earlyReply)
    local source = earlyReply and ltn12.source.string(earlyReply) or socket.source("until-closed", self.data)
    self.try(ltn12.pump.all(source, request.sink or ltn12.sink.null(), request.step))
  end)
  return 1
end

function Session:close()
  if self.data then self.data:close() end
  self.data = nil
  closeListener(self)
  return self.tp:close()
end

--- The table form of a request for a URL.
---@param address string
---@return table
function ftp.genericform(address)
  local request = socket.try(url.parse(address, { scheme = "ftp", path = "/" }))
  socket.try(request.scheme == "ftp", ("wrong scheme '%s'"):format(request.scheme))
  socket.try(request.host, "missing hostname")
  if request.params then
    request.type = request.params:match("^type=(.)$")
    socket.try(request.type == "a" or request.type == "i", ("invalid type '%s'"):format(request.type or request.params))
  end
  return request
end

--- Logs in as `given` says, runs `body`, and logs out. The fields of `given` win over the parts of its `url`.
local function visit(given, body)
  local request = given.url and url.parse(given.url) or {}
  for name, value in pairs(given) do request[name] = value end
  local session = ftp.open(socket.try(request.host, "missing hostname"), request.port, request.create)
  session:greet()
  session:login(request.user, request.password)
  local result = body(session, request)
  session:quit()
  session:close()
  return result
end

local function visitToTransfer(given, direction)
  return visit(given, function(session, request)
    if request.type then session:type(request.type) end
    local code, reply = ask(session, "EPSV", nil, { "2..", "5.." })
    if code < 300 then useExtendedPassive(session, reply) else session:pasv() end
    return session[direction](session, request)
  end)
end

--- With a URL, returns the file. With a table, puts it in `sink` and returns 1. A failure gives nil and the problem.
---@type fun(request: string|table): string|1|nil, string?
ftp.get = socket.protect(function(request)
  if type(request) ~= "string" then return visitToTransfer(request, "receive") end
  local form, sink, pieces = ftp.genericform(request), ltn12.sink.table()
  form.sink = sink
  visitToTransfer(form, "receive")
  return table.concat(pieces)
end)

--- Uploads `content` to a URL, or a table's `source`. Returns the number of bytes, or nil and the problem.
---@type fun(request: string|table, content: string?): integer?, string?
ftp.put = socket.protect(function(request, content)
  if type(request) ~= "string" then return visitToTransfer(request, "send") end
  local form = ftp.genericform(request)
  form.source = ltn12.source.string(content)
  return visitToTransfer(form, "send")
end)

--- Sends `command` with `argument`, and requires a reply that matches `check`. All three may be lists.
---@type fun(request: table): 1?, string?
ftp.command = socket.protect(function(given)
  socket.try(given.command, "missing command")
  return visit(given, function(session, request)
    local commands, arguments, checks = request.command, request.argument or {}, request.check or {}
    if type(commands) ~= "table" then
      commands, arguments, checks = { commands }, { request.argument }, { request.check }
    end
    for index, command in ipairs(commands) do ask(session, command, arguments[index], checks[index] or "...") end
    return 1
  end)
end)

return ftp
