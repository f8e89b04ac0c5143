local t, http, ltn12 = ..., require("socket.http"), require("ltn12")
local scripted = require("net.scripted")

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

t.test("the head of a request", function()
  local function sent(request)
    local tcp = scripted("HTTP/1.1 204 No Content\r\n\r\n")
    request.create = function() return tcp end
    http.request(request)
    local lines = {}
    for line in tcp.sent:gmatch("[^\r\n]+") do lines[#lines + 1] = line end
    table.sort(lines)
    return lines, tcp.host, tonumber(tcp.port)
  end
  require("socket.headers").canonic["x-own"] = "X-OWN"
  t.record(sent({ url = "http://site.test/a;b?c", headers = { ["X-Own"] = 1, ["X-Other"] = 2, etag = 3 } }))
  t.record(sent({ url = "http://site.test:81", host = "other.test", port = 82, user = "a", password = "b" }))
  t.record(sent({ url = "https://site.test:443/", uri = "*", method = "OPTIONS" }))
end)

t.test("a request in steps", function()
  local connection, sink, pieces = http.open("127.0.0.1", port), ltn12.sink.table()
  t.record(connection:sendrequestline("PUT", "/echo"))
  t.record(connection:sendheaders({ ["x-custom"] = "a", ["content-length"] = 2 }))
  t.record(connection:sendbody({ ["content-length"] = 2 }, ltn12.source.string("hi")))
  t.record(connection:receivestatusline())
  local headers = connection:receiveheaders()
  t.record(headers, connection:receivebody(headers, sink), table.concat(pieces), connection:close())
  local form = http.genericform(base .. "/length", "a=b")
  t.record(form.method, form.headers, http.request(form), form.target)
  t.record(http.request(base .. "/ancient"))
end)

t.test("the server stops", function()
  http.request(base .. "/quit")
  server:wait()
  t.equal(server:getError(), nil)
end)
