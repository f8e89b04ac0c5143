function love.conf(t)
  t.identity = "recorded"
  t.window.width, t.window.height, t.window.resizable = 120, 80, true
end
