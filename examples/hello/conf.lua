-- This file runs before the window opens, and says what kind of window to open.
function love.conf(t)
  t.window.title = "Hello"
  t.window.width = 960
  t.window.height = 540
end
