local t = ...
local thread, fs = love.thread, love.filesystem

local function finished(code, ...)
  local worker = thread.newThread(code)
  worker:start(...)
  worker:wait()
  return worker
end

--- The arguments of the next threaderror event.
local function nextFailure()
  for name, worker, message in love.event.poll() do
    if name == "threaderror" then return worker, message end
  end
end

t.test("start, wait and start again", function()
  local jobs, results = thread.newChannel(), thread.newChannel()
  local worker = thread.newThread([[
    local jobs, results = ...
    results:supply({ jobs:demand(), select("#", ...), (select(4, ...)), leftover = leftover })
    leftover = true
  ]])
  t.record(worker, worker:isRunning(), worker:getError(), worker:wait())
  for round = 1, 2 do
    t.record(worker:start(jobs, results, nil, { round }), worker:isRunning())
    t.record(jobs:supply("job"), results:demand())
    worker:wait()
    t.record(worker:isRunning(), worker:getError())
  end
  t.fails("expected", worker.start, worker, print)
end)

t.test("a running thread does not start twice", function()
  local gate, worker = thread.newChannel(), thread.newThread("local gate = ...\ngate:supply(1) gate:supply(2)")
  worker:start(gate)
  gate:demand()
  t.record(worker:start(gate), gate:demand())
  worker:wait()
end)

t.test("code from a name, a File or Data", function()
  local code, results = "love.thread.getChannel('source'):push(debug.getinfo(1).source)", thread.getChannel("source")
  fs.write("worker.lua", code)
  for _, source in ipairs({ "worker.lua", fs.newFile("worker.lua"), fs.newFileData(code, "given"), code .. "\n" }) do
    t.record(finished(source):getError(), results:pop())
  end
  t.record(finished(love.data.newByteData(code)):getError(), results:pop() ~= nil)
  t.fails("missing.lua. Does not exist", thread.newThread, "missing.lua")
end)

t.test("what a thread starts with", function()
  local results = thread.newChannel()
  fs.write("library.lua", "return 'from the game'")
  finished([[
    local modules = {}
    for _, name in ipairs({ "data", "thread", "filesystem", "timer", "graphics", "event" }) do
      modules[name] = love[name] ~= nil
    end
    (...):push({ modules, require("library"), love.filesystem.getIdentity(), require("love.timer") == love.timer })
  ]], results)
  t.record(results:pop())
end)

t.test("Data and Files are shared", function()
  local data, file = love.data.newByteData(3), fs.newFile("shared", "w")
  finished("local data, file = ...\nrequire('ffi').copy(data:getPointer(), 'abc', 3) file:write('def')", data, file)
  t.record(data:getString(), file:tell())
end)

t.test("threads count together under performAtomic", function()
  local counter, workers = thread.newChannel(), {}
  counter:push(0)
  for index = 1, 4 do
    workers[index] = thread.newThread("local counter = ...\n"
      .. "for _ = 1, 200 do counter:performAtomic(function() counter:push(counter:pop() + 1) end) end")
    workers[index]:start(counter)
  end
  for _, worker in ipairs(workers) do worker:wait() end
  t.record(counter:pop(), counter:getCount())
end)

t.test("an error becomes an event", function()
  for _, code in ipairs({ "\nerror('broken')", "\nreturn return", "\nlove.data.newByteData(-1)" }) do
    local worker = finished(code)
    local reported, message = nextFailure()
    t.record(reported == worker, message == worker:getError())
    t.record(message:match("[^\n]*"), message:find("traceback") ~= nil)
  end
end)

t.test("a script cannot yield, and can catch that", function()
  local results = thread.newChannel()
  finished("local out = ...\nout:push({ pcall(coroutine.yield) }) out:push(coroutine.isyieldable())", results)
  t.record(results:pop(), results:pop())
end)

t.ours("every kind of failure is reported", function()
  for code, expected in pairs({
    ["error()"] = "^nil\n",
    ["error('', 0)"] = "^\nstack traceback",
    ["error({})"] = "^table: ",
    ["error(setmetatable({}, { __tostring = function() return 'custom' end }))"] = "^custom\n",
    ["error(setmetatable({}, { __tostring = error }))"] = "error object is a table",
    ["local function f() return 1 + f() end f()"] = "stack overflow",
    ["coroutine.yield()"] = "attempt to yield",
    ["(...):wait()"] = "cannot wait for itself",
    ["x\0=\0001\0"] = "saved as UTF%-16",
  }) do
    local worker = thread.newThread(code .. "\n")
    worker:start(worker)
    worker:wait()
    local reported, message = nextFailure()
    t.check(reported == worker and message:find(expected), code .. " gave " .. tostring(message))
  end
end)

t.ours("a new start clears the error", function()
  local worker = finished("\nassert(...)", false)
  t.check(nextFailure() == worker)
  worker:start(true)
  worker:wait()
  t.equal({ worker:getError(), nextFailure() }, {})
end)
