-- play GAME.love FRAMES: plays a game with random keys, as fast as it goes, in a window of 256 by 200 pixels.
-- After each tenth of the frames it prints the MiB of memory, the threads and the open files.
local process = require("process")
local graphics = love.graphics

local KEYS = { "left", "left", "right", "right", "up", "down", "return", "space", "a", "s", "d" }

return function(path, frames)
  local file = assert(io.open(path, "rb"))
  assert(love.filesystem.mount(love.filesystem.newFileData(file:read("*a"), "game.zip"), ""))
  file:close()
  love.window.setMode(256, 200)

  local random, held = love.math.newRandomGenerator(1), nil
  function love.window.setMode() return true end
  function love.keyboard.isDown(key) return key == held end
  love.filesystem.load("main.lua")()
  love.load({})

  for frame = 1, frames do
    love.event.pump()
    love.event.clear()
    if frame % 10 == 0 then
      held = KEYS[random:random(#KEYS)]
      love.handlers.keypressed(held, held, false)
    end
    love.update(1 / 60)
    graphics.origin()
    graphics.clear(graphics.getBackgroundColor())
    love.draw()
    graphics.present()
    if frame % (frames / 10) == 0 then print(process.summary()) end
  end
end
