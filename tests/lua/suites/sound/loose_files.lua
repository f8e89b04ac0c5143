-- Files that break their format's rules, as recorders, taggers and downloads leave them.
local t = ...
local ogg, sounds = require("media.ogg"), require("media.sound")
local patched = require("harness.damage").patched
local newDecoder, newSoundData = love.sound.newDecoder, love.sound.newSoundData

local ID3V1, ID3V2 = "TAG" .. (" "):rep(125), "ID3\3\0\0\0\0\0\20" .. ("\0"):rep(20)
local JUNK = ("no sound "):rep(40)

local function pack(...) return love.data.pack("string", ...) end
local function sweep(kind) return (love.filesystem.read("media/sound/sweep." .. kind)) end

local function record(name, content)
  local data = newSoundData(sounds.file(name, content))
  local count, samples = data:getSampleCount(), {}
  t.record(count, data:getSampleRate(), data:getChannelCount())
  for index = 1, 5 do samples[index] = data:getSample(math.floor((count - 1) * index / 5), 1) end
  t.recordWithin(1e-4, samples)
end

t.test("a WAV file's sizes may be wrong", function()
  local file = sounds.wave(100, 16, 2)
  for _, size in ipairs({ 0, 36, 2 ^ 32 - 1 }) do record("riff.wav", patched(file, 4, pack("<I4", size))) end
  for _, size in ipairs({ 201, 9000, 2 ^ 32 - 1 }) do record("data.wav", patched(file, 40, pack("<I4", size))) end
  record("block.wav", patched(file, 28, pack("<I4I2", 1, 0)))
  record("cut.wav", file:sub(1, 244))
end)

t.test("a WAV file's other chunks may hold anything", function()
  local file = sounds.wave(100, 24, 1)
  for _, chunk in ipairs({ "LIST\0\0\0\0", "LIST\7\0\0\0INFOabc\0", "fact\0\0\0\0" }) do
    record("chunk.wav", patched(file:sub(1, 36) .. chunk .. file:sub(37), 4, pack("<I4", #file + #chunk - 8)))
  end
  record("format.wav", patched(file:sub(1, 36), 16, "\20") .. "\2\0ab" .. file:sub(37))
end)

t.ours("a WAV file whose sizes were never filled in plays whole", function()
  local file = patched(patched(sounds.wave(100, 16, 2), 4, "\0\0\0\0"), 40, "\0\0\0\0")
  t.equal(newSoundData(sounds.file("a.wav", file)):getSampleCount(), 100)
end)

t.test("an MP3 file may be of layer II, or be wrapped in WAV", function()
  record("layer2.mp3", sweep("mp2"))
  record("tags.mp3", ID3V2 .. sweep("mp2") .. ID3V1)
  local header = patched(sounds.wave(0, 16, 1), 20, "\80\0")
  record("wrapped.mp3", patched(header, 40, pack("<I4", #sweep("mp2"))) .. sweep("mp2"))
end)

t.test("a FLAC file may have bytes around it, or be cut off", function()
  local file = sweep("flac")
  for _, content in ipairs({ file .. ID3V1, ID3V2 .. file .. JUNK, file:sub(1, #file / 2), file .. file }) do
    record("a.flac", content)
  end
end)

local function editedOgg(edit)
  local pages = ogg.pages(sweep("ogg"))
  edit(pages[#pages], pages)
  return ogg.file(pages)
end

t.test("an Ogg file's last page may be wrong or missing", function()
  record("flag.ogg", editedOgg(function(last) last.flags = last.flags - ogg.LAST end))
  for _, change in ipairs({ -20, -9000, 9000 }) do
    record("granule.ogg", editedOgg(function(last) last.granule = last.granule + change end))
  end
  record("cut.ogg", sweep("ogg"):sub(1, -100))
  record("tagged.ogg", sweep("ogg") .. ID3V1)
end)

t.test("an Ogg file's granule positions need not start at 0", function()
  local file = editedOgg(function(_, pages)
    for index = 3, #pages do pages[index].granule = pages[index].granule + 50000 end
  end)
  record("late.ogg", file)
  t.record(newDecoder(sounds.file("late.ogg", file)):getDuration())
end)

t.ours("an Ogg file with no granule positions is measured", function()
  local file = sounds.file("a.ogg", editedOgg(function(_, pages)
    for _, page in ipairs(pages) do page.granule = -1 end
  end))
  t.equal(newDecoder(file):getDuration(), newSoundData(file):getDuration(), 1e-6)
  t.equal(newDecoder(file):getDuration(), 2, 0.05)
end)

t.ours("joined Ogg files play in turn, in the format of the first", function()
  local one, file = newSoundData("media/sound/sweep.ogg"), sweep("ogg"):rep(2) .. sweep("opus")
  local whole, decoder = newSoundData(sounds.file("a.ogg", file)), newDecoder(sounds.file("a.ogg", file), 4)
  t.equal({ whole:getSampleRate(), whole:getDuration(), decoder:getDuration() }, { 22050, 6, 6 }, 1e-3)
  t.check(whole:getString():sub(1, 2 * one:getSize()) == one:getString():rep(2))
  for _, frame in ipairs({ 40000, 3000, 25000 }) do
    t.equal(whole:getSample(88200 + frame, 1), one:getSample(frame, 1), 0.04)
    for _, start in ipairs({ 88200, 0, 44100 }) do
      decoder:seek((start + frame + 0.5) / 22050)
      t.equal(decoder:decode():getSample(0), whole:getSample(start + frame, 1), 1e-3)
    end
  end
end)
