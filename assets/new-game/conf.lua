-- Settings that are read before the game starts.
function love.conf(t)
  t.identity = "IDENTITY" -- The name of the save folder. Changing it leaves old saves behind.
  t.version = "VERSION"
  t.window.title = "TITLE"
  t.window.width = 800
  t.window.height = 600
  t.window.resizable = true
end
