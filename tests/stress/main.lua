-- usage: runtime --headless tests/stress PROGRAM [ARGUMENT...]
-- Each program says what it takes. They write to the save folder, so give them a scratch home.
io.stdout:setvbuf("line")

function love.run()
  return require(arg[2])(unpack(arg, 3))
end
