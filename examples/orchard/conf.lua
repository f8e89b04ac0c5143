function love.conf(t)
  t.identity = "orchard"
  t.window.title = "Orchard"
  t.window.width, t.window.height, t.window.resizable = 960, 540, true
end
