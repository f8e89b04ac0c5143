local t = ...
local audio = love.audio

local function source(channels) return audio.newSource(love.sound.newSoundData(10, 8000, 16, channels)) end

local function recordListener()
  t.record(audio.getVolume(), audio.getDopplerScale(), audio.getDistanceModel())
  t.record({ audio.getPosition() }, { audio.getVelocity() }, { audio.getOrientation() })
end

local function recordSource(of)
  t.record({ of:getPosition() }, { of:getVelocity() }, { of:getDirection() }, { of:getCone() })
  t.record(of:isRelative(), of:getRolloff(), of:getAttenuationDistances())
end

t.test("the listener keeps its settings and ignores impossible ones", function()
  recordListener()
  audio.setVolume(2.5)
  audio.setDopplerScale(0.5)
  audio.setDistanceModel("linear")
  audio.setPosition(1, 2)
  audio.setVelocity(3, 4, 5)
  audio.setOrientation(0, 2, 0, 0, 0, 3)
  recordListener()
  audio.setVolume(-1)
  audio.setDopplerScale(-1)
  audio.setPosition(0 / 0, 0)
  audio.setVelocity(1 / 0, 0)
  recordListener()
  t.recordError(audio.setDistanceModel, "far")
  t.record(audio.setMixWithSystem(true))
end)

t.test("a mono Source keeps its placement, and so does its clone", function()
  local mono = source(1)
  recordSource(mono)
  t.record(mono:getAirAbsorption())
  mono:setPosition(1, 2)
  mono:setVelocity(3, 4, 5)
  mono:setDirection(0, -1)
  mono:setRelative(true)
  mono:setRolloff(0.5)
  mono:setAirAbsorption(2)
  mono:setAttenuationDistances(10, 1 / 0)
  for _, cone in ipairs({ { 1, 2, 0.25, 0.5 }, { math.pi / 2, math.pi }, { math.rad(30), math.pi * 2 } }) do
    mono:setCone(unpack(cone))
    recordSource(mono)
  end
  recordSource(mono:clone())
  t.record(mono:getAirAbsorption())
  t.recordError(mono.setRolloff, mono, -1)
  t.recordError(mono.setAirAbsorption, mono, -1)
  t.recordError(mono.setAttenuationDistances, mono, -1, 2)
end)

t.test("a stereo Source has no place", function()
  local stereo = source(2)
  t.recordError(stereo.setPosition, stereo, 1, 2)
  t.recordError(stereo.getRolloff, stereo)
end)
