-- Adds and removes keys of every kind at random, and prints a checksum of the orders that it has seen.
local ffi = require("ffi")
local random, checksum = love.math.newRandomGenerator(1), 0

local MAKERS = {
  function() return "s" .. random:random(40) end,
  function() return random:random(30) end,
  function() return random:random(9) + 0.5 end,
  function(step) return function() return step end end,
  function() return ffi.new("int[1]") end,
  function() return love.data.newByteData(1) end,
  function() return {} end,
}

local function walk(subject)
  local count = 0
  for _, value in pairs(subject) do count, checksum = count + 1, (checksum * 31 + value) % 1000000007 end
  return count
end

for _ = 1, 60 do
  local subject, keys, removed = {}, {}, {}
  for step = 1, random:random(1000) do
    local action = random:random(10)
    if action <= 5 then
      local key = action == 1 and removed[random:random(4)] or MAKERS[random:random(#MAKERS)](step)
      if not subject[key] then keys[#keys + 1] = key end
      subject[key] = step
    elseif action <= 9 and #keys > 0 then
      local key = table.remove(keys, random:random(#keys))
      assert(subject[key])
      subject[key], removed[random:random(4)] = nil, key
    else
      assert(walk(subject) == #keys)
    end
  end
end

-- The collector empties this one at its own times.
local weak, kept = setmetatable({}, { __mode = "k" }), {}
for step = 1, 20000 do
  local key = {}
  weak[key], kept[step % 7 == 0 and #kept + 1 or 0] = step, key
end
collectgarbage()
walk(weak)

-- Compiled code makes this table only when it is walked.
for index = 1, 400 do
  local small = {}
  small.a, small.b, small.c, small.d, small[MAKERS] = 1, 2, nil, 3, 4
  if index % 50 == 0 then walk(small) end
end
print(checksum)
