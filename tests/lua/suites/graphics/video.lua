local t = ...
local graphics = love.graphics
local CLIP, SILENT = "media/video/sound.ogv", "media/video/silent.ogv"

--- Plays the video so slowly that it stays on the frame that it is sought to.
local function crawling(video)
  local source = love.audio.newSource(CLIP, "static")
  source:setPitch(0.001)
  video:setSource(source)
  video:play()
  return video
end

--- The colours near the top and the bottom of the video, once the top has the red of `frame`.
local function colours(video, frame)
  local canvas = graphics.newCanvas(80, 48)
  for _ = 1, 1000 do
    canvas:renderTo(function() graphics.draw(video, 0, 0, 0, 2, 2) end)
    local pixels = canvas:newImageData()
    local top, bottom = { pixels:getPixel(76, 4) }, { pixels:getPixel(4, 44) }
    -- LÖVE decodes on another thread, and can be a frame behind.
    if math.abs(top[1] * 255 - 12 * frame) < 18 and top[3] > 0.5 then return top, bottom end
    love.timer.sleep(0.002)
  end
  error("frame " .. frame .. " was never shown")
end

t.test("a Video has a size, a stream and a filter", function()
  local video = graphics.newVideo(CLIP, { dpiscale = 3 })
  t.record(video:type(), video:typeOf("Drawable"), video:typeOf("Texture"), video:getStream():getFilename())
  t.record(video:getWidth(), video:getHeight(), video:getDimensions())
  t.record(video:getPixelWidth(), video:getPixelHeight(), video:getPixelDimensions())
  t.record(video:getFilter())
  video:setFilter("nearest", "linear")
  t.record(video:getFilter())
  local stream = love.video.newVideoStream(SILENT)
  t.check(graphics.newVideo(stream):getStream() == stream)
end)

t.test("the sound track becomes a Source unless that is declined", function()
  t.record(graphics.newVideo(CLIP):getSource():getType(), graphics.newVideo(CLIP, { audio = false }):getSource())
  t.record(graphics.newVideo(SILENT):getSource())
  t.fails("no audio track", graphics.newVideo, SILENT, { audio = true })
end)

t.test("playback goes through the Source", function()
  local video = graphics.newVideo(CLIP)
  local source = video:getSource()
  source:setPitch(0.01)
  video:seek(0.5)
  t.record(video:tell(), source:tell(), video:isPlaying())
  video:play()
  t.record(video:isPlaying(), source:isPlaying())
  video:pause()
  video:rewind()
  t.record(video:tell(), source:isPlaying())
  video:setSource(nil)
  video:seek(1)
  t.record(video:getSource(), video:tell(), source:tell())
  video:setSource(source)
  video:play()
  video:release()
  t.record(source:isPlaying())
end)

t.test("drawing shows the frame at the playhead, tinted by the colour", function()
  local video = crawling(graphics.newVideo(CLIP))
  video:seek(0.35)
  t.recordWithin(0.07, colours(video, 3))
  graphics.setColor(1, 0.5, 1)
  t.recordWithin(0.07, colours(video, 3))
end)

t.test("the picture starts black, and changes only while the video plays", function()
  local video, canvas = graphics.newVideo(CLIP), graphics.newCanvas(40, 24)
  canvas:renderTo(function() graphics.draw(video) end)
  t.record(canvas:newImageData():getPixel(5, 5))
  crawling(video):seek(0.75)
  colours(video, 7)
  video:getSource():stop()
  t.recordWithin(0.07, colours(video, 7))
end)

t.ours("each draw keeps the frame that it was made with", function()
  local video, canvas = crawling(graphics.newVideo(SILENT, { dpiscale = 2 })), graphics.newCanvas(60, 12)
  local frames = { 15, 2, 19 }
  canvas:renderTo(function()
    for index, frame in ipairs(frames) do
      video:seek(frame / 10 + 0.05)
      graphics.draw(video, (index - 1) * 20, 0)
    end
  end)
  local pixels = canvas:newImageData()
  for index, frame in ipairs(frames) do
    t.equal({ pixels:getPixel(index * 20 - 10, 2) }, { 12 * frame / 255, 60 / 255, 200 / 255, 1 }, 0.02)
    t.equal({ pixels:getPixel(index * 20 - 10, 10) }, { 0, 1, 0, 1 }, 0.02)
  end
end)

--- The number of the frame that a video shows at each of the times.
local function framesAt(name, content, times)
  local video = crawling(graphics.newVideo(love.video.newVideoStream(love.filesystem.newFileData(content, name))))
  local canvas, frames = graphics.newCanvas(40, 24), {}
  for index, time in ipairs(times) do
    video:seek(time)
    canvas:renderTo(function() graphics.draw(video) end)
    frames[index] = math.floor(canvas:newImageData():getPixel(20, 2) * 255 / 12 + 0.5)
  end
  return frames
end

t.ours("a picture stays until the granule position of the next", function()
  local content = love.filesystem.read("media/video/stills.ogv")
  t.equal(framesAt("stills.ogv", content, { 0.45, 0.55, 1.45, 1.55, 0.95 }), { 0, 5, 10, 15, 5 })
end)

t.ours("a video plays up to where it is cut off, and past bytes that are not Ogg", function()
  local content = love.filesystem.read(SILENT)
  local last = content:match(".*()OggS")
  t.equal(framesAt("junk.ogv", content:sub(1, last - 1) .. "junk" .. content:sub(last), { 1.95 }), { 19 })
  t.equal(framesAt("cut.ogv", content:sub(1, -2), { 0.55, 1.95 }), { 5, 18 })
end)

t.test("a shader reads the picture with VideoTexel", function()
  graphics.setShader(graphics.newShader([[
    void effect() { love_PixelColor = VideoTexel(VaryingTexCoord.xy) * vec4(1.0, 0.25, 1.0, 1.0); }
  ]]))
  local video = crawling(graphics.newVideo(CLIP))
  video:seek(0.55)
  t.recordWithin(0.07, colours(video, 5))
end)

t.test("_newVideo opens a video with no sound", function()
  local video = graphics._newVideo(CLIP, 2)
  t.record(video:getSource(), video:getDimensions())
end)
