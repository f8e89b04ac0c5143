local t = ...
local sounds = require("media.sound")
local audio = love.audio
local OGG = "media/sound/sweep.ogg"

local function silence(seconds, channels)
  return audio.newSource(love.sound.newSoundData(8000 * seconds, 8000, 16, channels or 1))
end

t.test("Sources come from files, Decoders and SoundData", function()
  for _, source in ipairs({
    audio.newSource(OGG, "static"),
    audio.newSource(love.filesystem.newFile(OGG), "stream"),
    audio.newSource(love.sound.newDecoder(OGG), "static"),
    audio.newSource(love.sound.newSoundData(OGG), "stream"),
    silence(1, 6),
  }) do
    t.record(source:getType(), source:getChannelCount(), source:getChannels(), source:getFreeBufferCount())
    t.record(source:getDuration(), source:getDuration("samples"), source:tell(), source:isPlaying())
  end
  t.recordError(audio.newSource, OGG, "queue")
  t.recordError(audio.newSource, OGG, "loud")
  t.recordError(silence, 1, 3)
  t.fails("string expected", audio.newSource, OGG)
  t.fails("SoundData expected", audio.newSource, {}, "static")
  t.fails("missing.ogg", audio.newSource, "missing.ogg", "static")
end)

t.test("volume, pitch and looping", function()
  local source = silence(1)
  local function settings(of) t.record(of:getVolume(), of:getPitch(), of:isLooping(), of:getVolumeLimits()) end
  settings(source)
  source:setVolume(1.5)
  source:setPitch(0.3)
  source:setLooping(true)
  source:setVolumeLimits(0.25, 0.5)
  settings(source)
  settings(source:clone())
  for _, pitch in ipairs({ 0, -1, 0 / 0, 1 / 0 }) do t.recordError(source.setPitch, source, pitch) end
  t.recordError(source.setVolumeLimits, source, 0.5, 2)
end)

t.test("play, pause, seek and stop", function()
  for _, source in ipairs({ silence(60), audio.newSource(OGG, "stream") }) do
    source:setPitch(0.01)
    source:seek(0.5)
    t.record(source:tell(), source:tell("samples"), source:clone():tell())
    source:stop()
    t.record(source:tell(), source:play(), source:isPlaying(), source:clone():isPlaying())
    source:pause()
    t.record(source:isPlaying(), audio.getActiveSourceCount(), audio.getSourceCount())
    source:seek(1234, "samples")
    t.record(source:tell("samples"), source:isPlaying(), source:play())
    source:stop()
    t.record(source:tell(), source:isPlaying(), audio.getActiveSourceCount())
    t.fails("negative position", source.seek, source, -1)
    t.recordError(source.tell, source, "minutes")
  end
end)

t.test("seeking past the end stops a Source unless it loops", function()
  local source = silence(60)
  for _, looping in ipairs({ false, true }) do
    source:setLooping(looping)
    source:play()
    source:seek(100)
    t.record(source:isPlaying(), source:tell() < 30)
  end
  source:stop()
end)

t.test("Sources are played, paused and stopped together", function()
  local a, b, c = silence(60), silence(60), silence(60)
  local function states() t.record(a:isPlaying(), b:isPlaying(), c:isPlaying(), audio.getActiveSourceCount()) end
  t.record(audio.play(a, b), audio.play({ c }), audio.play({}))
  states()
  t.record(audio.pause(a))
  states()
  local paused = audio.pause()
  t.record(#paused)
  states()
  audio.play(paused)
  audio.stop({ b })
  states()
  audio.stop()
  states()
  t.fails("Source expected", audio.play)
  t.fails("Source expected", audio.stop, nil)
end)

t.test("64 Sources play at once, and on after they are dropped", function()
  local source = silence(60)
  for _ = 1, 63 do source:clone():play() end
  collectgarbage()
  t.record(audio.play(source, source:clone()), source:isPlaying(), audio.getActiveSourceCount())
  t.record(source:play(), source:clone():play(), audio.getActiveSourceCount())
  audio.stop()
end)

t.test("without a device a Source ends by itself", function()
  for _, kind in ipairs({ "static", "stream" }) do
    local source = audio.newSource(sounds.file("short.wav", sounds.wave(200, 16, 1)), kind)
    source:play()
    t.record(t.eventually(function() return audio.getActiveSourceCount() == 0 end), source:isPlaying(), source:tell())
  end
end)

t.test("a queue takes buffers until it is full, and frees them as they play", function()
  local queue, data = audio.newQueueableSource(8000, 16, 1, 3), love.sound.newSoundData(100, 8000, 16, 1)
  local function state() t.record(queue:getFreeBufferCount(), queue:getDuration("samples")) end
  t.record(queue:getType(), queue:queue(data), queue:queue(data, 20), queue:queue(data, 0))
  state()
  t.record(queue:queue(data:getPointer(), 10, 60, 8000, 16, 1), queue:queue(data, 10, 20))
  state()
  t.record(queue:clone():getFreeBufferCount(), queue:play())
  t.check(t.eventually(function() return audio.getActiveSourceCount() == 0 end))
  t.record(queue:getFreeBufferCount(), queue:play(), queue:isPlaying())
  t.record(audio.newQueueableSource(8000, 8, 2):getFreeBufferCount())
  t.record(audio.newQueueableSource(8000, 8, 2, 1000):getFreeBufferCount())
end)

t.test("a queue refuses what does not fit it", function()
  local queue, data = audio.newQueueableSource(8000, 16, 1), love.sound.newSoundData(100, 8000, 16, 1)
  t.recordError(queue.queue, queue, love.sound.newSoundData(100))
  t.recordError(queue.queue, queue, data, 3)
  t.recordError(queue.queue, queue, data, 100, 102)
  t.recordError(queue.queue, queue, data, -2, 2)
  t.recordError(queue.queue, silence(1), data)
  t.recordError(queue.setLooping, queue, true)
  t.fails("SoundData or lightuserdata", queue.queue, queue, "text")
end)

t.ours("a headless game has no recording devices", function()
  t.equal(audio.getRecordingDevices(), {})
end)

t.test("a thread shares Sources, SoundData and Decoders", function()
  local source, data = silence(60), love.sound.newSoundData(1)
  local thread = love.thread.newThread([[
    require("love.sound")
    require("love.audio")
    local source, data, decoder = ...
    source:play()
    data:setSample(0, decoder:getDuration() / 4)
  ]])
  thread:start(source, data, love.sound.newDecoder(OGG))
  thread:wait()
  t.record(thread:getError(), source:isPlaying(), data:getSample(0))
  source:stop()
end)
