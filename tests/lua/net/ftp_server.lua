-- A thread that serves FTP on loopback. It sends its port to the Channel that it is given, then each visit's commands.
local channel, socket = ..., require("socket")

local REPLIES = { TYPE = "200 ok", CWD = "250 ok", PWD = '257 "/"', RNFR = "350 to", RNTO = "250 ok", QUIT = "221" }
local files = { ["a b.txt"] = ("0123456789"):rep(1000) }

local function listen()
  local server = assert(socket.bind("127.0.0.1", 0))
  server:settimeout(30)
  return server, tonumber((select(2, server:getsockname())))
end

local function serve(client)
  local log, user, openData = {}, nil, nil
  local function reply(text) client:send(text .. "\r\n") end
  local function passive(format)
    local server, port = listen()
    openData = function() return server:accept(), server:close() end
    reply(format(port))
  end
  local function active(port)
    openData = function() return socket.connect("127.0.0.1", port) end
    reply("200 ok")
  end
  local function transfer(body)
    reply("150 opening")
    local data = openData()
    body(data)
    data:close()
    reply(user == "full" and "552 disk full" or "226 done")
  end

  client:send("120 soon\r\n220-welcome\r\nin three\r\n220 lines\r\n")
  for line in function() return (client:receive()) end do
    local command, argument = line:match("^(%S+) ?(.*)")
    log[#log + 1] = (command == "PORT" or command == "EPRT") and line:gsub("%d+,%d+$", ""):gsub("%d+|$", "") or line
    if command == "USER" then
      user = argument
      reply(user == "trusted" and "230 in" or "331 password")
    elseif command == "PASS" then
      reply(argument == "wrong" and "530 no" or "230 in")
    elseif command == "EPSV" and user ~= "old" then
      passive(function(port) return ("229 here (|||%d|)"):format(port) end)
    elseif command == "PASV" then
      passive(function(port) return ("227 here (127,0,0,1,%d,%d)"):format(math.floor(port / 256), port % 256) end)
    elseif command == "PORT" then
      local high, low = argument:match("(%d+),(%d+)$")
      active(high * 256 + low)
    elseif command == "EPRT" then
      active(argument:match("(%d+)|$"))
    elseif command == "NLST" or command == "RETR" and files[argument] then
      transfer(function(data) data:send(files[argument] or "a b.txt\r\n") end)
    elseif command == "STOR" or command == "APPE" then
      local before = command == "APPE" and files[argument] or ""
      transfer(function(data) files[argument] = before .. (data:receive("*a") or "") end)
    else
      reply(REPLIES[command] or "550 refused")
    end
  end
  client:close()
  channel:push(table.concat(log, "|"))
  return user
end

local server, port = listen()
channel:push(port)
repeat until serve(assert(server:accept())) == "last"
