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
}
