-- Plays effects and music by name, in groups that each have a volume.
local assets = require("kit.assets")
local check = require("kit.internal.check")

-- Copies of one effect that can sound at once. One more restarts the oldest.
local MAX_COPIES = 8

---@class kit.sound
local sound = {}

---@alias kit.internal.Voice { source: love.Source, group: string?, volume: number? }

local volumes = {} ---@type table<string, number>
local voicesOf = setmetatable({}, { __mode = "k" }) ---@type table<love.Source, kit.internal.Voice[]>
local music ---@type kit.internal.Voice?

---@class kit.SoundOptions
---@field volume number? From 0 to 1; multiplied by the group's.
---@field pitch number? 2 is an octave up.
---@field loop boolean? By default music loops and effects do not.
---@field group string? By default "effects" or "music".

local function checked(options)
  options = options or {}
  check.type(options, "table", "options")
  check.fraction(options.volume or 1, "volume")
  check.positive(options.pitch or 1, "pitch")
  check.type(options.group or "", "string", "group")
  return options
end

local function start(voice, options, group, loop)
  if options.loop ~= nil then loop = options.loop end
  voice.group, voice.volume = options.group or group, options.volume or 1
  voice.source:setVolume(voice.volume * sound.getVolume(voice.group))
  voice.source:setPitch(options.pitch or 1)
  voice.source:setLooping(loop)
  voice.source:play()
  return voice.source
end

local function eachVoice(visit)
  if music then visit(music) end
  for _, voices in pairs(voicesOf) do
    for _, voice in ipairs(voices) do visit(voice) end
  end
end

local function takeVoice(voices, original)
  for index, voice in ipairs(voices) do
    if not voice.source:isPlaying() then return table.remove(voices, index) end
  end
  return #voices < MAX_COPIES and { source = original:clone() } or table.remove(voices, 1)
end

--- Plays `assets.sound(name)`, over any copies that are still sounding.
---@param name string
---@param options kit.SoundOptions?
---@return love.Source source It is used again once it has ended.
function sound.play(name, options)
  options = checked(options)
  local original = assets.sound(name)
  local voices = voicesOf[original] or {}
  local voice = takeVoice(voices, original)
  voicesOf[original], voices[#voices + 1] = voices, voice
  voice.source:stop()
  return start(voice, options, "effects", false)
end

--- Plays `assets.music(name)` in place of the last piece. The same piece just goes on.
---@param name string
---@param options kit.SoundOptions?
---@return love.Source
function sound.playMusic(name, options)
  options = checked(options)
  local source = assets.music(name)
  if music and music.source ~= source then music.source:stop() end
  music = { source = source }
  return start(music, options, "music", true)
end

--- Stops a group, or everything.
---@param group string?
function sound.stop(group)
  eachVoice(function(voice)
    if voice.group == (group or voice.group) then voice.source:stop() end
  end)
end

--- Sets a group's volume, also for what is playing.
---@param group string
---@param volume number From 0 to 1.
function sound.setVolume(group, volume)
  check.type(group, "string", "group")
  check.fraction(volume, "volume")
  volumes[group] = volume
  eachVoice(function(voice)
    if voice.group == group then voice.source:setVolume(voice.volume * volume) end
  end)
end

---@param group string
---@return number
function sound.getVolume(group)
  return volumes[group] or 1
end

return sound
