-- The game loop, written out. love.run is what calls love.update and love.draw, and a game may
-- bring its own. This one can step time in three ways; steppers.lua has them.
local steppers = require("steppers")

local FLOOR, GRAVITY, RADIUS = 440, 1500, 14
local SLOW_FRAME = 1 / 12

local stepper, slow = steppers[1], false
local ball, trail
local titleFont, textFont = love.graphics.newFont(22), love.graphics.newFont(16)

local function newBall()
  return { x = 60, y = 190, lastX = 60, lastY = 190, speedY = 0 }
end

local function move(thing, dt)
  thing.lastX, thing.lastY = thing.x, thing.y
  thing.speedY = thing.speedY + GRAVITY * dt
  thing.x, thing.y = thing.x + 230 * dt, thing.y + thing.speedY * dt
  if thing.y > FLOOR - RADIUS then thing.y, thing.speedY = FLOOR - RADIUS, -thing.speedY * 0.88 end
end

-- The path at a steady 60 steps a second, to compare with.
local guide, ghost = {}, newBall()
while ghost.x < 920 do
  table.insert(guide, ghost.x)
  table.insert(guide, ghost.y)
  move(ghost, 1 / 60)
end

local function restart()
  ball, trail = newBall(), {}
end

local function update(dt)
  move(ball, dt)
  table.insert(trail, { x = ball.x, y = ball.y })
  if ball.x > 920 then restart() end
end

local function draw(blend)
  love.graphics.setFont(titleFont)
  for number, choice in ipairs(steppers) do
    local x = 40 + (number - 1) * 300
    love.graphics.setColor(choice == stepper and { 0.3, 0.45, 0.9 } or { 0.16, 0.19, 0.32 })
    love.graphics.rectangle("fill", x, 30, 280, 52, 12)
    love.graphics.setColor(1, 1, 1)
    love.graphics.printf(number .. "  " .. choice.name, x, 43, 280, "center")
  end

  love.graphics.setColor(0.16, 0.19, 0.32)
  love.graphics.rectangle("fill", 0, FLOOR, 960, 100)
  love.graphics.setColor(0.3, 0.35, 0.55)
  love.graphics.line(guide)
  love.graphics.setColor(0.45, 0.9, 0.8)
  for _, dot in ipairs(trail) do love.graphics.circle("fill", dot.x, dot.y, 2.5) end

  -- A fixed step seldom ends just as a frame does, so draw between the last two steps.
  local x, y = ball.lastX + (ball.x - ball.lastX) * blend, ball.lastY + (ball.y - ball.lastY) * blend
  love.graphics.setColor(1, 0.78, 0.34)
  love.graphics.circle("fill", x, y, RADIUS, 32)

  love.graphics.setFont(textFont)
  love.graphics.setColor(0.85, 0.88, 1)
  love.graphics.printf(stepper.about, 0, 104, 960, "center")
  love.graphics.printf("Each dot is one step. The line is the path at 60 steps a second.", 0, 464, 960, "center")
  love.graphics.printf("1, 2, 3: choose     S: act like a slow computer (" .. (slow and "on" or "off") .. ")",
    0, 496, 960, "center")
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "s" then slow = not slow end
  stepper = steppers[tonumber(key)] or stepper
  restart()
end

function love.run()
  restart()
  love.timer.step()

  -- The runtime calls this function once a frame, until it returns an exit code.
  return function()
    -- 1. Input: hand each event to its callback, such as love.keypressed.
    love.event.pump()
    for name, a, b, c, d, e, f in love.event.poll() do
      if name == "quit" then return a or 0 end
      love.handlers[name](a, b, c, d, e, f)
    end

    -- 2. Update. After a long stall, catching up fully would only cause another, so cap the time.
    local blend = stepper.advance(math.min(love.timer.step(), 0.25), update)

    -- 3. Draw.
    love.graphics.origin()
    love.graphics.clear(0.08, 0.09, 0.18)
    draw(blend)
    love.graphics.present()

    love.timer.sleep(slow and SLOW_FRAME or 0.001)
  end
end
