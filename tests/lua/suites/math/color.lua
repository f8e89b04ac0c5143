local t = ...
local math = love.math

t.test("gamma", function()
  for _, convert in ipairs({ math.gammaToLinear, math.linearToGamma }) do
    t.record(convert(0.002, 0.04, 0.5, 0.25))
    t.record(convert({ -1, 2, 0.9 }))
    t.record(convert(0.3))
  end
end)

t.test("bytes", function()
  t.record(math.colorToBytes(0.5, -1, 2))
  t.record(math.colorToBytes({ 0.1, 0.2, 0.3, 0.999 }))
  t.record(math.colorFromBytes(127.5, -4, 300))
  t.record(math.colorFromBytes(0 / 0, 1 / 0, -1 / 0, 254.5))
  t.record(math.colorToBytes(0 / 0, 1 / 0, -1 / 0, -0.001))
  t.record(math.colorFromBytes({ 1, 2, 3, 254.4 }))
  t.failsInOurWords("number expected, got nil", math.colorToBytes, nil)
end)
