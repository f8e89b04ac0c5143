-- LÖVE 11 has no `https`. The values follow lua-https and curl's rules for redirects.
local t, http, https = ..., require("socket.http"), select(2, pcall(require, "https"))

local ready = love.thread.newChannel()
local server = love.thread.newThread("net/http_server.lua")
server:start(ready)
local port = assert(ready:demand(10), server:getError())
local base = "http://127.0.0.1:" .. port

local function answer(path, options) return (select(2, https.request(base .. path, options))) end

t.ours("https.request returns headers only with options", function()
  t.equal({ https.request(base .. "/length") }, { 200, "hello" })
  t.equal({ https.request("127.0.0.1:" .. port .. "/missing", 1) }, { 404, "" })
  local _, _, headers = https.request(base .. "/moved", {})
  local wanted = { Connection = "close", ["Content-Length"] = "5", Location = "length" }
  wanted["X-Twice"], wanted["x-twice"] = "a", "b"
  t.equal(headers, wanted)
  t.equal({ headers["content-length"], headers.absent }, { "5" })
  t.equal(select(3, https.request(base .. "/closed", {})).Folded, "one two")
  t.equal(select(3, https.request(base .. "/chunks", {})).Late, "1")
  t.equal({ answer("/chunks"), answer("/continue"), answer("/nothing") }, { "abc0123456789", "at last", "" })
end)

t.ours("https.request sends any method", function()
  t.equal(answer("/echo", { data = "a=b" }), "POST /echo HTTP/1.1|application/x-www-form-urlencoded|||a=b")
  local headers = { ["content-TYPE"] = "text/json", ["X-Custom"] = 1 }
  for method, body in pairs({ put = "{}", patch = "{}", delete = "{}", propfind = "{}", get = "" }) do
    local wanted = method:upper() .. " /echo HTTP/1.1|text/json||1|" .. body
    t.equal(answer("/echo", { method = method, data = "{}", headers = headers }), wanted)
  end
  t.equal(answer("/length", { method = "head" }), "")
  t.equal(answer("/head", { method = "post", headers = { Accept = "", ["X-oDD"] = "a\n" } }),
    "Host: 127.0.0.1:" .. port .. "|Content-Length: 0|X-oDD: a")
end)

t.ours("https.request follows redirects", function()
  local function after(status, method)
    local options = { method = method, data = "x", headers = { ["Content-Type"] = "" } }
    return answer("/redirect/" .. status .. "?/echo", options)
  end
  for status, wanted in pairs({ [301] = "GET", [302] = "GET", [303] = "GET", [307] = "POST", [308] = "POST" }) do
    t.equal(after(status, "POST"), wanted .. " /echo HTTP/1.1||||" .. (wanted == "POST" and "x" or ""))
    t.equal(after(status, "PUT"), status == 303 and "GET /echo HTTP/1.1||||" or "PUT /echo HTTP/1.1||||x")
  end
  t.equal(https.request(base .. "/redirect/304?/echo"), 304)
  t.equal({ https.request(base .. "/loop") }, { 301, "", nil, "more than 30 redirects" })
end)

t.ours("credentials follow a redirect only to the same server", function()
  local options = { headers = { Authorization = "secret", Cookie = "secret", ["X-Custom"] = "open" } }
  local function count(location) return select(2, answer("/redirect/302?" .. location, options):gsub("secret", "")) end
  t.equal({ count("/head"), count(base .. "/head"), count("//localhost:" .. port .. "/head") }, { 2, 2, 0 })
  t.check(answer("/redirect/302?//localhost:" .. port .. "/head", options):find("X-Custom: open", 1, true))
  local signed = "http://m%65:secret@127.0.0.1:" .. port .. "/redirect/302?/echo"
  t.equal(select(2, https.request(signed)), "GET /echo HTTP/1.1||Basic bWU6c2VjcmV0||")
end)

t.ours("https.request says what went wrong in a fourth result", function()
  t.equal({ https.request("not a url", {}) }, { 0, "", {}, "the URL has a space or a control character" })
  t.equal({ https.request(base .. "/ancient") }, { 0, "", nil, "the answer is not HTTP" })
  t.equal({ https.request(base .. "/cut") }, { 200, "short", nil, "the connection closed before the answer was whole" })
  t.equal({ https.request(base, { headers = { A = "b\r\nC: d" } }) }, { 0, "", {}, 'invalid header "A"' })
end)

t.ours("https URLs are never sent in the clear", function()
  local secure = "https://127.0.0.1:" .. port
  t.equal(https.request(secure), 0)
  t.equal(ready:demand(10), "TLS handshake")
  t.equal(http.request(secure), nil)
  t.equal(ready:demand(10), "TLS handshake")
end)

t.test("the server stops", function()
  http.request(base .. "/quit")
  server:wait()
  t.equal(server:getError(), nil)
end)
