local t = ...
local CLIP = "media/video/sound.ogv"
local new = love.video.newVideoStream

local function eventually(condition)
  for _ = 1, 5000 do
    if condition() then return true end
    love.timer.sleep(0.002)
  end
  return false
end

t.test("a stream opens paused at its start", function()
  for _, stream in ipairs({ new(CLIP), new(love.filesystem.newFile(CLIP)) }) do
    t.record(stream:type(), stream:typeOf("Stream"), stream:getFilename(), stream:isPlaying(), stream:tell())
  end
end)

t.test("play, pause, seek and rewind", function()
  local stream = new(CLIP)
  stream:seek(0.25)
  t.record(stream:tell())
  stream:play()
  t.record(stream:isPlaying(), eventually(function() return stream:tell() > 0.26 end))
  stream:pause()
  local paused = stream:tell()
  love.timer.sleep(0.02)
  t.record(stream:isPlaying(), stream:tell() == paused)
  stream:rewind()
  t.record(stream:tell())
end)

t.test("a stream stops playing at its end", function()
  local stream = new(CLIP)
  stream:seek(1.95)
  stream:play()
  t.record(eventually(function() return not stream:isPlaying() end))
end)

t.test("a stream follows a Source, another stream or the clock", function()
  local stream, other = new(CLIP), new(CLIP)
  local source = love.audio.newSource(CLIP, "stream")
  stream:setSync(source)
  other:setSync(stream)
  other:seek(0.5)
  t.record(source:tell(), stream:tell())
  stream:setSync()
  source:seek(1)
  t.record(stream:tell(), other:tell())
  other:play()
  t.record(source:isPlaying(), stream:isPlaying())
  other:pause()
  t.record(source:isPlaying())
  t.fails("Source or VideoStream or nil", stream.setSync, stream, 5)
end)

t.ours("the sound track seeks exactly", function()
  local whole, decoder = love.sound.newSoundData(CLIP), love.sound.newDecoder(CLIP, 2)
  decoder:seek(1.5)
  t.equal({ whole:getSampleCount(), decoder:decode():getSample(0) }, { 16000, whole:getSample(12000) })
end)

t.ours("other files are refused by name", function()
  local start = love.filesystem.newFileData(love.filesystem.read(CLIP, 3000), "start.ogv")
  t.fails("'start.ogv': it has no frames, or is cut off", new, start)
  t.fails("sweep.ogg': it has no Theora track", new, "media/sound/sweep.ogg")
  t.fails("sweep.mp3': it is not an Ogg file", new, "media/sound/sweep.mp3")
  t.fails("silent.ogv': it has no audio track", love.sound.newDecoder, "media/video/silent.ogv")
end)
