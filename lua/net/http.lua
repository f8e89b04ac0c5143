-- LuaSocket's `socket.http` module: a blocking HTTP/1.1 client.
local ltn12, mime, socket, url = require("ltn12"), require("mime"), require("socket"), require("socket.url")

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

local function readHeaders(tcp, headers)
  local name
  for _ = 1, MAX_HEADER_LINES do
    local line, problem = tcp:receive()
    if not line then return nil, problem end
    if line == "" then return headers end
    if name and line:find("^%s") then
      headers[name] = headers[name] .. line
    else
      local given, value = line:match("^(.-):%s*(.*)")
      if not given then return nil, "malformed response headers" end
      name = given:lower()
      headers[name] = headers[name] and headers[name] .. ", " .. value or value
    end
  end
  return nil, "too many response headers"
end

socket.sourcet["http-chunked"] = function(tcp, trailers)
  return function()
    local line, problem = tcp:receive()
    if not line then return nil, problem end
    local size = tonumber(line:match("^%s*(%x+)") or "", 16)
    if not size then return nil, "invalid chunk size" end
    if size == 0 then return nil, (select(2, readHeaders(tcp, trailers or {}))) end
    local chunk, failure = tcp:receive(size)
    if chunk then tcp:receive() end
    return chunk, failure
  end
end

socket.sinkt["http-chunked"] = function(tcp)
  return function(chunk)
    -- An empty chunk would end the body.
    if chunk == "" then return 1 end
    return tcp:send(("%X\r\n"):format(#(chunk or "")) .. (chunk or "") .. "\r\n")
  end
end

--- The request's own fields over the parts of its URL, with header names in lower case.
local function complete(request)
  local full = request.url and url.parse(request.url) or {}
  for name, value in pairs(request) do full[name] = value end
  socket.try(full.host and full.host ~= "", "invalid host '" .. (full.host or "") .. "'")
  full.path, full.method = full.path or "/", full.method or "GET"
  full.headers = { ["user-agent"] = http.USERAGENT }
  if full.user and full.password then
    full.headers.authorization = "Basic " .. mime.b64(url.unescape(full.user .. ":" .. full.password))
  end
  for name, value in pairs(request.headers or {}) do full.headers[name:lower()] = value end
  return full
end

local function formatHead(request, proxy)
  local target = { path = request.path, params = request.params, query = request.query }
  if proxy then target.scheme, target.host, target.port = request.scheme, request.host, request.port end
  local headers = { host = url.build({ host = request.host, port = request.port }):sub(3), connection = "close" }
  if request.source and not request.headers["content-length"] then headers["transfer-encoding"] = "chunked" end
  if proxy and proxy.user and proxy.password then
    headers["proxy-authorization"] = "Basic " .. mime.b64(url.unescape(proxy.user .. ":" .. proxy.password))
  end
  for name, value in pairs(request.headers) do headers[name] = value end

  local lines = { ("%s %s HTTP/1.1"):format(request.method, request.uri or url.build(target)) }
  for name, value in pairs(headers) do lines[#lines + 1] = name:gsub("%f[%w]%l", string.upper) .. ": " .. value end
  socket.try(not table.concat(lines):find("[\r\n]"), "line break in the URL or a header")
  return table.concat(lines, "\r\n") .. "\r\n\r\n"
end

local function bodySource(tcp, headers)
  local encoding = headers["transfer-encoding"] or "identity"
  if encoding ~= "identity" then return socket.source("http-chunked", tcp) end
  local length = tonumber(headers["content-length"])
  return socket.source(length and "by-length" or "until-closed", tcp, length)
end

local function redirectOf(request, code, headers)
  local isSafe = request.method == "GET" or request.method == "HEAD"
  return request.redirect ~= false and isSafe and REDIRECTS[code] and headers.location
end

--- One request and its answer. The body of a redirect that will be followed is not read.
local function exchange(request)
  local proxy = url.parse(request.proxy or http.PROXY)
  local head = formatHead(request, proxy)
  local tcp = socket.try((request.create or socket.tcp)())
  local try = socket.newtry(function() tcp:close() end)
  try(tcp:settimeout(http.TIMEOUT))
  try(tcp:connect((proxy or request).host, proxy and (proxy.port or 3128) or request.port or 80))
  try(tcp:send(head))
  if request.source then
    local sink = socket.sink(request.headers["content-length"] and "keep-open" or "http-chunked", tcp)
    try(ltn12.pump.all(request.source, sink, request.step))
  end

  local status, code, headers
  repeat
    status = try(tcp:receive())
    code = try(tonumber(status:match("^HTTP/%d*%.?%d* (%d%d%d)")), status)
    headers = try(readHeaders(tcp, {}))
  until code ~= 100
  local hasBody = request.method ~= "HEAD" and code >= 200 and code ~= 204 and code ~= 304
  if hasBody and not redirectOf(request, code, headers) then
    try(ltn12.pump.all(bodySource(tcp, headers), request.sink or ltn12.sink.null(), request.step))
  end
  tcp:close()
  return code, headers, status
end

--- LuaSocket would send these unencrypted.
local function exchangeSecurely(request)
  local sink, pieces = ltn12.sink.table()
  if request.source then socket.try(ltn12.pump.all(request.source, sink, request.step)) end
  local target = { scheme = "https", host = request.host, port = request.port }
  target.path, target.params, target.query = request.path, request.params, request.query
  local options = { method = request.method, headers = request.headers, data = request.source and table.concat(pieces) }
  local code, body, headers = require("https").request(url.build(target), options)
  socket.try(code ~= 0, body)
  socket.try(ltn12.pump.all(ltn12.source.string(body), request.sink or ltn12.sink.null(), request.step))
  return code, headers, "HTTP/1.1 " .. code
end

local function perform(given, redirects)
  local request = complete(given)
  if request.scheme == "https" and not request.create then return exchangeSecurely(request) end
  local code, headers, status = exchange(request)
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
  headers.location = headers.location or location
  return code, headers, status
end

--- With a URL, GETs it or POSTs `body` as a form, and returns the answer's body. With a table, returns 1. The status
--- code, headers and status line follow. On failure it returns nil and the problem.
---@type fun(request: string|socket.http.Request, body: string?): string|1|nil, integer|string, table?, string?
http.request = socket.protect(function(request, body)
  if type(request) ~= "string" then return 1, perform(request, 0) end
  local sink, pieces = ltn12.sink.table()
  request = { url = request, sink = sink }
  if body then
    request.method, request.source = "POST", ltn12.source.string(body)
    request.headers = { ["content-length"] = #body, ["content-type"] = "application/x-www-form-urlencoded" }
  end
  local code, headers, status = perform(request, 0)
  return table.concat(pieces), code, headers, status
end)

return http
