function love.conf(t)
  t.window.title = "Fox Trot"
  t.window.width, t.window.height = 1280, 720
  t.identity = "fox-trot" -- the name of the save folder, where the editor keeps its map
end
