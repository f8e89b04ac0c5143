-- calls SEED COUNT: makes COUNT random calls, and ends with code 1 if any of them was a fault.
local caller, catalogue = require("calls.caller"), require("calls.catalogue")
local samples, values = require("calls.samples"), require("calls.values")
local graphics = love.graphics

local ROUND = 200
local SHARED_TOPICS = { "audio", "data", "filesystem", "image", "sound", "thread", "video" }

local function restore()
  for _ = 1, graphics.getStackDepth() do graphics.pop() end
  graphics.reset()
  love.audio.stop()
  love.physics.setMeter(30)
  love.filesystem.setIdentity("runtime-stress")
  if not love.filesystem.getInfo("a.dds") then samples.writeFiles() end
end

local function checkFrame()
  local picture
  love.window.setMode(64, 48, { vsync = 0 })
  graphics.clear(0, 0, 1)
  graphics.setColor(1, 0, 0)
  graphics.rectangle("fill", 0, 0, 8, 8)
  graphics.captureScreenshot(function(taken) picture = taken end)
  graphics.present()
  assert(picture:getPixel(4, 4) == 1 and select(3, picture:getPixel(20, 20)) == 1, "the picture is wrong")
end

--- Presents what the round drew. Its screenshot callbacks may fail.
local function finishRound()
  graphics.setCanvas()
  local ok, problem = pcall(graphics.present)
  if not ok and not problem:find("a callback that fails") and not problem:find("no window") then error(problem, 0) end
  restore()
  checkFrame()
end

return function(seed, count)
  seed, count = tonumber(seed), tonumber(count)
  math.randomseed(seed)
  love.setDeprecationOutput(false)
  samples.writeFiles()
  -- Two seeds in five add finalisers and two threads at once, and so do not repeat exactly.
  local isExact = seed % 5 >= 2
  local orders, answers = love.thread.newChannel(), love.thread.newChannel()
  local thread = love.thread.newThread("calls/thread.lua")
  thread:start(seed, isExact, orders, answers)

  local other, round = answers:demand(), 0
  while caller.calls + other.calls < count do
    round = round + 1
    if round % 10 == 0 then
      local topic = not isExact and SHARED_TOPICS[math.random(#SHARED_TOPICS)] or nil
      orders:push({ count = ROUND, objects = values.shared(), topic = topic })
      if topic then caller.round(ROUND, topic) end
      other = answers:demand()
    elseif round % 4 == 1 and not isExact then
      caller.round(ROUND / 4, nil, true)
    else
      caller.round(ROUND)
    end
    local ok, problem = pcall(finishRound)
    if not ok then caller.fault("the next frame: " .. problem) end
  end

  for _, entry in ipairs(catalogue.functions) do
    print((caller.returned[entry.name] and "RETURNED " or "DECLARED ") .. entry.name)
  end
  print(("%d calls, %d faults"):format(caller.calls + other.calls, caller.faults + other.faults))
  return caller.faults + other.faults > 0 and 1 or 0
end
