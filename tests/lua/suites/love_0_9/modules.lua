local t = ...
local old = require("harness.old")

t.test("the version, and the names that libraries tell it by", function()
  t.record(love._version, love._version_major, love._version_minor, love.getVersion())
  t.record(love.touch, love.graphics.stencil, love.graphics.getSupported, love.graphics.points)
end)

t.ours("events have the old names and arguments", function()
  local function translated(...)
    love.event.clear()
    love.event.push(...)
    return { love.event.poll()() }
  end
  t.equal(translated("keypressed", "space", "space", true), { "keypressed", " ", true })
  t.equal(translated("keyreleased", "a", "q"), { "keyreleased", "a" })
  for button, name in ipairs({ "l", "r", "m", "x1", "x2" }) do
    t.equal(translated("mousereleased", 3, 4, button, false, 1), { "mousereleased", 3, 4, name })
  end
  t.equal(translated("wheelmoved", 0, 1), { "mousepressed", 3, 4, "wu" })
  t.equal(translated("wheelmoved", 0, -2), { "mousepressed", 3, 4, "wd" })
  t.equal(translated("mousepressed", 1, 2, "l"), { "mousepressed", 1, 2, "l" })
end)

t.test("keys and buttons are asked for by their old names", function()
  t.record(love.keyboard.isDown(" ", "a"), love.mouse.isDown("l", "wu"))
  t.record(love.keyboard.getKeyFromScancode(" "), love.keyboard.getScancodeFromKey(" "))
end)

t.test("the window", function()
  t.record(love.window.getWidth(), love.window.getHeight(), love.window.getDimensions())
  t.record(love.window.getFullscreen())
  t.record(love.window.setMode(320, 240, { fsaa = 0, srgb = false, fullscreentype = "desktop", vsync = false }))
  local _, _, flags = love.window.getMode()
  t.record(flags.fsaa, flags.srgb, flags.vsync, flags.fullscreen)
end)

t.test("audio", function()
  t.record(old.silence(1):isStatic(), love.audio.newSource("media/sound/sweep.ogg"):isStatic())
  t.record(love.audio.getDistanceModel())
  love.audio.setDistanceModel("linear clamped")
  t.record(love.audio.getDistanceModel())
  local stereo = old.silence(2)
  stereo:setPosition(1, 2)
  t.record(stereo:getPosition())
  t.record(stereo:isRelative(), stereo:getRolloff())
end)

t.test("files", function()
  love.filesystem.createDirectory("folder")
  love.filesystem.write("folder/a.txt", "text")
  local file = love.filesystem.newFile("folder/a.txt", "r")
  t.record(file:eof(), file:read(), file:eof())
  love.filesystem.getDirectoryItems("folder", t.record)
end)

t.test("ImageData is encoded into a file", function()
  for _, file in ipairs({ { "a.png" }, { "b.jpg" }, { "c.bmp" }, { "d.data", "tga" } }) do
    old.card(8):encode(unpack(file))
    t.record(love.image.newImageData(file[1]):getDimensions())
  end
  t.record(love.filesystem.read("b.jpg", 2))
end)

t.test("compressed textures have their old type", function()
  local function word(number) return string.char(number % 256, math.floor(number / 256), 0, 0) end
  local header = "DDS " .. word(124) .. word(0x1007) .. word(4) .. word(4) .. ("\0"):rep(56)
  local dds = header .. word(32) .. word(4) .. "DXT1" .. ("\0"):rep(40) .. ("\0"):rep(8)
  local data = love.image.newCompressedData(love.filesystem.newFileData(dds, "block.dds"))
  t.record(data:type(), data:typeOf("CompressedData"), data:getWidth())
end)

t.test("random sequences", function()
  local generator = love.math.newRandomGenerator()
  t.recordWithin(0, generator:random(), generator:random(10), generator:random(-5, 5), generator:getState())
  t.recordWithin(0, love.math.newRandomGenerator(7, 9):random())
  love.math.setRandomSeed(42)
  for _ = 1, 4 do t.recordWithin(0, love.math.random(), love.math.random(1e6), love.math.random(0.5, 9.5)) end
  t.recordWithin(1e-12, love.math.randomNormal(), love.math.randomNormal(3, 10))
end)

t.test("noise is simplex noise", function()
  local noise = love.math.noise
  for step = 1, 12 do
    local x, y, z, w = step * 0.37 - 2, step * step * 0.11, 3 - step * 0.83, step * 1.9 % 2.3
    t.recordWithin(1e-4, noise(x), noise(x, y), noise(x, y, z), noise(x, y, z, w))
  end
end)

t.test("threads have the same API", function()
  t.record(old.inThread("return love._version, love.math.newRandomGenerator(3):random(1e9)"))
end)

t.test("GIF files load", function()
  -- Two pixels, red and transparent. The codes are clear, 0, 1 and end.
  local gif = "GIF89a\2\0\1\0\128\0\0" .. "\255\0\0\0\0\0" .. "!\249\4\1\0\0\1\0" ..
    ",\0\0\0\0\2\0\1\0\0" .. "\2\2\68\10\0;"
  local file = love.filesystem.newFileData(gif, "two.gif")
  t.record(love.image.newImageData(file):getString())
  t.record(love.graphics.newImage(file):getDimensions())
end)
