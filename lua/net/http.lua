-- LuaSocket's `socket.http` module: a blocking HTTP/1.1 client.
local ltn12, mime, socket, url = require("ltn12"), require("mime"), require("socket"), require("socket.url")
local headerNames, shared = require("socket.headers"), require("runtime.net")
local selectable = shared.selectable

---@class socket.http
---@field PROXY? string
local http = { TIMEOUT = 60, USERAGENT = socket._VERSION }
socket.http = http

---@class socket.http.Request: socket.url.Parts
---@field url? string
---@field method? string
---@field headers? table<string, string|number>
---@field source? ltn12.Source The body. It is sent in chunks unless there is a `content-length` header.
---@field sink? ltn12.Sink Gets the body of the answer.
---@field step? function
---@field proxy? string
---@field redirect? boolean False leaves redirects to the caller.
---@field create? fun(): userdata Makes the socket.

local MAX_REDIRECTS, MAX_HEADER_LINES = 5, 1000
local REDIRECTS = { [301] = true, [302] = true, [303] = true, [307] = true, [308] = true }

--- Adds a line's header to `headers`, and returns its name.
local function addHeader(headers, line)
  local given, value = line:match("^(.-):%s*(.*)")
  if not given then return nil end
  local name = given:lower()
  headers[name] = headers[name] and headers[name] .. ", " .. value or value
  return name
end

local function readHeaders(tcp, headers)
  local name
  for _ = 1, MAX_HEADER_LINES do
    local line, problem = tcp:receive()
    if not line then return nil, problem end
    if line == "" then return headers end
    if name and line:find("^%s") then
      headers[name] = headers[name] .. line
    else
      name = addHeader(headers, line)
      if not name then return nil, "malformed response headers" end
    end
  end
  return nil, "too many response headers"
end

socket.sourcet["http-chunked"] = function(tcp, trailers)
  return selectable(tcp, function()
    local line, problem = tcp:receive()
    if not line then return nil, problem end
    local size = tonumber(line:match("^%s*(%x+)") or "", 16)
    if not size then return nil, "invalid chunk size" end
    if size == 0 then return nil, (select(2, readHeaders(tcp, trailers or {}))) end
    local chunk, failure = tcp:receive(size)
    if chunk then tcp:receive() end
    return chunk, failure
  end)
end

