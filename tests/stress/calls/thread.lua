-- Makes a round of calls for each list of objects that it is sent, and answers with its counts.
local seed, isExact, orders, answers = ...
if seed % 2 == 0 then jit.off() end
for _, module in ipairs({ "audio", "font", "graphics", "image", "joystick", "keyboard", "math", "mouse",
  "physics", "sound", "system", "timer", "touch", "video", "window" }) do
  pcall(require, "love." .. module)
end
-- Beside the main thread, it could take the event that love.event.wait needs to return.
if isExact then require("love.event") end
local caller, values = require("calls.caller"), require("calls.values")
math.randomseed(-seed)

while true do
  answers:push({ calls = caller.calls, faults = caller.faults })
  local order = orders:demand()
  for _, object in ipairs(order.objects) do values.keep(object) end
  caller.round(order.count, order.topic)
end
