local t = ...
local sounds = require("media.sound")
local newDecoder, newSoundData = love.sound.newDecoder, love.sound.newSoundData
local SWEEPS = { "media/sound/sweep.ogg", "media/sound/sweep.mp3", "media/sound/sweep.flac" }

local function format(sound)
  return sound:getSampleRate(), sound:getBitDepth(), sound:getChannelCount(), sound:getDuration()
end

local function samples(data, first, step, count)
  local list = {}
  for index = 1, count do list[index] = data:getSample(first + (index - 1) * step) end
  return list
end

t.test("Ogg, tagged MP3 and FLAC decode to the same length and samples", function()
  for _, name in ipairs(SWEEPS) do
    local data = newSoundData(name)
    t.record(data:getSampleCount(), format(data))
    t.equal(newDecoder(name):getDuration(), 2, 0.04)
    t.recordWithin(1e-4, samples(data, 0, 4409, 11))
  end
end)

t.test("WAV of every depth decodes", function()
  for _, bits in ipairs({ 8, 16, 24, 32, "float" }) do
    local data = newSoundData(sounds.file("Ramp 소리.WAV", sounds.wave(100, bits, 2)))
    t.record(data:getSampleCount(), format(data))
    t.recordWithin(1e-4, samples(data, 0, 33, 7))
  end
end)

t.test("decode gives chunks and then nil", function()
  local decoder = newDecoder(sounds.file("ramp.wav", sounds.wave(250, 16, 1)), 200)
  for _ = 1, 3 do
    local chunk = decoder:decode()
    t.record(chunk:getSampleCount(), chunk:getSample(0))
  end
  t.record(decoder:decode())
  t.record(decoder:clone():decode():getSample(0), decoder:getChannels(), decoder:type())
  decoder:seek(0.025)
  t.record(newSoundData(decoder):getSampleCount())
  t.fails("negative position", decoder.seek, decoder, -1)
end)

t.test("tracker modules play their note for their length", function()
  for _, kind in ipairs({ "mod", "xm", "s3m", "it" }) do
    local file = sounds.file("song." .. kind, sounds[kind]())
    local data, rises = newSoundData(file), 0
    for frame = 44100, 88199 do
      if data:getSample(frame, 1) <= 0 and data:getSample(frame + 1, 1) > 0 then rises = rises + 1 end
    end
    t.recordWithin(0.01, rises, data:getSampleRate(), data:getChannelCount())
    t.equal(data:getDuration(), 64 * 0.06, 0.05)
  end
end)

local function edited(file, offset, ...)
  return file:sub(1, offset) .. string.char(...) .. file:sub(offset + select("#", ...) + 1)
end

--- A module whose last row jumps to its first.
local function jumping() return sounds.file("song.mod", edited(sounds.mod(), 1084 + 63 * 16 + 2, 0x0b, 0)) end

t.test("a module that jumps back plays for ever, and one with a restart position ends", function()
  local restarting = edited(edited(sounds.mod(), 950, 2), 951, 1)
  for _, file in ipairs({ jumping(), sounds.file("song.mod", restarting) }) do
    local decoder, chunk = newDecoder(file, 4 * 44100), nil
    for _ = 1, 12 do chunk = decoder:decode() end
    t.record(chunk ~= nil)
  end
end)

t.ours("the SoundData of an endless module holds one round", function()
  t.equal(newSoundData(jumping()):getDuration(), 64 * 0.06, 0.001)
end)

t.test("modules are as loud on each side as in LÖVE", function()
  local modules = {
    sounds.mod(), sounds.mod(8), sounds.mod(24), sounds.xm(), sounds.s3m(), sounds.it(),
    edited(sounds.s3m(), 51, 0x90), edited(sounds.it(), 49, 100), edited(sounds.it(), 64, 0),
  }
  for _, content in ipairs(modules) do
    local data, power = newSoundData(sounds.file("song", content)), { 0, 0 }
    for frame = 44100, 88199 do
      for side = 1, 2 do power[side] = power[side] + data:getSample(frame, side) ^ 2 / 44100 end
    end
    t.recordWithin(0.003, math.sqrt(power[1]), math.sqrt(power[2]))
  end
end)

