-- A first game: fly the balloon with the arrow keys and catch the stars.
--
-- A game is a few functions that the runtime calls for you:
--   love.load    once, at the start
--   love.update  every frame, to move things
--   love.draw    every frame, to show them

local WIDTH, HEIGHT = love.graphics.getDimensions()
local SPEED = 320 -- pixels a second
local REACH = 70 -- how near the balloon must come to a star

-- A table keeps values together. x grows to the right, and y grows downwards.
local balloon = { x = 300, y = 280 }
local stars = {}
local score = 0
local time = 0

local skyImage, balloonImage, starImage, chime, titleFont, textFont

function love.load()
  -- Reading a file is slow, so do it once, here.
  skyImage = love.graphics.newImage("sky.png")
  balloonImage = love.graphics.newImage("balloon.png")
  starImage = love.graphics.newImage("star.png")
  chime = love.audio.newSource("chime.ogg", "static")
  titleFont = love.graphics.newFont(48)
  textFont = love.graphics.newFont(18)

  -- A wavy trail of eight stars.
  for i = 1, 8 do
    stars[i] = { x = 410 + i * 100, y = 240 + math.sin(i * 1.2) * 60 }
  end
end

local function clamp(value, lowest, highest)
  return math.max(lowest, math.min(value, highest))
end

local function sendAround(star)
  star.x = WIDTH + love.math.random(40, 200)
  star.y = love.math.random(140, HEIGHT - 140)
end

-- dt is the seconds since the last frame. Multiply a speed by it, and the game
-- runs equally fast on every computer.
function love.update(dt)
  time = time + dt

  if love.keyboard.isDown("left") then balloon.x = balloon.x - SPEED * dt end
  if love.keyboard.isDown("right") then balloon.x = balloon.x + SPEED * dt end
  if love.keyboard.isDown("up") then balloon.y = balloon.y - SPEED * dt end
  if love.keyboard.isDown("down") then balloon.y = balloon.y + SPEED * dt end
  balloon.x = clamp(balloon.x, 60, WIDTH - 60)
  balloon.y = clamp(balloon.y, 60, HEIGHT - 120)

  for _, star in ipairs(stars) do
    star.x = star.x - 90 * dt
    local distance = math.sqrt((star.x - balloon.x) ^ 2 + (star.y - balloon.y) ^ 2)
    if distance < REACH then
      score = score + 1
      chime:stop() -- rewinds it, if the last chime is still ringing
      chime:play()
      sendAround(star)
    elseif star.x < -40 then
      sendAround(star)
    end
  end
end

-- What is drawn later covers what was drawn earlier.
function love.draw()
  -- A colour is red, green and blue, from 0 to 1. White leaves an image as it is.
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(skyImage, 0, 0)

  -- After the image: x, y, angle, two scales, and the point of the image to turn around.
  for i, star in ipairs(stars) do
    love.graphics.draw(starImage, star.x, star.y, math.sin(time * 2 + i) * 0.4, 1, 1, 36, 36)
  end
  love.graphics.draw(balloonImage, balloon.x, balloon.y + math.sin(time * 2) * 6, math.sin(time) * 0.06, 1, 1, 64, 64)

  love.graphics.setFont(titleFont)
  love.graphics.printf("Hello, world!", 0, 36, WIDTH, "center")

  love.graphics.setColor(1, 0.9, 0.7)
  love.graphics.setFont(textFont)
  love.graphics.printf("Fly with the arrow keys and catch the stars", 0, 100, WIDTH, "center")
  love.graphics.print("Stars: " .. score, 24, 20)
end

-- The runtime calls this one whenever a key goes down.
function love.keypressed(key)
  if key == "escape" then love.event.quit() end
end
