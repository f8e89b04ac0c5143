local t = ...
local new = love.sound.newSoundData

local function describe(data)
  return data:getSampleCount(), data:getSampleRate(), data:getBitDepth(), data:getChannelCount(),
    data:getDuration(), data:getSize()
end

t.test("new data is silent and has the format asked for", function()
  t.record(describe(new(100)))
  local data = new(3, 8000, 8, 3)
  t.record(describe(data))
  t.record(data:getString(), data:getChannels(), data:type(), data:typeOf("Data"))
end)

t.test("a bad format is refused", function()
  t.recordError(new, 0)
  t.recordError(new, 1, -5)
  t.recordError(new, 1, 8000, 24)
  t.recordError(new, 1, 8000, 16, 0)
end)

t.test("samples are rounded and wrapped", function()
  for _, bits in ipairs({ 8, 16 }) do
    local data = new(4, 8000, bits, 2)
    for index, value in ipairs({ 1, -1, 0.3, -0.3, 1.5, -1.25 }) do data:setSample(index - 1, value) end
    data:setSample(3.5, 2, 0.5)
    t.record(data:getString(), data:getSample(2), data:getSample(1, 2), data:getSample(4.9), data:getSample(7))
  end
end)

t.test("indices are checked", function()
  local data = new(4)
  for _, index in ipairs({ -0.5, 8, 0 / 0, 1 / 0 }) do
    t.recordError(data.getSample, data, index)
    t.recordError(data.setSample, data, index, 0)
  end
  t.recordError(data.getSample, data, 0, 3)
  t.recordError(data.setSample, data, 0, 0, 1)
  t.fails("number", data.setSample, data, 0)
  t.fails("number", data.getSample, data, 0, false)
end)

t.test("a clone has samples of its own", function()
  local data = new(2)
  data:setSample(0, 0.5)
  local clone = data:clone()
  data:setSample(0, 0)
  t.record(clone:getSample(0), describe(clone))
end)

t.ours("the fast path agrees with the binding", function()
  for _, bits in ipairs({ 8, 16 }) do
    local fast, slow = new(400, 8000, bits, 1), new(400, 8000, bits, 1)
    for index = 0, 399 do
      fast:setSample(index, index / 150 - 1.3)
      slow:setSample(tostring(index), index / 150 - 1.3)
      t.equal(fast:getSample(index), slow:getSample(tostring(index)))
    end
  end
end)

t.ours("released and oversized data are errors", function()
  local data = new(4)
  data:getSample(0)
  t.check(data:release())
  t.fails("released", data.getSample, data, 0)
  t.fails("SoundData expected", data.setSample, nil, 0, 0)
  t.fails("2 GiB", new, 1e12, 44100, 16, 1e9)
end)
