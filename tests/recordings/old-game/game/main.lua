-- A game for 0.10 that names no version, and whose one old call is not reached.
function love.keypressed() love.graphics.newScreenshot() end

function love.load() print((love.graphics.getColor())) end

function love.draw()
  love.graphics.setColor(255, 255, 255)
  love.graphics.rectangle("fill", love.math.random(100), love.timer.getTime(), 20, 20)
end
