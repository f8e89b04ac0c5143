local t, enet = ..., require("enet")

--- Services both hosts until the first has an event.
local function await(host, other)
  for _ = 1, 5000 do
    other:flush()
    local event = host:service(2)
    if event then return event end
    assert(not other:service(), "the other host had an event")
  end
  error("no event came")
end

local function connect(prepare)
  local server, client = enet.host_create("127.0.0.1:0", 4, 3), enet.host_create("127.0.0.1:*")
  if prepare then prepare(server, client) end
  local toServer = client:connect(server:get_socket_address(), 3, 42)
  local accepted = await(client, server)
  local arrived = await(server, client)
  t.equal(accepted.peer, toServer)
  return server, client, toServer, arrived.peer, arrived
end

t.test("connecting", function()
  local server, client, toServer, toClient, event = connect()
  t.record(event.type, event.data, toServer:state(), toClient:index(), server:peer_count(), client:peer_count())
  t.equal({ tostring(toServer), tostring(toClient) }, { server:get_socket_address(), client:get_socket_address() })
  t.check(toServer:connect_id() == toClient:connect_id() and toClient:connect_id() ~= 0)
  t.check(rawequal(server:get_peer(1), toClient))
  t.check(server:total_sent_data() > 0 and client:total_received_data() > 0 and server:service_time() ~= 0)
  t.check(toServer:round_trip_time() <= 10000 and toServer:last_round_trip_time() <= 10000)
  t.record(server:get_peer(2):state(), tostring(server:get_peer(2)), server:service(), server:check_events())
end)

t.test("packets of every kind", function()
  local server, client, toServer = connect()
  for channel, flag in ipairs({ "reliable", "unreliable", "unsequenced" }) do
    t.record(toServer:send(flag .. "\0", channel - 1, flag))
    local event = await(server, client)
    t.record(event.type, event.data, event.channel)
  end
  t.record(toServer:send("no such channel", 3))
  local long = ("0123456789"):rep(10000)
  server:broadcast(long)
  t.check(await(client, server).data == long)
  toServer:send("")
  t.record(await(server, client).data)
end)

t.test("packets that arrive together wait in order", function()
  local server, client, toServer, toClient = connect()
  for _, text in ipairs({ "one", "two", "three" }) do toServer:send(text, 1) end
  t.record(await(server, client).data, toClient:receive())
  t.record(server:check_events().data, toClient:receive())
end)

t.test("the range coder shrinks packets", function()
  local server, client, toServer = connect(function(first, second)
    t.record(first:compress_with_range_coder(), second:compress_with_range_coder())
  end)
  toServer:send(("a"):rep(1000))
  t.equal(await(server, client).data, ("a"):rep(1000))
  t.check(client:total_sent_data() < 500)
end)

t.test("disconnecting", function()
  for _, method in ipairs({ "disconnect", "disconnect_now", "disconnect_later" }) do
    local server, client, toServer, toClient = connect()
    toServer[method](toServer, 7)
    local event = await(server, client)
    t.record(event.type, event.data, event.peer == toClient, toClient:state(), toClient:send("late"))
  end
  local _, _, toServer = connect()
  toServer:reset()
  t.record(toServer:state())
end)

t.test("a silent peer times out", function()
  local server, client, toServer = connect()
  t.record(toServer:timeout())
  t.record(toServer:timeout(1, 1, 20))
  t.record(toServer:ping_interval(), toServer:ping_interval(10))
  toServer:ping()
  local event
  for _ = 1, 1000 do event = event or client:service(10) end
  t.record(event.type, server:peer_count())
end)

t.test("limits", function()
  local server, client, toServer = connect(function(server)
    server:channel_limit(1)
    server:bandwidth_limit(100000, 0)
  end)
  toServer:throttle_configure(1000, 2, 2)
  t.record(toServer:send("first", 0), toServer:send("second", 1), await(server, client).data)
end)

t.test("errors", function()
  local host = enet.host_create("127.0.0.1:0", 1)
  t.record(enet.host_create(host:get_socket_address()))
  t.recordError(enet.host_create, "127.0.0.1")
  t.recordError(enet.host_create, ":1")
  t.recordError(host.broadcast, host, "x", 0, "fast")
  t.fails("Invalid peer index", host.get_peer, host, 2)
  host:connect(host:get_socket_address())
  t.recordError(host.connect, host, host:get_socket_address())
  t.check(enet.linked_version():find("^1%.3%."))
end)

t.test("a port ends with its digits", function()
  local host = enet.host_create("127.0.0.1:0", 16)
  local port = host:get_socket_address():match("%d+$")
  for _, form in ipairs({ "%d\n", "%d\r\n", "%d ", " %d", "+%d", "0%d/lobby", "%d.0", "%d:1", "%d\0x", "%d\255" }) do
    t.equal(tostring(host:connect("127.0.0.1:" .. form:gsub("%%d", port))), "127.0.0.1:" .. port)
  end
  t.equal(tostring(host:connect("127.1:" .. port + 65536)), "127.0.0.1:" .. port)
  t.record(enet.host_create("127.0.0.1:any") ~= nil, enet.host_create("localhost:* ") ~= nil)
  t.recordError(enet.host_create, "")
end)

t.test("numbers wrap around as in C", function()
  t.record(enet.host_create("127.0.0.1:0", 4096))
  t.record(enet.host_create("127.0.0.1:0", -1))
  t.record(enet.host_create("127.0.0.1:0", "2.5", -1, -1, -1):peer_count())
  local server, client, toServer = connect(function(server)
    server:channel_limit(-1)
    server:bandwidth_limit(0)
  end)
  t.record(toServer:send(12, 257), toServer:send("none", -1))
  local event = await(server, client)
  t.record(event.data, event.channel, toServer:ping_interval(-1))
  t.record(toServer:timeout(nil, -1))
  toServer:throttle_configure(-1, 1, 1)
  t.record(toServer:round_trip_time(75), toServer:round_trip_time())
  t.record(toServer:last_round_trip_time(85), toServer:last_round_trip_time())
  t.record(client:connect(server:get_socket_address(), -1):state())
end)

t.ours("a peer outlives its host safely", function()
  local host = enet.host_create("127.0.0.1:0")
  local peer = host:get_peer(1)
  for _, method in ipairs({ "ping", "disconnect", "disconnect_now", "disconnect_later", "reset" }) do
    peer[method](peer)
  end
  peer:throttle_configure(1, 1, 1)
  t.equal(host:service(), nil)
  host:destroy()
  host:destroy()
  t.fails("has been destroyed", peer.send, peer, "x")
  t.fails("has been destroyed", host.service, host)
end)
