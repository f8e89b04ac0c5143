-- 0.9: the names of distance models, and placing a stereo Source, which has no effect.
local layers = ...
local unpack = unpack

--- Each property of a Source in space: its setter, its getter, and its first value.
local PLACEMENT = {
  { "setPosition", "getPosition", { 0, 0, 0 } },
  { "setVelocity", "getVelocity", { 0, 0, 0 } },
  { "setDirection", "getDirection", { 0, 0, 0 } },
  { "setCone", "getCone", { 2 * math.pi, 2 * math.pi, 0 } },
  { "setRelative", "isRelative", { false } },
  { "setRolloff", "getRolloff", { 1 } },
  { "setAttenuationDistances", "getAttenuationDistances", { 1, 2 ^ 128 - 2 ^ 104 } },
}

---@param Source any
local function patchSource(Source)
  local getType, getChannelCount = Source.getType, Source.getChannelCount

  function Source:isStatic()
    return getType(self) == "static"
  end

  for _, property in ipairs(PLACEMENT) do
    local setter, getter, initial = property[1], property[2], property[3]
    local set, get, ofStereo = Source[setter], Source[getter], layers.notes()
    Source[setter] = function(self, ...)
      if getChannelCount(self) == 1 then return set(self, ...) end
      ofStereo[self] = setmetatable({ ... }, { __index = initial })
    end
    Source[getter] = function(self)
      if getChannelCount(self) == 1 then return get(self) end
      local values = {}
      for index in ipairs(initial) do values[index] = (ofStereo[self] or initial)[index] end
      return unpack(values)
    end
  end
end

return { ["love.audio"] = function(audio)
  local setDistanceModel, getDistanceModel = audio.setDistanceModel, audio.getDistanceModel
  patchSource(layers.class("Source"))

  function audio.setDistanceModel(model)
    return setDistanceModel(type(model) == "string" and model:gsub(" clamped$", "clamped") or model)
  end

  function audio.getDistanceModel()
    return (getDistanceModel():gsub("clamped$", " clamped"))
  end
end }
