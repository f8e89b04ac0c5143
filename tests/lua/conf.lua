function love.conf(t)
  t.identity = "runtime-tests"
  t.window.width, t.window.height, t.window.vsync = 320, 240, 0
  -- A suite asks for gamma-correct rendering by its name.
  t.gammacorrect = (arg[2] or ""):find("gammacorrect") ~= nil
end
