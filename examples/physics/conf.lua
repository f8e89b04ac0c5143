function love.conf(t)
  t.window.title = "Physics"
  t.window.width, t.window.height = 960, 540
end
