-- love.physics: a wrecking ball and a pile of crates.
-- A World holds Bodies, which move. A Fixture gives a Body a Shape. A Joint ties two Bodies together.

local GROUND, HOOK_X, HOOK_Y = 490, 430, 50
local STEP = 1 / 120

local field = love.graphics.newImage("field.png")
local crateImage = love.graphics.newImage("crate.png")
local ballImage = love.graphics.newImage("ball.png")
local knock = love.audio.newSource("knock.ogg", "static")
local font = love.graphics.newFont(17)

local world, ball, grip
local owed = 0

local function addBody(x, y, shape, density, image)
  local body = love.physics.newBody(world, x, y, "dynamic")
  love.physics.newFixture(body, shape, density):setFriction(0.5)
  body:setUserData(image) -- a body can carry any value of yours
  return body
end

local function addCrate(x, y)
  addBody(x, y, love.physics.newRectangleShape(48, 48), 1, crateImage)
end

-- The world calls this when two fixtures begin to touch.
local function onContact(a, b)
  local ax, ay = a:getBody():getLinearVelocity()
  local bx, by = b:getBody():getLinearVelocity()
  local speed = math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2)
  if speed > 80 and not knock:isPlaying() then
    knock:setVolume(math.min(speed / 600, 1))
    knock:play()
  end
end

function love.load()
  love.physics.setMeter(64) -- pixels to a metre
  world, grip = love.physics.newWorld(0, 9.81 * 64), nil
  world:setCallbacks(onContact)

  -- A static body never moves. This one is the ground and two walls.
  local walls = love.physics.newBody(world, 0, 0, "static")
  love.physics.newFixture(walls, love.physics.newChainShape(false, 0, -2000, 0, GROUND, 960, GROUND, 960, -2000))

  for row = 1, 6 do
    for column = 1, 7 - row do addCrate(470 + row * 26 + column * 52, GROUND + 24 - row * 49) end
  end

  ball = addBody(HOOK_X - 370, HOOK_Y + 50, love.physics.newCircleShape(39), 25, ballImage)
  love.physics.newRopeJoint(walls, ball, HOOK_X, HOOK_Y, ball:getX(), ball:getY(), 374, true)
end

function love.update(dt)
  if grip then grip:setTarget(love.mouse.getPosition()) end

  -- Piles stand steadily only if every step is equally long. The `loop` example shows why.
  owed = math.min(owed + dt, 0.25)
  while owed >= STEP do
    world:update(STEP)
    owed = owed - STEP
  end
end

local function letGo()
  if grip then grip:destroy() end
  grip = nil
end

-- Grab what is under the mouse, or else drop a crate there.
function love.mousepressed(x, y)
  letGo()
  for _, body in ipairs(world:getBodies()) do
    if body:getType() == "dynamic" and body:getFixtures()[1]:testPoint(x, y) then
      grip = love.physics.newMouseJoint(body, x, y)
      return
    end
  end
  if y < GROUND - 24 then addCrate(x, y) end
end

love.mousereleased = letGo

function love.keypressed(key)
  if key == "r" then
    world:destroy()
    love.load()
  end
  if key == "escape" then love.event.quit() end
end

-- Physics draws nothing. Ask each body where it is, and draw it there.
function love.draw()
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(field)

  love.graphics.setColor(0.2, 0.25, 0.4)
  love.graphics.setLineWidth(4)
  love.graphics.line(HOOK_X, 0, HOOK_X, HOOK_Y)
  love.graphics.line(HOOK_X, HOOK_Y, ball:getPosition())
  love.graphics.circle("fill", HOOK_X, HOOK_Y, 9)

  love.graphics.setColor(1, 1, 1)
  for _, body in ipairs(world:getBodies()) do
    local image = body:getUserData()
    if image then
      local half = image:getWidth() / 2
      love.graphics.draw(image, body:getX(), body:getY(), body:getAngle(), 1, 1, half, half)
    end
  end
  love.graphics.printf("Drag things     Click the sky: a new crate     R: start again", font, 0, 512, 960, "center")
end