t.ours("Opus decodes to the samples that libopus gives", function()
  local data = newSoundData("media/sound/sweep.opus")
  t.equal({ format(data) }, { 48000, 16, 2, 2 })
  t.equal(samples(data, 1000, 27001, 8), { 0.0118, -0.0977, 0.0919, 0.0768, -0.0733, -0.0493, 0.0592, -0.0087 }, 1e-4)
end)

t.ours("ADPCM decodes to the sweep that was encoded", function()
  local data = newSoundData("media/sound/sweep-adpcm.wav")
  for frame = 100, 4400, 430 do
    local time = frame / 22050
    t.equal(data:getSample(frame), (0.25 * math.sin(600 * time * (1 + time)) + 0.1 * math.sin(900 * time)) / 2, 0.01)
  end
end)

t.ours("seeking lands on the exact sample", function()
  for _, name in ipairs({ "media/sound/sweep.mp2", "media/sound/sweep.opus", unpack(SWEEPS) }) do
    local whole, decoder = newSoundData(name), newDecoder(name, 64)
    for _, frame in ipairs({ 40000, 1, 30001, 9000, 44000, 20480, 0, 25000 }) do
      decoder:seek((frame + 0.5) / whole:getSampleRate())
      t.equal(samples(decoder:decode(), 0, 1, 32), samples(whole, frame * whole:getChannelCount(), 1, 32), 1e-4)
    end
    decoder:seek(1 / 0)
    t.equal(decoder:decode(), nil)
  end
end)

t.ours("a module can seek and rewind", function()
  local decoder = newDecoder(sounds.file("song.XM", sounds.xm()))
  local start = decoder:decode():getString()
  decoder:seek(3)
  t.equal(newSoundData(decoder):getDuration(), decoder:getDuration() - 3, 0.001)
  decoder:seek(0)
  t.check(decoder:decode():getString() == start)
end)

t.ours("the content decides the format, not the name", function()
  t.equal(newDecoder(sounds.file("wrong.mp3", sounds.wave(800, 16, 1))):getDuration(), 0.1)
  local mp3 = love.filesystem.read(SWEEPS[2])
  t.equal(newDecoder(sounds.file("wrong.ogg", mp3)):getDuration(), 2)
  t.fails("it is not Ogg Vorbis", newDecoder, sounds.file("bundle.dat", ("text "):rep(9000) .. mp3))
end)

t.ours("empty and foreign files, and those cut off in their header, are errors that name the file", function()
  t.fails("'empty.ogg': the file is empty", newDecoder, sounds.file("empty.ogg", ""))
  t.fails("'notes.wav': it is not Ogg Vorbis", newDecoder, sounds.file("notes.wav", ("text "):rep(50)))
  t.fails("'a.xm': it is not a whole", newDecoder, sounds.file("a.xm", sounds.xm():sub(1, 200)))
  local files = { ["a.wav"] = sounds.wave(9000, 16, 1) }
  for _, name in ipairs({ SWEEPS[1], SWEEPS[3] }) do files[name] = love.filesystem.read(name) end
  for name, content in pairs(files) do
    for _, size in ipairs({ 3, 20, 40 }) do t.fails(name, newSoundData, sounds.file(name, content:sub(1, size))) end
  end
end)

t.ours("an MP3 file may be cut or joined anywhere", function()
  local content = love.filesystem.read(SWEEPS[2])
  local head, tail = content:sub(1, 3400), content:sub(3401)
  for part, seconds in pairs({ [head] = 1, [tail] = 1, [head .. tail:sub(1, -129) .. tail] = 3 }) do
    local file = sounds.file("part.mp3", part)
    t.equal(newDecoder(file):getDuration(), newSoundData(file):getDuration(), 1e-6)
    t.equal(newDecoder(file):getDuration(), seconds, 0.1)
  end
end)
