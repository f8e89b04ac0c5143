-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["the body ends by length, by chunks or with the connection"] = {
    { "hello", 200, { ["connection"] = "close", ["content-length"] = "5", ["x-twice"] = "a, b" }, "HTTP/1.1 200 OK", n = 4 },
    { "abc0123456789", 200, { ["connection"] = "close", ["transfer-encoding"] = "chunked" }, "HTTP/1.1 200 OK", n = 4 },
    { "until the end", 200, { ["connection"] = "close", ["folded"] = "one two" }, "HTTP/1.1 200 OK", n = 4 },
    { "at last", 200, { ["connection"] = "close" }, "HTTP/1.1 200 OK", n = 4 },
    { "", 404, { ["connection"] = "close", ["content-length"] = "0" }, "HTTP/1.1 404 Not Found", n = 4 },
    { "", 204, {  }, "HTTP/1.1 204 No Content", n = 4 },
    { 1, 200, "", { ["connection"] = "close", ["content-length"] = "5", ["x-twice"] = "a, b" }, "HTTP/1.1 200 OK", n = 5 },
  },
  ["what the server gets"] = {
    { "GET /echo?a=1 HTTP/1.1||||", n = 1 },
    { "POST /echo HTTP/1.1|application/x-www-form-urlencoded|||a=b", n = 1 },
    { "GET /echo HTTP/1.1||Basic bWU6c2VjcmV0||", n = 1 },
    { "PUT /echo HTTP/1.1|||yes|payload", n = 1 },
    { "GET /echo HTTP/1.1||||", n = 1 },
  },
  ["redirects"] = {
    { "hello", 200, { ["connection"] = "close", ["content-length"] = "5", ["location"] = "length", ["x-twice"] = "a, b" }, "HTTP/1.1 200 OK", n = 4 },
    { 1, 302, "", { ["connection"] = "close", ["content-length"] = "0", ["location"] = "length" }, "HTTP/1.1 302 Found", n = 5 },
    { 301, n = 1 },
  },
  ["failures"] = {
    { [2] = "closed", n = 2 },
    { [2] = "invalid host ''", n = 2 },
    { [2] = "disk full", n = 2 },
  },
  ["the head of a request"] = {
    { { "Connection: close, TE", "ETag: 3", "GET /a;b?c HTTP/1.1", "Host: site.test", "TE: trailers", "User-Agent: LuaSocket 3.0-rc1", "X-OWN: 1", "x-other: 2" }, "site.test", 80, n = 3 },
    { { "Authorization: Basic YTpi", "Connection: close, TE", "GET / HTTP/1.1", "Host: site.test:81", "TE: trailers", "User-Agent: LuaSocket 3.0-rc1" }, "other.test", 82, n = 3 },
    { { "Connection: close, TE", "Host: site.test:443", "OPTIONS * HTTP/1.1", "TE: trailers", "User-Agent: LuaSocket 3.0-rc1" }, "site.test", 443, n = 3 },
  },
  ["a request in steps"] = {
    { 20, n = 3 },
    { 1, n = 1 },
    { 1, n = 1 },
    { 200, "HTTP/1.1 200 OK", n = 2 },
    { { ["connection"] = "close" }, 1, "PUT /echo HTTP/1.1|||a|hi", 1, n = 4 },
    { "POST", { ["content-length"] = 3, ["content-type"] = "application/x-www-form-urlencoded" }, 1, { "hello" }, n = 4 },
    { "a body with no head\010", 200, n = 4 },
  },
}
