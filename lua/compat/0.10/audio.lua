-- 0.10: making, pausing, resuming and rewinding Sources.
local layers = ...
local native, type, ipairs, tonumber = layers.native, type, ipairs, tonumber
local isPaused = native.isPaused

---@param Source any
local function patchSource(Source)
  local play, isPlaying, seek = Source.play, Source.isPlaying, Source.seek
  local getDuration, getType = Source.getDuration, Source.getType

  ---@return boolean
  local function isStopped(source)
    return not isPlaying(source) and not isPaused(source)
  end

  Source.isPaused, Source.isStopped = isPaused, isStopped

  function Source:resume()
    if isPaused(self) then play(self) end
  end

  function Source:rewind()
    return seek(self, 0)
  end

  function Source:seek(offset, unit)
    local place = tonumber(offset)
    if place and place >= 0 then
      if isStopped(self) or getType(self) == "static" and place >= getDuration(self, unit) then return end
    end
    return seek(self, offset, unit)
  end
end

---@param method function
---@return fun(source: any) # Calls the method on one Source, or on all that play or are paused.
local function forOneOrAll(method)
  return function(source)
    if source ~= nil then return method(source) end
    for _, active in ipairs(native.activeSources()) do method(active) end
  end
end

return { ["love.audio"] = function(audio)
  local Source, newSource = layers.class("Source"), audio.newSource
  patchSource(Source)
  audio.resume, audio.rewind = forOneOrAll(Source.resume), forOneOrAll(Source.rewind)

  function audio.newSource(sound, kind)
    if kind == "static" and type(sound) == "userdata" and getmetatable(sound) == layers.class("Decoder") then
      return newSource(layers.need("sound").newSoundData(sound))
    end
    return newSource(sound, type(kind) == "string" and kind or "stream")
  end
end }
