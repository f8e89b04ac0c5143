-- How many sprites can this computer move and draw? Hold a mouse button or Space to add more.
-- There is no trick here: the runtime gathers plain love.graphics.draw calls into batches by itself.

local WIDTH, HEIGHT = love.graphics.getDimensions()
local GRAVITY = 900
local COLORS = { { 1, 1, 1 }, { 1, 0.8, 0.86 }, { 1, 0.93, 0.68 }, { 0.76, 0.9, 1 }, { 0.86, 0.8, 1 } }

local image = love.graphics.newImage("bunny.png")
local font = love.graphics.newFont(18)
local bunnies = {}

local function addBunnies(count, x, y)
  for _ = 1, count do
    table.insert(bunnies, {
      x = x,
      y = y,
      speedX = love.math.random(-500, 500),
      speedY = love.math.random(-600, 100),
      color = COLORS[love.math.random(#COLORS)],
    })
  end
end

-- `arguments` holds what follows the game on the command line: runtime examples/bunnymark 50000
function love.load(arguments)
  love.graphics.setBackgroundColor(0.45, 0.76, 0.62)
  addBunnies(tonumber(arguments[1]) or 400, WIDTH / 2, HEIGHT / 2)
end

function love.update(dt)
  if love.mouse.isDown(1) then addBunnies(100, love.mouse.getPosition()) end
  if love.keyboard.isDown("space") then addBunnies(100, WIDTH / 2, HEIGHT / 2) end

  for _, bunny in ipairs(bunnies) do
    bunny.speedY = bunny.speedY + GRAVITY * dt
    bunny.x, bunny.y = bunny.x + bunny.speedX * dt, bunny.y + bunny.speedY * dt
    if bunny.x < 14 then bunny.speedX = math.abs(bunny.speedX) end
    if bunny.x > WIDTH - 14 then bunny.speedX = -math.abs(bunny.speedX) end
    if bunny.y > HEIGHT - 19 then bunny.y, bunny.speedY = HEIGHT - 19, -love.math.random(300, 900) end
  end
end

function love.draw()
  for _, bunny in ipairs(bunnies) do
    love.graphics.setColor(bunny.color)
    love.graphics.draw(image, bunny.x, bunny.y, 0, 1, 1, 14, 19)
  end

  love.graphics.setColor(0.1, 0.2, 0.2, 0.85)
  love.graphics.rectangle("fill", 0, 0, WIDTH, 44)
  love.graphics.setColor(1, 1, 1)
  love.graphics.setFont(font)
  love.graphics.print(("%d bunnies at %d frames a second"):format(#bunnies, love.timer.getFPS()), 16, 11)
  love.graphics.printf("Click or hold Space: more     C: clear", 0, 11, WIDTH - 16, "right")
end

function love.keypressed(key)
  if key == "c" then bunnies = {} end
  if key == "escape" then love.event.quit() end
end