socket.sinkt["http-chunked"] = function(tcp)
  return selectable(tcp, function(chunk)
    -- An empty chunk would end the body.
    if chunk == "" then return 1 end
    return tcp:send(("%X\r\n"):format(#(chunk or "")) .. (chunk or "") .. "\r\n")
  end)
end

--- One exchange, a step at a time. A step that fails closes it and raises for `socket.protect`.
---@class socket.http.Connection
---@field c any The socket.
---@field try function
local Connection = {}
local CONNECTION = { __index = Connection }

---@param host string
---@param port integer|string
---@param create? fun(): userdata
---@return socket.http.Connection
function http.open(host, port, create)
  local connection = shared.withTry({ c = socket.try((create or socket.tcp)()) }, CONNECTION)
  connection.try(connection.c:settimeout(http.TIMEOUT))
  connection.try(connection.c:connect(host, port or 80))
  return connection
end

function Connection:sendrequestline(method, target)
  return self.try(self.c:send(("%s %s HTTP/1.1\r\n"):format(method or "GET", target)))
end

function Connection:sendheaders(headers)
  self.try(self.c:send(shared.formatHeaders(headers, headerNames.canonic)))
  return 1
end

function Connection:sendbody(headers, source, step)
  local sink = socket.sink(headers["content-length"] and "keep-open" or "http-chunked", self.c)
  return self.try(ltn12.pump.all(source or ltn12.source.empty(), sink, step))
end

--- Returns the status and its line. An HTTP/0.9 answer has neither, and gives nil and the start of its body.
function Connection:receivestatusline()
  local start = self.try(self.c:receive(5))
  if start ~= "HTTP/" then return nil, start end
  local line = self.try(self.c:receive("*l", start))
  return self.try(tonumber(line:match("^HTTP/%d*%.?%d* (%d%d%d)")), line)
end

function Connection:receiveheaders() return self.try(readHeaders(self.c, {})) end

function Connection:receivebody(headers, sink, step)
  local length = tonumber(headers["content-length"])
  local isChunked = (headers["transfer-encoding"] or "identity") ~= "identity"
  local source = isChunked and socket.source("http-chunked", self.c)
    or socket.source(length and "by-length" or "until-closed", self.c, length)
  return self.try(ltn12.pump.all(source, sink or ltn12.sink.null(), step))
end

function Connection:receive09body(start, sink, step)
  local source = ltn12.source.cat(ltn12.source.string(start), socket.source("until-closed", self.c))
  return self.try(ltn12.pump.all(source, sink or ltn12.sink.null(), step))
end

function Connection:close() return self.c:close() end

local function basicLogin(parts)
  return parts.user and parts.password and "Basic " .. mime.b64(url.unescape(parts.user .. ":" .. parts.password))
end

--- The request's own fields over the parts of its URL, with header names in lower case.
local function complete(request)
  local full = request.url and url.parse(request.url) or {}
  -- `host` and `port` say where to connect, and leave the URL to name the site.
  local site = full.host and { host = full.host, port = full.port }
  for name, value in pairs(request) do full[name] = value end
  socket.try(full.host and full.host ~= "", "invalid host '" .. (full.host or "") .. "'")
  full.path, full.method = full.path or "/", full.method or "GET"
  full.headers = shared.lowered(request.headers, {
    ["user-agent"] = http.USERAGENT,
    host = url.build(site or { host = full.host, port = full.port }):sub(3),
    authorization = basicLogin(full),
  })
  return full
end

local function targetOf(request, isAbsolute)
  local target = { path = request.path, params = request.params, query = request.query }
  if isAbsolute then target.scheme, target.host, target.port = request.scheme or "http", request.host, request.port end
  return url.build(target)
end

local function redirectOf(request, code, headers)
  local isSafe = request.method == "GET" or request.method == "HEAD"
  return request.redirect ~= false and isSafe and REDIRECTS[code] and headers.location
end

--- One request and its answer. The body of a redirect that will be followed is not read.
local function exchange(request)
  local proxy = url.parse(request.proxy or http.PROXY)
  local sent = shared.lowered(request.headers, {
    connection = "close, TE",
    te = "trailers",
    ["proxy-authorization"] = proxy and basicLogin(proxy),
    ["transfer-encoding"] = request.source and not request.headers["content-length"] and "chunked" or nil,
  })
  local target = request.uri or targetOf(request, proxy)
  local text = request.method .. target
  for name, value in pairs(sent) do text = text .. name .. value end
  socket.try(not text:find("[\r\n]"), "line break in the URL or a header")
  local connection = http.open((proxy or request).host, proxy and (proxy.port or 3128) or request.port, request.create)
  connection:sendrequestline(request.method, target)
  connection:sendheaders(sent)
  if request.source then connection:sendbody(sent, request.source, request.step) end

  local code, status, headers
  repeat
    code, status = connection:receivestatusline()
    if not code then
      connection:receive09body(status, request.sink, request.step)
      return 200
    end
    headers = connection:receiveheaders()
  until code ~= 100
  local hasBody = request.method ~= "HEAD" and code >= 200 and code ~= 204 and code ~= 304
  if hasBody and not redirectOf(request, code, headers) then
    connection:receivebody(headers, request.sink, request.step)
  end
  connection:close()
  return code, headers, status
end

--- `exchange` over TLS. LuaSocket would send these unencrypted.
local function exchangeSecurely(request)
  local sink, pieces = ltn12.sink.table()
  if request.source then socket.try(ltn12.pump.all(request.source, sink, request.step)) end
  local options = { method = request.method, headers = request.headers, data = request.source and table.concat(pieces) }
  local code, status, lines, body = socket.try(require("runtime.https").exchange(targetOf(request, true), options))
  local headers = {}
  for _, line in ipairs(lines) do addHeader(headers, line) end
  if not redirectOf(request, code, headers) then
    socket.try(ltn12.pump.all(ltn12.source.string(body), request.sink or ltn12.sink.null(), request.step))
  end
  return code, headers, status
end

local function perform(given, redirects)
  local request = complete(given)
  local isSecure = request.scheme == "https" and not request.create
  local code, headers, status = (isSecure and exchangeSecurely or exchange)(request)
  local location = redirectOf(request, code, headers)
  if not location or redirects == MAX_REDIRECTS then return code, headers, status end

  local onward = { url = url.absolute(request, location), headers = {} }
  for _, name in ipairs({ "method", "sink", "step", "proxy", "create" }) do onward[name] = request[name] end
  local isSameHost = url.parse(onward.url).host == request.host
  for name, value in pairs(given.headers or {}) do
    local isPrivate = name:lower() == "authorization" or name:lower() == "cookie" or name:lower() == "host"
    if isSameHost or not isPrivate then onward.headers[name] = value end
  end
  code, headers, status = perform(onward, redirects + 1)
  headers = headers or {}
  headers.location = headers.location or location
  return code, headers, status
end

--- The table form of a request for a URL, which POSTs `body` as a form. The answer's pieces gather in its `target`.
---@param address string
---@param body? string
---@return table
function http.genericform(address, body)
  local sink, pieces = ltn12.sink.table()
  local request = { url = address, sink = sink, target = pieces }
  if body then
    request.method, request.source = "POST", ltn12.source.string(body)
    request.headers = { ["content-length"] = #body, ["content-type"] = "application/x-www-form-urlencoded" }
  end
  return request
end

--- With a URL, GETs it or POSTs `body` as a form, and returns the answer's body. With a table, returns 1. The status
--- code, headers and status line follow. On failure it returns nil and the problem.
---@type fun(request: string|socket.http.Request, body: string?): string|1|nil, integer|string, table?, string?
http.request = socket.protect(function(request, body)
  if type(request) ~= "string" then return 1, perform(request, 0) end
  local form = http.genericform(request, body)
  local code, headers, status = perform(form, 0)
  return table.concat(form.target), code, headers, status
end)

return http
