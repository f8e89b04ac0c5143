local t = ...

--- Runs `code` in a thread, where `given` is the value and `channel` a Channel, and returns what it pushes.
local function inThread(code, given)
  local channel = love.thread.newChannel()
  local thread = love.thread.newThread([[
    for name in ("font image math physics"):gmatch("%a+") do require("love." .. name) end
    local channel, given = ...
  ]] .. code)
  thread:start(channel, given)
  thread:wait()
  return channel:pop(), thread:getError()
end

local function mainThreadObjects()
  local graphics, world = love.graphics, love.physics.newWorld()
  local image, body = graphics.newImage(love.image.newImageData(2, 2)), love.physics.newBody(world)
  return {
    image, graphics.newCanvas(2, 2), graphics.newQuad(0, 0, 1, 1, 2, 2), graphics.newFont(9), graphics.newMesh(3),
    graphics.newSpriteBatch(image), graphics.newParticleSystem(image), graphics.newText(graphics.getFont()),
    world, body, love.physics.newFixture(body, love.physics.newCircleShape(1)), love.math.newTransform(),
  }
end

t.test("any object comes back from a Channel, an event and a thread as itself", function()
  local channel = love.thread.newChannel()
  love.event.clear()
  for _, object in ipairs(mainThreadObjects()) do
    channel:push({ object })
    love.event.push("object", object)
    local pushed = select(2, love.event.poll()())
    t.record(object, rawequal(channel:pop()[1], object), rawequal(pushed, object))
    t.record(rawequal(inThread("channel:push(given)", object), object))
  end
end)

t.test("a Channel keeps an object alive", function()
  local channel = love.thread.newChannel()
  channel:push(love.graphics.newCanvas(3, 5))
  local released = love.graphics.newQuad(1, 2, 3, 4, 8, 8)
  channel:push(released)
  released:release()
  collectgarbage()
  collectgarbage()
  t.record(channel:pop():getDimensions())
  t.record(channel:pop():getViewport())
end)

t.test("what a thread has made works after it has ended", function()
  local rasterizer = inThread("channel:push(love.font.newRasterizer(20))")
  t.record(rasterizer, love.graphics.newFont(rasterizer):getWidth("Start"))
  local transform = inThread("channel:push(love.math.newTransform(3, 4))")
  t.record(transform:transformPoint(1, 1))
  local shape = inThread("channel:push(love.physics.newChainShape(false, 0, 0, 30, 0, 30, 60))")
  t.record(shape, shape:getVertexCount(), love.physics.newFixture(love.physics.newBody(love.physics.newWorld()), shape))
end)

t.test("a thread can use and change what it is given", function()
  local transform = love.math.newTransform()
  inThread("given:translate(5, 6)", transform)
  t.record(transform:transformPoint(0, 0))
  t.record(inThread("channel:push(given:getHeight())", love.font.newRasterizer(20)))
  t.record(inThread("channel:push(given:getRadius())", love.physics.newCircleShape(30)))
end)

t.ours("another thread can name and compare a graphics object, but not use it", function()
  local canvas = love.graphics.newCanvas(2, 2)
  local described = "channel:push({ given[1]:type(), given[1]:typeOf('Texture'), given[1] == given[2] })"
  t.equal(inThread(described, { canvas, canvas }), { "Canvas", true, true })
  t.check(select(2, inThread("given:getWidth()", canvas)):find("this Canvas belongs to another thread"))
end)

t.ours("a World in a Channel keeps its user data, and is freed once it has been taken", function()
  local channel, seen = love.thread.newChannel(), setmetatable({}, { __mode = "v" })
  do
    local world = love.physics.newWorld()
    seen.data = { "kept" }
    love.physics.newBody(world):setUserData(seen.data)
    channel:push(world)
  end
  for _ = 1, 3 do collectgarbage() end
  t.equal(channel:pop():getBodies()[1]:getUserData(), { "kept" })
  for _ = 1, 4 do collectgarbage() end
  t.equal(seen.data, nil)
end)
