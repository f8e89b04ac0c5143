local t, smtp, tp, ltn12 = ..., require("socket.smtp"), require("socket.tp"), require("ltn12")
local scripted = require("net.scripted")

local function replying(replies) return scripted(table.concat(replies, "\r\n") .. "\r\n") end

local function send(mail, replies)
  local tcp = replying(replies)
  mail.from, mail.rcpt, mail.domain = "<me@a.test>", mail.rcpt or "<you@b.test>", "a.test"
  mail.source, mail.create = ltn12.source.string(".one\r\n.\r\ntwo"), function() return tcp end
  t.record(smtp.send(mail))
  t.record(tcp.sent, tcp.host, tcp.port, tcp.closed)
end

t.test("send", function()
  local two = { "<a@b.test>", "<c@b.test>" }
  send({ rcpt = two }, { "220 hi", "250 ok", "250 ok", "250 ok", "251 ok", "354 go", "250 ok", "221" })
  send({ server = "mail.test", port = 587 }, { "220 hi", "250 ok", "250 ok", "550 no such user" })
  send({}, { "554 busy" })
  send({}, { "220 hi" })
end)

t.test("logging in", function()
  local function as(methods, ...)
    send({ user = "me", password = "secret" }, { "220 hi", "250-hello", "250-AUTH " .. methods, "250 SIZE", ... })
  end
  as("PLAIN LOGIN", "334 a", "334 b", "235 in", "250 ok", "250 ok", "354 go", "250 ok", "221 bye")
  as("PLAIN", "535 wrong")
  as("CRAM-MD5")
end)

--- A message's text, with numbered boundaries and each block of headers sorted.
local function compose(message)
  local sink, pieces = ltn12.sink.table()
  t.record(ltn12.pump.all(smtp.message(message), sink))
  local text, count = table.concat(pieces), 0
  for boundary in text:gmatch('boundary="(.-)"') do
    count = count + 1
    text = text:gsub(boundary:gsub("%p", "%%%0"), "B" .. count)
  end
  local lines, headers = {}, {}
  for line in (text .. "\r\n"):gmatch("(.-)\r\n") do
    if line:find("^[%w-]+: ") then
      headers[#headers + 1] = line:gsub("^Date: %a+, %d+ %a+ %d+ %d+:%d+:%d+", "Date:")
    else
      table.sort(headers)
      lines[#lines + 1], headers = table.concat(headers, "|") .. "|" .. line, {}
    end
  end
  return lines
end

t.test("message", function()
  t.record(compose({ headers = { Subject = "Hi", ["X-Own"] = 1, ["message-id"] = "<1>" }, body = "text" }))
  t.record(compose({ zone = "+0100", body = ltn12.source.string("from a source") }))
  local inner = { headers = { ["Content-Type"] = "multipart/alternative" }, body = { { body = "deep" } } }
  local picture = { headers = { ["content-type"] = "image/png" }, body = ltn12.source.string("AAAA") }
  local parts = { preamble = "before", epilogue = "after", inner, picture }
  t.record(compose({ headers = { date = "today" }, body = parts }))
end)

t.test("tp reads numbered replies", function()
  local tcp = replying({ "200-a", "201 b", " c", "200 d", "331 e", "404 f", "500 g", "text", "raw", "more" })
  local control = tp.connect("a.test", 1, nil, function() return tcp end)
  t.record(control:check("2.."))
  t.record(control:check({ "2..", 331 }))
  t.record(control:check("2.."))
  t.record(control:check(function(code, reply) return code + 1, reply end))
  t.record(control:check("..."))
  local sink, pieces = ltn12.sink.table()
  t.record(control:receive(), control:sink(sink), pieces, control:check("..."))
  t.record(control:command("noop"), control:command("a", "b"))
  t.record(control:source(ltn12.source.string("c")), control:send("d"))
  t.record(tcp.sent, control:getcontrol() == tcp, control:close(), tcp.closed)
end)

t.test("mbox", function()
  local mbox = require("mbox")
  t.record(mbox.parse("From a Mon\nSubject: Hi\n there\nTo: x\nto: y\n\nbody\n\nFrom b Tue\r\nA: 1\r\n\r\nsecond\n"))
  for _, text in ipairs({ "", "A: 1", "\nbody", "A: 1\n\n\nb" }) do t.record(mbox.split_message(text)) end
  for _, text in ipairs({ ' "Al Bo" <a@b>', "<a@b>", " a@b (Al)" }) do t.record(mbox.parse_from(text)) end
end)

t.test("the modules and their settings", function()
  local socket, mime = require("socket"), require("mime")
  t.record(socket == require("socket.core"), mime == require("mime.core"), socket.smtp == smtp, socket.tp == tp)
  t.record(smtp.TIMEOUT, smtp.SERVER, smtp.PORT, smtp.ZONE, tp.TIMEOUT, socket.headers.canonic["www-authenticate"])
end)
