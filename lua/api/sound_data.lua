-- SoundData:getSample and setSample as plain memory accesses, which the JIT compiles into the
-- game's loop. Anything unusual goes to the ordinary binding, which reports it.
local SoundData, share = ...
local compiler = require("love.boot.compiler")
if not compiler.isOn() then return end

local ffi = require("ffi")
local cast, float, floor, type = ffi.cast, ffi.typeof("float"), math.floor, type
local getSample, setSample, release = SoundData.getSample, SoundData.setSample, SoundData.release
local getPointer, getSize = SoundData.getPointer, SoundData.getSize
local getBitDepth, getChannelCount = SoundData.getBitDepth, SoundData.getChannelCount

---@class SampleView
---@field owner love.SoundData A second, hidden SoundData that keeps `samples` valid.
---@field samples ffi.cdata*
---@field count integer
---@field channels integer
---@field wide boolean Whether the samples have 16 bits.

--- The views by their owner.
local owned = setmetatable({}, { __mode = "kv" }) ---@type table<any, any>

---@type table<love.SoundData, SampleView?>
local views = setmetatable({}, {
  __mode = "k",
  __index = function(views, data)
    local owner, samplesType = share(data)
    if not owner then return nil end
    local wide = getBitDepth(owner) == 16
    views[data] = {
      owner = owner,
      samples = cast(samplesType, getPointer(owner)),
      count = getSize(owner) / (wide and 2 or 1),
      channels = getChannelCount(owner),
      wide = wide,
    }
    owned[owner] = views[data]
    return views[data]
  end,
})

---@param view SampleView?
---@return number? index nil if the arguments are not plainly valid
local function locate(view, index, channel)
  if not view or type(index) ~= "number" then return nil end
  if channel ~= nil then
    if type(channel) ~= "number" or not (channel >= 1 and channel <= view.channels) then return nil end
    index = floor(index) * view.channels + channel - 1
  end
  return index >= 0 and index < view.count and index or nil
end

compiler.wrap(SoundData, "getSample", function(self, i, channel)
  local view = views[self]
  local index = locate(view, i, channel)
  if not index then return getSample(self, i, channel) end
  if view.wide then return view.samples[index] / 32767 end
  return (view.samples[index] - 128) / 127
end)

compiler.wrap(SoundData, "setSample", function(self, i, second, third)
  local view, channel, value = views[self], nil, second
  if third ~= nil then channel, value = second or false, third end
  local index = type(value) == "number" and locate(view, i, channel)
  if not index then return setSample(self, i, second, third) end
  if view.wide then
    view.samples[index] = value * 32767
  else
    view.samples[index] = cast(float, value * 127 + 128)
  end
end)

-- When the game ends an owner is finalised too, and the game's own finalisers may come after that.
local finalise = rawget(SoundData, "__gc")
rawset(SoundData, "__gc", function(data)
  local view = owned[data]
  if view then view.count = 0 end
  return finalise(data)
end)

function SoundData:release()
  local view = rawget(views, self)
  if view then
    views[self] = nil
    release(view.owner)
  end
  return release(self)
end
