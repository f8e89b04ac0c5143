local t = ...
local kit = require("harness.kit")

for _, folder in pairs(kit.assets.folders) do love.filesystem.createDirectory(folder) end

-- Four frames of 4 by 4 pixels: red, green, blue and white.
local pixels = love.image.newImageData(8, 8)
local COLORS = { { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 0, 0, 1, 1 }, { 1, 1, 1, 1 } }
pixels:mapPixel(function(x, y) return unpack(COLORS[math.floor(x / 4) + math.floor(y / 4) * 2 + 1]) end)
pixels:encode("png", "images/four.png")

-- A minute of silence, which no test outlasts.
local SAMPLES = 8000 * 60
local wave = love.data.pack("string", "<c4I4c8I4I2I2I4I4I2I2c4I4",
  "RIFF", 36 + SAMPLES, "WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, "data", SAMPLES) .. ("\128"):rep(SAMPLES)
for _, path in ipairs({ "sounds/hum.wav", "music/one.wav", "music/two.WAV" }) do love.filesystem.write(path, wave) end

t.test("assets load once, by name", function()
  local image = kit.assets.image("four")
  t.check(image == kit.assets.image("four") and image == kit.assets.image("four.png"))
  t.check(kit.assets.font(20) == kit.assets.font(20) and kit.assets.font(20) ~= kit.assets.font(21))
  t.equal({ kit.assets.sound("hum"):getType(), kit.assets.music("two"):getType() }, { "static", "stream" })
  love.filesystem.write("shaders/flat.glsl", "vec4 effect(vec4 c, Image i, vec2 a, vec2 b) { return c; }")
  t.equal(kit.assets.shader("flat"):type(), "Shader")
  t.fails("There is no image 'five': looked for images/five, also with .png", kit.assets.image, "five")
  t.fails("There is no font 'serif'", kit.assets.font, 12, "serif")
  kit.assets.clear()
  t.check(image ~= kit.assets.image("four"))
end)

local function colorAt(scene, x, y)
  local canvas = love.graphics.newCanvas(40, 40)
  canvas:renderTo(function()
    love.graphics.clear(0, 0, 0, 1)
    scene:render()
  end)
  return { (love.graphics.readbackTexture or canvas.newImageData)(canvas):getPixel(x, y) }
end

t.test("a sprite is drawn at its actor: centred, mirrored, turned, tinted or hidden", function()
  local scene = kit.Scene()
  local actor = scene:add(kit.Actor({ x = 20, y = 20, scale = 4 }))
  local sprite = actor:add(kit.Sprite({ image = "four" }))
  t.equal(colorAt(scene, 10, 10), COLORS[1])
  sprite.scaleX = -1
  t.equal(colorAt(scene, 10, 10), COLORS[2])
  sprite.scaleX, actor.angle = 1, math.pi / 2
  t.equal(colorAt(scene, 10, 10), COLORS[3])
  sprite.sheet, sprite.frame = kit.Sheet({ image = "four", frameWidth = 4 }), 4
  sprite.color, sprite.alpha = { 1, 1, 0 }, 0.5
  t.equal(colorAt(scene, 20, 20), { 0.5, 0.5, 0, 1 }, 0.01)
  actor.visible = false
  t.equal(colorAt(scene, 20, 20), { 0, 0, 0, 1 })
  t.fails("A sprite's image must be", kit.Sprite, {})
end)

t.test("a sheet numbers its frames by rows", function()
  local sheet = kit.Sheet({ image = "four", frameWidth = 4, frameHeight = 2 })
  t.equal({ sheet.count, sheet:quad(4):getViewport() }, { 8, 4, 2, 4, 2 })
  t.fails("frame must be a whole number from 1 to 8, not 9", sheet.quad, sheet, 9)
end)

t.test("clips loop, or finish once", function()
  local frames, finishes = {}, 0
  local animation = kit.Animation({
    sheet = kit.Sheet({ image = "four", frameWidth = 4 }), clip = "run",
    clips = { run = { frames = { 1, 2 }, fps = 10 }, hit = { frames = { 3, 4 }, fps = 10, loop = false } },
    onFinish = function() finishes = finishes + 1 end,
  })
  for step = 1, 7 do
    if step <= 4 then animation:play(step < 4 and "run" or "hit") end
    frames[step] = animation.frame
    animation:update(0.1)
  end
  t.equal({ frames, finishes, animation.finished }, { { 1, 2, 1, 3, 4, 4, 4 }, 1, true })
  t.fails("Unknown clip 'fly'", animation.play, animation, "fly")
end)

t.test("effects overlap up to a limit, and follow their group", function()
  local first, spoken = kit.sound.play("hum", { volume = 0.5 }), kit.sound.play("hum", { group = "speech" })
  kit.sound.setVolume("effects", 0.5)
  t.equal({ first:getVolume(), spoken:getVolume(), kit.sound.getVolume("effects") }, { 0.25, 1, 0.5 })
  kit.sound.stop("speech")
  t.equal({ first:isPlaying(), spoken:isPlaying() }, { true, false })
  for _ = 1, 20 do kit.sound.play("hum") end
  t.equal(love.audio.getActiveSourceCount(), 8)
  kit.sound.stop()
  t.equal(love.audio.getActiveSourceCount(), 0)
  t.fails("volume must be a number from 0 to 1", kit.sound.setVolume, "music", 50)
end)

t.test("one piece of music plays at a time, looping", function()
  kit.sound.setVolume("music", 0.25)
  local one = kit.sound.playMusic("one")
  local two = kit.sound.playMusic("two")
  t.equal({ one:isPlaying(), two:isPlaying(), two:isLooping(), two:getVolume() }, { false, true, true, 0.25 })
  kit.sound.stop("music")
end)

t.test("music crosses over at even loudness, and can turn round", function()
  kit.sound.setVolume("music", 1)
  local one = kit.sound.playMusic("one")
  local two = kit.sound.playMusic("two", { fade = 2 })
  t.equal({ one:getVolume(), two:getVolume(), two:isPlaying() }, { 1, 0, true })
  for _ = 1, 4 do kit.Stage():update(0.25) end
  t.equal({ one:getVolume(), two:getVolume() }, { 0.5 ^ 0.5, 0.5 ^ 0.5 }, 1e-6)
  kit.sound.playMusic("one", { fade = 1 })
  t.equal({ one:getVolume(), two:getVolume() }, { 0.5 ^ 0.5, 0.5 ^ 0.5 }, 1e-6)
  for _ = 1, 60 do
    kit.sound.playMusic("one", { fade = 1 })
    kit.sound.update(1 / 60)
  end
  t.equal({ one:getVolume(), one:isPlaying(), two:isPlaying() }, { 1, true, false })
  kit.sound.stop()
end)

t.test("effects and groups fade", function()
  kit.sound.setVolume("effects", 1)
  local hum = kit.sound.play("hum", { fade = 1, volume = 0.5 })
  kit.sound.update(1 / 3)
  t.equal(hum:getVolume(), 0.25, 1e-6)
  kit.sound.update(5)
  kit.sound.setVolume("effects", 0.5, 2)
  kit.sound.update(1)
  t.equal({ hum:getVolume(), kit.sound.getVolume("effects") }, { 0.375, 0.5 }, 1e-6)
  kit.sound.stop("effects", 1)
  kit.sound.update(0.9)
  t.check(hum:isPlaying())
  kit.sound.update(0.1)
  t.check(not hum:isPlaying())
  t.equal(kit.sound.play("hum"):getVolume(), 0.5)
  kit.sound.stop()
  t.fails("fade must be a number from 0 up", kit.sound.stop, "music", -1)
end)

t.test("a loop can be stopped after the assets are cleared", function()
  local hum = kit.sound.play("hum", { loop = true })
  kit.assets.clear()
  collectgarbage()
  collectgarbage()
  kit.sound.stop()
  t.check(not hum:isPlaying())
end)

t.test("a damaged file is named, at the game's line", function()
  for path, load in pairs({
    ["images/bad.png"] = kit.assets.image, ["sounds/bad.ogg"] = kit.assets.sound,
    ["shaders/bad.glsl"] = kit.assets.shader, ["fonts/bad.ttf"] = function(name) return kit.assets.font(9, name) end,
  }) do
    love.filesystem.write(path, "nothing of use")
    local message = t.fails(path, function() load("bad") end)
    t.check(message:find("^suites/kit/media.lua:%d+: " .. path), message)
  end
end)
