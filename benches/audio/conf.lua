function love.conf(t)
  t.modules = { audio = true, sound = true, timer = true, event = true }
end
