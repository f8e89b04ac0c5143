-- The only servers that calls may reach. No call is handed one, so their ports stay ours.
local socket, enet = require("socket"), require("enet")

local loopback = { HOST = "127.0.0.1" }
local tcp, udp = assert(socket.bind(loopback.HOST, 0)), socket.udp()
local host = assert(enet.host_create(loopback.HOST .. ":0"))
assert(udp:setsockname(loopback.HOST, 0))
tcp:settimeout(0)
udp:settimeout(0)

loopback.tcpPort, loopback.udpPort = select(2, tcp:getsockname()), select(2, udp:getsockname())
loopback.enetAddress = host:get_socket_address()

--- Answers whoever has come.
function loopback.serve()
  local client = tcp:accept()
  if client then
    client:send("a line\nand more")
    client:close()
  end
  local event = host:service(0)
  if event then event.peer:send("an answer") end
end

local function bound(made)
  made:settimeout(0)
  assert(made:setsockname(loopback.HOST, 0))
  return made
end

loopback.makers = {
  ["love.Udp"] = function() return bound(socket.udp()) end,
  ["love.Tcp"] = function()
    local made = bound(socket.tcp())
    if math.random(2) == 1 then made:connect(loopback.HOST, loopback.tcpPort) end
    return made
  end,
  ["love.Host"] = function() return enet.host_create(loopback.HOST .. ":0") end,
  ["love.Peer"] = function()
    local client = enet.host_create(loopback.HOST .. ":0")
    local peer = client:connect(loopback.enetAddress)
    for _ = 1, 3 do
      client:service(0)
      loopback.serve()
    end
    return peer
  end,
}

loopback.classes = { ["tcp{any}"] = "Tcp", ["udp{any}"] = "Udp", enet_host = "Host", enet_peer = "Peer" }

return loopback
