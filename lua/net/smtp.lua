-- LuaSocket's `socket.smtp` module: composing and sending mail (RFC 5321 and 2046).
local ltn12, mime, socket, tp = require("ltn12"), require("mime"), require("socket"), require("socket.tp")
local headerNames, shared = require("socket.headers"), require("runtime.net")
local ask = shared.ask

---@class socket.smtp
local smtp = { TIMEOUT = 60, SERVER = "localhost", PORT = 25, ZONE = "-0000" }
smtp.DOMAIN = os.getenv("SERVER_NAME") or "localhost"
socket.smtp = smtp

--- A conversation with a server. A step that fails closes it and raises for `socket.protect`.
---@class socket.smtp.Session
---@field tp any
---@field try function
local Session = {}
local SESSION = { __index = Session }

---@param server? string
---@param port? integer|string
---@param create? fun(): any Makes the socket.
---@return socket.smtp.Session
function smtp.open(server, port, create)
  local control = socket.try(tp.connect(server or smtp.SERVER, port or smtp.PORT, smtp.TIMEOUT, create))
  return shared.withTry({ tp = control }, SESSION)
end

--- Returns the reply that lists the server's extensions.
function Session:greet(domain)
  self.try(self.tp:check("2.."))
  return (select(2, ask(self, "EHLO", domain or smtp.DOMAIN, "2..")))
end

function Session:login(user, password)
  ask(self, "AUTH", "LOGIN", "3..")
  self.try(self.tp:send((mime.b64(user) or "") .. "\r\n"))
  self.try(self.tp:check("3.."))
  self.try(self.tp:send((mime.b64(password) or "") .. "\r\n"))
  return self.try(self.tp:check("2.."))
end

function Session:plain(user, password)
  return ask(self, "AUTH", "PLAIN " .. mime.b64("\0" .. user .. "\0" .. password), "2..")
end

--- Logs in, if there is a user and a password, by a method that `extensions` lists.
function Session:auth(user, password, extensions)
  if not (user and password) then return 1 end
  if extensions:find("AUTH[^\n]*LOGIN") then return self:login(user, password) end
  self.try(extensions:find("AUTH[^\n]*PLAIN"), "authentication not supported")
  return self:plain(user, password)
end

function Session:mail(sender) return ask(self, "MAIL", "FROM:" .. sender, "2..") end

function Session:rcpt(recipient) return ask(self, "RCPT", "TO:" .. recipient, "2..") end

--- Sends a message whose dots are already doubled.
function Session:data(source, step)
  ask(self, "DATA", nil, "3..")
  self.try(self.tp:source(source, step))
  self.try(self.tp:send("\r\n.\r\n"))
  return self.try(self.tp:check("2.."))
end

function Session:send(mail)
  self:mail(mail.from)
  for _, recipient in ipairs(type(mail.rcpt) == "table" and mail.rcpt or { mail.rcpt }) do self:rcpt(recipient) end
  self:data(ltn12.source.chain(mail.source, mime.stuff()), mail.step)
end

function Session:quit() return ask(self, "QUIT", nil, "2..") end

function Session:close() return self.tp:close() end

--- Sends `mail.source` from `mail.from` to `mail.rcpt`. Returns 1, or nil and the problem.
---@type fun(mail: table): 1?, string?
smtp.send = socket.protect(function(mail)
  local session = smtp.open(mail.server, mail.port, mail.create)
  session:auth(mail.user, mail.password, session:greet(mail.domain))
  session:send(mail)
  session:quit()
  return session:close()
end)

local boundaries = 0

--- Appends the pieces of a message or a part: strings and sources.
local function flatten(pieces, headers, body)
  local function add(piece) pieces[#pieces + 1] = piece end
  if type(body) ~= "table" then
    headers["content-type"] = headers["content-type"] or 'text/plain; charset="iso-8859-1"'
    add(shared.formatHeaders(headers, headerNames.canonic))
    return add(body)
  end
  -- Neither Base64 nor quoted-printable can produce "=_".
  boundaries = boundaries + 1
  local boundary = ("=_%d_%05d"):format(os.time(), boundaries)
  headers["content-type"] = ('%s; boundary="%s"'):format(headers["content-type"] or "multipart/mixed", boundary)
  add(shared.formatHeaders(headers, headerNames.canonic))
  add(body.preamble and body.preamble .. "\r\n")
  for _, part in ipairs(body) do
    add("\r\n--" .. boundary .. "\r\n")
    flatten(pieces, shared.lowered(part.headers, {}), part.body)
  end
  add("\r\n--" .. boundary .. "--\r\n\r\n")
  add(body.epilogue and body.epilogue .. "\r\n")
end

--- A message as a source. Its body is a string, a source, or a list of such messages with a `preamble` and `epilogue`.
---@param message { headers: table?, body: any, zone: string? }
---@return ltn12.Source
function smtp.message(message)
  local date = os.date("!%a, %d %b %Y %H:%M:%S ") .. (message.zone or smtp.ZONE)
  local headers, pieces = shared.lowered(message.headers, { date = date, ["x-mailer"] = socket._VERSION }), {}
  headers["mime-version"] = "1.0"
  flatten(pieces, headers, message.body)
  for index, piece in ipairs(pieces) do
    if type(piece) == "string" then pieces[index] = ltn12.source.string(piece) end
  end
  return ltn12.source.cat(unpack(pieces))
end

return smtp
