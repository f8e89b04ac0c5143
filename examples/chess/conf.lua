function love.conf(t)
  t.window.title = "Chess"
  t.window.width, t.window.height = 960, 640
end
