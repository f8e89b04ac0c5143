-- Adds the tests of what both LÖVE 0.10 and 0.9 allowed and 11 does not.
local old = require("harness.old")
local lg, physics = love.graphics, love.physics

local function pixel(canvas, x, y)
  return (canvas.getImageData or canvas.newImageData)(canvas):getPixel(x, y)
end

local function addGraphicsTests(t)
  t.test("a coordinate that is no number is 0", function()
    t.screen("coordinates", function()
      lg.setLineStyle("rough")
      lg.setLineWidth(4)
      lg.line("x", 10, 40, 10)
      lg.line(nil, 20, 40, 20, 40, 40)
      lg.line({ 60, false, 60, "40" })
      lg.polygon("fill", 80, nil, 100, {}, 100, 20, 80, 20)
      lg.polygon("fill", { false, 60, 20, 60, 20, 80, true, 80 })
    end)
    t.fails("multiple of two", lg.line, 1, 2, 3, 4, nil)
    t.fails("solid", lg.polygon, "solid", 1, 2, 3, 4, 5, 6)
  end)

  t.test("the active Canvas may be a SpriteBatch's texture", function()
    local canvas = lg.newCanvas(4, 4)
    local batch = lg.newSpriteBatch(canvas)
    batch:add(lg.newQuad(0, 0, 1, 1, 4, 4), 2, 2)
    lg.setCanvas(canvas)
    lg.rectangle("fill", 0, 0, 1, 1)
    lg.draw(batch)
    lg.setCanvas()
    t.record(batch:getTexture() == canvas, pixel(canvas, 2, 2))
    t.fails("Drawable expected", lg.draw, {})
  end)

  t.test("a Canvas with no stencil of its own passes the test", function()
    local canvas = lg.newCanvas(4, 4)
    local function corner() lg.rectangle("fill", 0, 0, 1, 1) end
    if lg.setStencil then
      lg.setStencil(corner)
    else
      lg.stencil(corner)
      lg.setStencilTest("equal", 1)
    end
    canvas:renderTo(function() lg.rectangle("fill", 0, 0, 4, 4) end)
    t.record(pixel(canvas, 2, 2))
  end)

  t.test("the names of formats", function()
    local formats = lg.getCanvasFormats()
    t.record(formats.normal, formats.stencil8, love.font.newRasterizer(12):getGlyphData("a"):getFormat())
  end)
end

local function addPhysicsTests(t)
  t.test("a step corrects positions six times", function()
    local world, boxes = physics.newWorld(0, 300), {}
    physics.newFixture(physics.newBody(world, 0, 100), physics.newRectangleShape(200, 10))
    for index = 1, 3 do
      boxes[index] = physics.newBody(world, 0, 100 - index * 12, "dynamic")
      physics.newFixture(boxes[index], physics.newRectangleShape(20, 20))
    end
    for _ = 1, 3 do world:update(1 / 60, "more") end
    t.recordWithin(1e-4, boxes[1]:getY(), boxes[3]:getY())
  end)

  t.test("the meter is whole, and a chain takes any value for its loop", function()
    physics.setMeter(32.5)
    t.record(physics.getMeter())
    physics.setMeter(30)
    t.record(physics.newChainShape(nil, 0, 0, 30, 0, 30, 30):getChildCount())
    t.record(physics.newChainShape(1, 0, 0, 30, 0, 30, 30):getChildCount())
  end)
end

return function(t)
  addGraphicsTests(t)
  addPhysicsTests(t)

  t.test("arguments of 11 are ignored", function()
    local image, sound, channel = old.image(4), love.sound.newSoundData(4, 8000, 16, 1), love.thread.newChannel()
    image:setWrap("repeat", "clamp", false)
    sound:setSample(1, 0.5, "more")
    old.silence(1):setCone(1, 2, 0.5, false)
    channel:push(7)
    t.recordWithin(1e-3, image:getWidth("more"), sound:getSample(1, 9), channel:demand("more"))
  end)

  t.test("a size may be a string", function()
    t.record(love.image.newImageData("2", "3"):getDimensions())
    t.record(love.filesystem.read("main.lua", "2"))
    t.record(love.filesystem.newFile("main.lua", "r"):read("2"))
  end)

  t.test("quit takes any value", function()
    love.event.clear()
    love.event.quit({ onClick = print })
    t.record((love.event.poll()()))
  end)

  t.test("LuaSocket makes globals", function()
    require("socket.http")
    t.record(rawget(_G, "socket") == require("socket"), type(rawget(_G, "mime")), type(rawget(_G, "ltn12")))
  end)

  t.ours("the clock starts long after 0, and is the same in threads", function()
    local before = love.timer.getTime()
    local _, result = old.inThread("return require('love.timer').getTime()")
    t.check(before >= 1000 and result[2] >= before and result[2] <= love.timer.getTime())
  end)
end
