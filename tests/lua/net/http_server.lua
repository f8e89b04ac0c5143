-- A thread that serves canned answers on loopback. It sends its port to the Channel that it is given.
local channel, socket = ..., require("socket")
require("socket.http")

local OK = "HTTP/1.1 200 OK\r\nConnection: close\r\n"
local function empty(status, header)
  return ("HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: 0\r\n%s\r\n"):format(status, header or "")
end

local ANSWERS = {
  ["/length"] = OK .. "X-Twice: a\r\nx-twice: b\r\nContent-Length: 5\r\n\r\nhello",
  ["/chunks"] = OK .. "Transfer-Encoding: chunked\r\n\r\n3;x=y\r\nabc\r\nA\r\n0123456789\r\n0\r\nLate: 1\r\n\r\n",
  ["/closed"] = OK .. "Folded: one\r\n two\r\n\r\nuntil the end",
  ["/continue"] = "HTTP/1.1 100 Continue\r\n\r\n" .. OK .. "\r\nat last",
  ["/cut"] = OK .. "Content-Length: 50\r\n\r\nshort",
  ["/ancient"] = "a body with no head\n",
  ["/nothing"] = "HTTP/1.1 204 No Content\r\n\r\n",
  ["/moved"] = empty("302 Found", "Location: length\r\n"),
  ["/loop"] = empty("301 Moved", "Location: /loop\r\n"),
}

local function answer(client, start)
  local request, headers, lines = client:receive("*l", start), {}, {}
  for line in function() return (client:receive()) end do
    if line == "" then break end
    lines[#lines + 1] = line
    headers[line:match("^[^:]*"):lower()] = line:match(": (.*)")
  end
  local body = headers["content-length"] and client:receive(tonumber(headers["content-length"])) or ""
  if headers["transfer-encoding"] then
    for chunk in socket.source("http-chunked", client) do body = body .. chunk end
  end
  local echo = { request, headers["content-type"] or "", headers.authorization or "", headers["x-custom"] or "", body }
  local path = request:match(" (%S+)")
  local status, location = path:match("^/redirect/(%d+)%?(.*)")
  client:send(
    status and empty(status, "Location: " .. location .. "\r\n")
      or path:find("/echo") and OK .. "\r\n" .. table.concat(echo, "|")
      or path == "/head" and OK .. "\r\n" .. table.concat(lines, "|")
      or ANSWERS[path] or empty("404 Not Found")
  )
  return path
end

local server = assert(socket.bind("127.0.0.1", 0))
server:settimeout(30)
channel:push(tonumber((select(2, server:getsockname()))))
repeat
  local client = assert(server:accept())
  local start, path = client:receive(1), nil
  if start == "\22" then
    channel:push("TLS handshake")
  elseif start then
    path = answer(client, start)
  end
  client:close()
until path == "/quit"
