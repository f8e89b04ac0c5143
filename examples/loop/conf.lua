function love.conf(t)
  t.window.title = "The game loop"
  t.window.width, t.window.height = 960, 540
end
