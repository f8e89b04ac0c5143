-- 0.10: the clock counts from the machine's start, so games seed with it, and take 0 for long ago.
local layers = ...

--- The clock starts between these two. A larger time would lose precision in shaders.
local EARLIEST, LATEST = 1000, 5000

--- Holds the start for the game's threads.
local CHANNEL = "runtime.compat.clock"

local isRepeatable = package.loaded["runtime.session"] ~= nil
local start = layers.recorded("clock start", EARLIEST + (isRepeatable and 0 or os.time() % (LATEST - EARLIEST)), 0)

return {
  ["love.thread"] = function(thread)
    if layers.settings then thread.getChannel(CHANNEL):push(start) end
  end,
  ["love.timer"] = function(timer)
    local getTime = timer.getTime
    local offset = not layers.settings and layers.need("thread").getChannel(CHANNEL):peek() or start
    function timer.getTime() return getTime() + offset end
  end,
}
