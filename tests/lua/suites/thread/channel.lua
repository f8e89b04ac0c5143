local t = ...
local thread = love.thread

t.test("a queue", function()
  local channel = thread.newChannel()
  t.record(channel, channel:pop(), channel:peek(), channel:getCount(), channel:hasRead(0), channel:hasRead(1))
  t.record(channel:push("a\0b"), channel:push(1.5), channel:push(false), channel:push(nil), channel:getCount())
  t.record(channel:peek(), channel:pop(), channel:hasRead(1), channel:hasRead(2), channel:demand(), channel:pop())
  channel:clear()
  t.record(channel:getCount(), channel:hasRead(4), channel:push(true), channel:hasRead(5))
end)

t.test("named channels", function()
  thread.getChannel("kept"):push(1)
  collectgarbage()
  t.record(thread.getChannel("kept"):pop(), rawequal(thread.getChannel("a"), thread.getChannel("a")))
  t.record(thread.getChannel("a") == thread.getChannel("b"))
end)

t.test("tables are copied and objects shared", function()
  local channel, data = thread.newChannel(), love.data.newByteData("x")
  local sent = setmetatable({ 1, 2, deep = { er = { data } }, [true] = channel }, {})
  channel:push(sent)
  sent[1] = "changed"
  local received = channel:pop()
  t.record(received, getmetatable(received), rawequal(received.deep.er[1], data))
  sent.self = sent
  t.fails("Cycle detected", channel.push, channel, sent)
  t.fails("expected", channel.push, channel, print)
  t.record(channel:getCount())
end)

t.test("timeouts", function()
  local channel = thread.newChannel()
  t.record(channel:demand(0), channel:demand(0.01), channel:demand(-1))
  t.record(channel:supply("unread", 0.01), channel:getCount(), channel:demand(0))
end)

t.test("performAtomic", function()
  local channel = thread.newChannel()
  local function replace(same, ...)
    same:clear()
    return same == channel, same:performAtomic(same.push, "new"), ...
  end
  t.record(channel:performAtomic(replace, nil, 2, nil))
  t.record(pcall(channel.performAtomic, channel, function() error({ code = 7 }) end))
  t.record(channel:pop())
  t.fails("function expected", channel.performAtomic, channel, 1)
end)

t.ours("waiting with no thread to answer is an error", function()
  local channel = thread.newChannel()
  t.fails("Channel:demand would wait for ever", channel.demand, channel)
  t.fails("Channel:supply would wait for ever", channel.supply, channel, 1, 1 / 0)
  channel:clear()
  t.equal(channel:demand(0 / 0), nil)
  thread.newThread("require('love.timer').sleep(0.05)\nerror('no reply')"):start()
  t.fails("string:2: no reply", channel.demand, channel)
end)

t.ours("demand inside performAtomic lets the sender in", function()
  local channel = thread.newChannel()
  t.equal(channel:performAtomic(function()
    thread.newThread("local channel = ...\nchannel:push('late')"):start(channel)
    return channel:demand()
  end), "late")
end)
