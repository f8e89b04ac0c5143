local t, http, ltn12 = ..., require("socket.http"), require("ltn12")

local ready = love.thread.newChannel()
local server = love.thread.newThread("net/http_server.lua")
server:start(ready)
local port = assert(ready:demand(10), server:getError())
local base = "http://127.0.0.1:" .. port

local function fetch(request)
  local sink, pieces = ltn12.sink.table()
  request.sink = sink
  local ok, code, headers, status = http.request(request)
  return ok, code, table.concat(pieces), headers, status
end

t.test("the body ends by length, by chunks or with the connection", function()
  for _, path in ipairs({ "/length", "/chunks", "/closed", "/continue", "/missing", "/nothing" }) do
    t.record(http.request(base .. path))
  end
  t.record(fetch({ url = base .. "/length", method = "HEAD" }))
end)

t.test("what the server gets", function()
  t.record((http.request(base .. "/echo?a=1")))
  t.record((http.request(base .. "/echo", "a=b")))
  t.record((http.request("http://me:secret@127.0.0.1:" .. port .. "/echo")))
  local source = ltn12.source.string("payload")
  local headers = { ["X-Custom"] = "yes", ["Content-Length"] = 7 }
  t.record((select(3, fetch({ url = base .. "/echo", method = "PUT", source = source, headers = headers }))))
  t.record((select(3, fetch({ url = base, path = "/echo", create = require("socket").tcp }))))
  local proxied = select(3, fetch({ url = base .. "/echo", proxy = base }))
  t.check(proxied:find("GET " .. base .. "/echo", 1, true), proxied)
end)

t.test("redirects", function()
  t.record(http.request(base .. "/moved"))
  t.record(fetch({ url = base .. "/moved", redirect = false }))
  t.record((select(2, http.request(base .. "/loop"))))
end)

t.test("failures", function()
  t.record(http.request(base .. "/cut"))
  t.record(http.request("/no/host"))
  t.record(http.request({ url = base .. "/length", sink = ltn12.sink.error("disk full") }))
end)

t.ours("a body of unknown length is sent in chunks", function()
  local source = ltn12.source.cat(ltn12.source.string("ab"), ltn12.source.string("cd"))
  t.equal(select(3, fetch({ url = base .. "/echo", method = "POST", source = source })), "POST /echo HTTP/1.1||||abcd")
end)

t.ours("a fragment or a line break never reaches the server", function()
  t.equal(http.request(base .. "/echo#part"), "GET /echo HTTP/1.1||||")
  t.equal({ http.request(base .. "/a\r\nb: c") }, { nil, "line break in the URL or a header" })
end)

t.ours("https.request", function()
  local https = require("https")
  local code, body, headers = https.request(base .. "/moved")
  t.equal({ code, body, headers["x-twice"] }, { 200, "hello", "a, b" })
  t.equal(https.request(base .. "/missing"), 404)
  local form = "POST /echo HTTP/1.1|application/x-www-form-urlencoded|||a=b"
  t.equal(select(2, https.request(base .. "/echo", { data = "a=b" })), form)
  local options = { method = "put", data = "{}", headers = { ["Content-Type"] = "text/json", ["X-Custom"] = 1 } }
  t.equal(select(2, https.request(base .. "/echo", options)), "PUT /echo HTTP/1.1|text/json||1|{}")
  t.equal(https.request("not a url"), 0)
  t.equal(https.request(base .. "/cut"), 0)
  t.fails("table expected", https.request, base, 1)
end)

t.ours("https URLs are never sent in the clear", function()
  local secure = "https://127.0.0.1:" .. port
  t.equal(require("https").request(secure), 0)
  t.equal(ready:demand(10), "TLS handshake")
  t.equal(http.request(secure), nil)
  t.equal(ready:demand(10), "TLS handshake")
end)

t.test("the server stops", function()
  http.request(base .. "/quit")
  server:wait()
  t.equal(server:getError(), nil)
end)
