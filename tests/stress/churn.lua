-- churn FRAMES [KIND...]: for each kind of object in turn, makes one in every frame and drops it.
-- Prints the most that were waiting for the collector at once, and the peak MiB of each quarter of the frames.
local objects, process = require("objects"), require("process")

local function churn(kind, frames)
  local waiting, most, peaks = setmetatable({}, { __mode = "k" }), 0, {}
  process.forgetPeak()
  for frame = 1, frames do
    love.graphics.clear()
    waiting[objects[kind](frame)] = true
    love.graphics.present()
    local count = 0
    for _ in pairs(waiting) do count = count + 1 end
    most = math.max(most, count)
    if frame % (frames / 4) == 0 then
      peaks[#peaks + 1] = ("%.0f"):format(process.peakMebibytes())
      process.forgetPeak()
    end
  end
  print(("%s: %d at once, %s MiB"):format(kind, most, table.concat(peaks, " ")))
end

return function(frames, ...)
  local kinds = { ... }
  if #kinds == 0 then
    for kind in pairs(objects) do kinds[#kinds + 1] = kind end
    table.sort(kinds)
  end
  for _, kind in ipairs(kinds) do churn(kind, frames) end
end
