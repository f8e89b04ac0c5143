local t = ...
local audio = love.audio

local function newSource() return audio.newSource(love.sound.newSoundData(10)) end

t.test("scene effects are set, read back and removed", function()
  t.record(audio.isEffectsSupported(), audio.getMaxSceneEffects(), audio.getMaxSourceEffects())
  t.record(audio.setEffect("hall", { type = "reverb", decaytime = 99, highlimit = true, volume = 0.5 }))
  t.record(audio.setEffect("choir", { type = "chorus", waveform = "sine" }))
  t.record(audio.getActiveEffects(), audio.getEffect("hall"), audio.getEffect("choir", { kept = 1 }))
  t.record(audio.setEffect("hall", { type = "echo" }), audio.getEffect("hall"))
  t.record(audio.setEffect("hall", false), audio.setEffect("choir"), audio.setEffect("choir"))
  t.record(audio.getActiveEffects(), audio.getEffect("hall"))
end)

t.test("bad settings are refused", function()
  local source = newSource()
  t.fails("Effect type not spec", audio.setEffect, "x", {})
  t.fails("Filter type not spec", source.setFilter, source, {})
  t.recordError(audio.setEffect, "x", { type = "wah" })
  t.recordError(source.setFilter, source, { type = "notch" })
  t.fails("Invalid 'echo' Effect parameter: gain", audio.setEffect, "x", { type = "echo", gain = 1 })
  t.fails("parameter: lowgain", source.setFilter, source, { type = "lowpass", lowgain = 1 })
  t.fails("number expected", audio.setEffect, "x", { type = "echo", delay = {} })
  t.fails("Invalid waveform type", audio.setEffect, "x", { type = "flanger", waveform = "wobbly" })
  t.fails("table expected", audio.setEffect, "x", true)
end)

t.test("a Source has a filter", function()
  local source = newSource()
  t.record(source:getFilter())
  t.record(source:setFilter({ type = "bandpass", lowgain = 0.5, volume = 2 }))
  t.record(source:getFilter(), source:clone():getFilter({ kept = 1 }))
  t.record(source:setFilter(), source:getFilter())
end)

t.test("a Source feeds effects that exist", function()
  local source = newSource()
  audio.setEffect("a", { type = "equalizer" })
  audio.setEffect("b", { type = "compressor", enable = false })
  t.record(source:setEffect("a"), source:setEffect("b", { type = "lowpass", highgain = 0.25 }), source:setEffect("c"))
  t.record(source:clone():getActiveEffects())
  t.record({ source:getEffect("a") }, { source:getEffect("b") }, source:getEffect("c"))
  t.record(source:setEffect("a", false), source:setEffect("a", false), source:setEffect("b", true))
  t.record(source:getActiveEffects(), source:getEffect("b"))
  audio.setEffect("a")
  audio.setEffect("b")
end)

t.test("effects are limited in number", function()
  local source, scene, sends = newSource(), 0, 0
  for index = 1, 70 do
    if audio.setEffect("e" .. index, { type = "distortion" }) then scene = scene + 1 end
    if source:setEffect("e" .. index) then sends = sends + 1 end
  end
  t.record(scene, sends)
end)
