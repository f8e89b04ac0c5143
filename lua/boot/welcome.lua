-- The game that plays when none is given: it says how to start one.

local INSTRUCTIONS = [[
Make a folder, and in it a file main.lua:

    function love.draw()
        love.graphics.print("Hello!", 400, 300)
    end

Then run it:

    runtime myfolder

A .love file runs the same way. For the options, see runtime --help.]]

return function()
  print("No game was given.\n\n" .. INSTRUCTIONS)

  function love.conf(t)
    t.title = "runtime"
    t.modules.audio, t.modules.joystick = false, false
  end

  local heading, body ---@type love.Font, love.Font

  function love.load()
    heading, body = love.graphics.newFont(40), love.graphics.newFont(18)
    love.graphics.setBackgroundColor(0.16, 0.17, 0.25)
  end

  function love.draw()
    for i = 1, 5 do
      love.graphics.setColor(1, 0.4 + i * 0.1, 0.45)
      love.graphics.circle("fill", 560 + i * 30, 115 + 10 * math.sin(love.timer.getTime() * 3 + i), 9)
    end
    love.graphics.setColor(1, 1, 1)
    love.graphics.print("No game yet", heading, 80, 90)
    love.graphics.printf(INSTRUCTIONS, body, 80, 180, 640)
  end

  ---@param key string
  function love.keypressed(key)
    if key == "escape" then love.event.quit() end
  end
end
