-- A stand-in for a TCP socket that gives out `input`, and keeps what it is told in `sent`, `host`, `port` and `closed`.
return function(input)
  local tcp = { sent = "" }

  function tcp.settimeout() return 1 end

  function tcp:connect(host, port)
    self.host, self.port = host, port
    return 1
  end

  function tcp:send(text)
    self.sent = self.sent .. text
    return #text
  end

  function tcp.receive(_, pattern, prefix)
    if input == "" then return nil, "closed", "" end
    local piece
    if type(pattern) == "number" then
      piece, input = input:sub(1, pattern), input:sub(pattern + 1)
    else
      piece, input = input:match("^(.-)\r\n(.*)")
    end
    return (prefix or "") .. piece
  end

  function tcp:close()
    self.closed = true
    return 1
  end

  return tcp
end
