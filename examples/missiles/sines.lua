-- Three ways to get a sine, timed. Old advice says that a local alias and a table are much faster.
-- Measure before you believe it: LuaJIT makes the alias for you, and the table knows only whole degrees.
local kit = require("kit")

local COUNT = 2000000
local RADIANS = math.pi / 180

local sin = math.sin
local BY_DEGREE = {}
for degree = 0, 359 do BY_DEGREE[degree] = math.sin(degree * RADIANS) end

-- Each returns its sum. Work whose result is not used could be skipped by the compiler.
local WAYS = {
  { name = "math.sin", run = function()
    local sum = 0
    for index = 1, COUNT do sum = sum + math.sin(index % 360 * RADIANS) end
    return sum
  end },
  { name = "a local alias", run = function()
    local sum = 0
    for index = 1, COUNT do sum = sum + sin(index % 360 * RADIANS) end
    return sum
  end },
  { name = "a table by degrees", run = function()
    local sum = 0
    for index = 1, COUNT do sum = sum + BY_DEGREE[index % 360] end
    return sum
  end },
}

local sines = {}

function sines.compare()
  local timings = { slowest = 1e-9 }
  for index, way in ipairs(WAYS) do
    local start = love.timer.getTime()
    way.run()
    timings[index] = { name = way.name, seconds = love.timer.getTime() - start }
    timings.slowest = math.max(timings.slowest, timings[index].seconds)
  end
  return timings
end

function sines.draw(timings)
  love.graphics.setColor(0.03, 0.04, 0.12, 0.9)
  love.graphics.rectangle("fill", 200, 170, 560, 190, 14)
  love.graphics.setColor(1, 1, 1)
  love.graphics.setFont(kit.assets.font(18))
  love.graphics.printf(COUNT / 1e6 .. " million sines", 200, 190, 560, "center")
  for index, timing in ipairs(timings) do
    local y = 196 + index * 38
    love.graphics.setColor(0.27, 0.85, 0.63)
    love.graphics.rectangle("fill", 420, y + 3, 200 * timing.seconds / timings.slowest, 16)
    love.graphics.setColor(1, 1, 1)
    love.graphics.print(timing.name, 228, y)
    love.graphics.printf(("%.1f ms"):format(timing.seconds * 1000), 620, y, 112, "right")
  end
end

return sines
