-- The game of the stored recordings. They stop fitting if it is changed.
local x, time, frames = 10, 0, 0
local heard = { arg[2], (love.filesystem.read("best")) }

for _, name in ipairs({ "keypressed", "textinput", "mousepressed", "wheelmoved", "resize" }) do
  love[name] = function(first, second)
    heard[#heard + 1] = ("%s:%s:%s@%d"):format(name, first, second, frames)
    if first == "escape" then love.event.quit(3) end
  end
end

function love.update(dt)
  time, frames = time + dt, frames + 1
  if love.keyboard.isDown("right") then x = x + love.math.random(20, 80) * dt end
end

function love.draw()
  love.graphics.setColor(1, 0.5, 0)
  love.graphics.rectangle("fill", x, 10, love.graphics.getWidth() / 10, 10)
  love.graphics.print({ { 1, 1, 1 }, os.date("%H:%M:%S") }, love.mouse.getPosition())
end

function love.quit()
  love.filesystem.write("best", "lost")
  print(table.concat(heard, " "))
  print(frames, time, x, os.time(), love.math.random(1000), love.window.getDesktopDimensions())
end
