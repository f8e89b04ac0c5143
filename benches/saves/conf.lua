function love.conf(t)
  t.identity = "runtime-bench-saves"
  t.modules.window, t.modules.graphics, t.modules.audio = false, false, false
end
