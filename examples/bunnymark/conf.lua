function love.conf(t)
  t.window.title = "Bunnymark"
  t.window.width, t.window.height = 960, 540
  t.window.vsync = 0 -- do not wait for the monitor, so that the frame rate shows what the work costs
end
