local t, ftp, ltn12, socket = ..., require("socket.ftp"), require("ltn12"), require("socket")

local heard, server = love.thread.newChannel(), love.thread.newThread("net/ftp_server.lua")
server:start(heard)
local port = assert(heard:demand(10), server:getError())

local function address(login, path) return ("ftp://%s127.0.0.1:%d/%s"):format(login, port, path) end

local function at(request)
  request.host, request.port = "127.0.0.1", port
  return request
end

--- Records a call's results and the commands that the server got.
local function visit(...) t.record(heard:demand(10), ...) end

t.test("get", function()
  visit(ftp.get(address("", "a%20b.txt;type=i")) == ("0123456789"):rep(1000))
  local sink, pieces = ltn12.sink.table()
  visit((ftp.get(at({ user = "trusted", command = "nlst", path = "/", sink = sink })) or 1))
  visit((ftp.get(at({ command = "pwd", sink = sink })) or 1))
  t.record(table.concat(pieces))
end)

t.test("put", function()
  visit(ftp.put(address("me:secret@", "new.txt"), "first"))
  visit(ftp.put(at({ command = "appe", argument = "new.txt", type = "a", source = ltn12.source.string(" more") })))
  visit(ftp.get(address("", "new.txt")))
end)

t.test("command", function()
  visit(ftp.command(at({ command = "cwd", argument = "x", check = 250 })))
  visit(ftp.command(at({ command = { "rnfr", "rnto" }, argument = { "a", "b" }, check = { "3..", "2.." } })))
  visit(ftp.command(at({ command = "dele", argument = "x", check = "2.." })))
end)

t.test("a session in steps, with each kind of data connection", function()
  for _, mode in ipairs({ "pasv", "epsv" }) do
    local session, sink, pieces = ftp.open("127.0.0.1", port), ltn12.sink.table()
    t.record(session:greet(), session:login(), session:cwd("x"), session:type("i"), (session[mode](session)))
    t.record(session:send({ argument = mode, source = ltn12.source.string("steps") }))
    session[mode](session)
    t.record(session:receive({ argument = mode, sink = sink }), table.concat(pieces))
    visit(session:quit(), session:close())
  end
end)

t.test("failures", function()
  visit(ftp.get(address("me:wrong@", "x")))
  visit(ftp.get(address("", "missing")))
  visit(ftp.put(address("full:x@", "big"), "x"))
  for _, text in ipairs({ "http://127.0.0.1/x", "x", "ftp://127.0.0.1/x;type=z" }) do t.record(ftp.get(text)) end
  t.record(ftp.put({ path = "x" }))
  t.record(ftp.genericform("ftp://u:p@h:1/a%20b;type=i"))
end)

t.ours("the server can make the data connection", function()
  for mode, line in pairs({ port = "PORT 127,0,0,1,", eprt = "EPRT |1|127.0.0.1|" }) do
    local session, sink, pieces = ftp.open("127.0.0.1", port), ltn12.sink.table()
    session:greet()
    session[mode](session)
    session:send({ argument = mode, source = ltn12.source.string(mode) })
    session:receive({ argument = mode, sink = sink })
    session:close()
    t.equal({ heard:demand(10), pieces[1] }, { ("%s|STOR %s|RETR %s"):format(line, mode, mode), mode })
  end
end)

t.ours("a server without EPSV is asked for PASV", function()
  t.equal(ftp.get(at({ user = "old", argument = "a b.txt", sink = ltn12.sink.null() })), 1)
  t.equal(heard:demand(10), "USER old|PASS anonymous@anonymous.org|EPSV|PASV|RETR a b.txt|QUIT")
end)

t.ours("a name cannot carry a second command", function()
  t.equal({ ftp.get(address("", "a%0d%0aDELE%20b")) }, { nil, "line break in a command" })
  t.check(not heard:demand(10):find("DELE"))
end)

t.test("the server stops", function()
  visit(ftp.command(at({ user = "last", command = "pwd", check = "2.." })))
  server:wait()
  t.record(server:getError(), socket.ftp == ftp)
end)
