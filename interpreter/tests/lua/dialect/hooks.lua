-- Which events a hook sees, in which order, and what it may do.
local show, try = ...

local object = setmetatable({}, { __add = function() return 1 end, __lt = function() return true end })
local function gather(...) return { ... } end

local function work(...)
  local sum = 0
  for i = 1, "2" do sum = sum + math.floor(i) end
  for _, value in ipairs(gather(1, ...)) do
    sum = sum + value + (object + 1)
  end
  for key in pairs({ 1, 2 }) do sum = sum + key end
  while sum > 9 and object < object do
    sum = sum - 5
  end
  pcall(error)
  coroutine.wrap(function()
    coroutine.yield(("x"):rep(2))
  end)()
  local function closure() return sum end
  return select(2, closure(), gather(...), ...)
end

for _, setting in ipairs({ { "l" }, { "c" }, { "r" }, { "crl" }, { "", 1 }, { "", 7 }, { "rl", 3 } }) do
  local events = {}
  debug.sethook(function(event, line)
    local info = debug.getinfo(2, "nl")
    events[#events + 1] = ("%s:%s:%s:%d"):format(event, line, info.name, info.currentline)
    collectgarbage("step")
  end, unpack(setting))
  local results = gather(work(2, 3))
  debug.sethook()
  show(#results, results[2], table.concat(events, " "))
end

try(function()
  debug.sethook(function()
    debug.sethook()
    error("too long")
  end, "", 1000)
  while true do math.abs(1) end
end)

try(coroutine.wrap(function()
  local seen
  debug.sethook(function()
    debug.sethook()
    seen = { pcall(coroutine.yield) }
    seen[3] = debug.traceback()
  end, "l")
  return unpack(seen)
end))

try(function()
  local function first(parameter) return parameter end
  debug.sethook(function() debug.setlocal(2, 1, debug.getinfo(2, "f").func == first and "set" or nil) end, "c")
  local result = first()
  debug.sethook()
  return result
end)
