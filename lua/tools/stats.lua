-- The `--stats` option: tells the panel when frames end, and how long they wait.
local native = require("tools.native")

local stats = {}

function stats.attach()
  local waited = 0.0
  local function timed(wait)
    return function(seconds)
      local start = native.now()
      wait(seconds)
      waited = waited + native.now() - start
    end
  end
  if love.timer then rawset(love.timer, "sleep", timed(love.timer.sleep)) end
  if not love.graphics then return end
  local present = timed(love.graphics.present)
  rawset(love.graphics, "present", function()
    native.drawStats(waited, collectgarbage("count"))
    waited = 0
    return present()
  end)
end

return stats
