-- Finalizers, weak tables, and the barriers that keep new values alive in old objects.
local show, try = ...
local ffi = require("ffi")

try(function()
  local finalized = 0
  local function litter()
    getmetatable(newproxy(true)).__gc = function() finalized = finalized + select("#", pcall(error)) end
    ffi.gc(ffi.new("int[1]"), function() finalized = finalized + coroutine.wrap(coroutine.yield)(100) end)
  end
  for _ = 1, 50 do coroutine.wrap(litter)() end
  collectgarbage()
  collectgarbage()
  return finalized
end)

try(function()
  local weak, kept = setmetatable({}, { __mode = "v" }), {}
  coroutine.wrap(function() weak[1], weak[2], weak.thread = {}, kept, coroutine.running() end)()
  collectgarbage()
  return weak[1], weak[2] == kept, weak.thread
end)

local function cell()
  local content
  return function(value) content = value end, function() return content end
end

-- Each kind of store goes to an object of its own, which the collector has often finished with.
try(function()
  local holders, key, intact = {}, {}, 0
  for index = 1, 200 do
    local set, get = cell()
    holders[index] = { set, get, { 0 }, { field = 0 }, { [key] = 0 }, { nil }, { 0 }, {} }
  end
  for round = 1, 60 do
    for _, holder in ipairs(holders) do
      if round > 1 then
        local sum = holder[2]()[1] + holder[3][1][1] + holder[4].field[1] + holder[5][key][1] + holder[7][1][1]
        sum = sum + table.remove(holder[6])[1] + getmetatable(holder[8])[1]
        intact = intact + (sum == 7 * (round - 1) and 1 or 0)
      end
      holder[1]({ round })
      holder[3][1], holder[4].field, holder[5][key] = { round }, { round }, { round }
      table.insert(holder[6], { round })
      table.move({ { round } }, 1, 1, 1, holder[7])
      setmetatable(setmetatable(holder[8], nil), { round })
    end
  end
  return intact
end)

-- Whatever allocates must also collect.
for _, allocate in ipairs({
  function(n) return { n } end, function() return { 1 } end, function(n) return function() return n end end,
  function(n) return n .. "" end, function(n) return tostring(n) end, function(n) return n + 1LL end,
  function(n) return string.char(n % 256, n / 256 % 256, n / 65536) end,
}) do
  collectgarbage()
  local before = collectgarbage("count")
  for n = 1, 100000 do allocate(n) end
  show(collectgarbage("count") - before < 1500)
end
