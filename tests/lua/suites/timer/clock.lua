local t = ...
local timer = love.timer

t.test("sleep lets at least that much time pass, and step measures it", function()
  timer.step()
  local start = timer.getTime()
  t.record(timer.sleep(0.02))
  local delta = timer.step()
  t.check(timer.getTime() - start >= 0.019 and delta >= 0.019)
  t.equal(timer.getDelta(), delta)
end)

t.test("the rate and the average describe the same frames", function()
  repeat
    timer.sleep(0.05)
    timer.step()
  until timer.getAverageDelta() > 0
  t.equal(timer.getFPS(), math.floor(1 / timer.getAverageDelta() + 0.5))
end)

t.ours("sleep returns from times that make no sense", function()
  for _, seconds in ipairs({ -1, 0 / 0, 1 / 0, -1 / 0 }) do t.equal(select("#", timer.sleep(seconds)), 0) end
  t.fails("number expected", timer.sleep)
end)
