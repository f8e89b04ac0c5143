-- Plays effects and music by name, in groups that each have a volume.
local assets = require("kit.assets")
local check = require("kit.internal.check")
local checkNames = require("kit.internal.options").check
local clock = require("kit.internal.clock")

-- Copies of one effect that can sound at once. One more restarts the oldest.
local MAX_COPIES = 8

---@class kit.sound
local sound = {}

--- A number from 0 to 1 on its way to a goal, by `rate` a second.
---@alias kit.internal.Fader { now: number, goal: number, rate: number }
---@alias kit.internal.Voice { source: love.Source, group: string, volume: number, fader: kit.internal.Fader }

local faders = {} ---@type table<string, kit.internal.Fader> Of the groups.
local voicesOf = setmetatable({}, { __mode = "k" }) ---@type table<love.Source, kit.internal.Voice[]>
--- The piece that is playing, and those that are fading out.
local pieces = {} ---@type table<love.Source, kit.internal.Voice>
--- The originals of effects that loop. Those must stay within reach of `stop`, also after `assets.clear`.
---@type table<kit.internal.Voice, love.Source?>
local looped = {} -- luacheck: ignore 241
local isFading = false

---@class kit.SoundOptions
---@field volume number? From 0 to 1; multiplied by the group's.
---@field pitch number? 2 is an octave up.
---@field loop boolean? By default music loops and effects do not.
---@field group string? By default "effects" or "music".
---@field fade number? Seconds to fade in. Music fades the last piece out meanwhile.

local function checked(options)
  options = options or {}
  check.type(options, "table", "options")
  checkNames(options, "volume pitch loop group fade", "a sound")
  check.fraction(options.volume or 1, "volume")
  check.notNegative(options.fade or 0, "fade")
  check.positive(options.pitch or 1, "pitch")
  check.type(options.group or "", "string", "group")
  return options
end

---@param fader kit.internal.Fader
local function aim(fader, goal, seconds)
  if (seconds or 0) == 0 then fader.now = goal end
  fader.goal, fader.rate = goal, fader.now ~= goal and math.abs(goal - fader.now) / seconds or 0
  isFading = isFading or fader.now ~= goal
end

local function applyVolume(voice)
  local group, fader = faders[voice.group], voice.fader
  -- On this curve, two pieces that cross are together as loud as one.
  voice.source:setVolume(voice.volume * (group and group.now or 1) * math.sin(fader.now * math.pi / 2))
  if fader.now == 0 and fader.goal == 0 then
    voice.source:stop()
    pieces[voice.source], looped[voice] = nil, nil
  end
end

local function fadeOut(voice, seconds)
  -- One that is on its way out is not held back.
  if voice.fader.goal == 0 and voice.fader.now < voice.fader.rate * (seconds or 0) then return end
  aim(voice.fader, 0, seconds)
  applyVolume(voice)
end

local function start(voice, options, group, loop)
  if options.loop ~= nil then loop = options.loop end
  voice.group, voice.volume = options.group or group, options.volume or 1
  if not voice.source:isPlaying() then voice.fader = { now = 0, goal = 0, rate = 0 } end
  if voice.fader.goal == 0 then aim(voice.fader, 1, options.fade) end
  applyVolume(voice)
  voice.source:setPitch(options.pitch or 1)
  voice.source:setLooping(loop)
  voice.source:play()
  return voice.source
end

local function eachVoice(visit)
  for _, voice in pairs(pieces) do visit(voice) end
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
  looped[voice] = options.loop and original or nil
  return start(voice, options, "effects", false)
end

--- Plays `assets.music(name)` in place of the last piece. The same piece just goes on.
---@param name string
---@param options kit.SoundOptions?
---@return love.Source
function sound.playMusic(name, options)
  options = checked(options)
  local source = assets.music(name)
  for other, voice in pairs(pieces) do
    if other ~= source then fadeOut(voice, options.fade) end
  end
  pieces[source] = pieces[source] or { source = source, fader = { now = 1, goal = 1, rate = 0 } }
  return start(pieces[source], options, "music", true)
end

--- Stops a group, or everything.
---@param group string?
---@param fade number? Seconds to fade out first.
function sound.stop(group, fade)
  check.type(group or "", "string", "group")
  check.notNegative(fade or 0, "fade")
  eachVoice(function(voice)
    if voice.group == (group or voice.group) then fadeOut(voice, fade) end
  end)
end

--- Sets a group's volume, also for what is playing.
---@param group string
---@param volume number From 0 to 1.
---@param fade number? Seconds to get there.
function sound.setVolume(group, volume, fade)
  check.type(group, "string", "group")
  check.fraction(volume, "volume")
  check.notNegative(fade or 0, "fade")
  faders[group] = faders[group] or { now = 1, goal = 1, rate = 0 }
  aim(faders[group], volume, fade)
  eachVoice(function(voice)
    if voice.group == group then applyVolume(voice) end
  end)
end

--- The volume that was last set, also while a fade is on its way there.
---@param group string
---@return number
function sound.getVolume(group)
  return faders[group] and faders[group].goal or 1
end

---@param fader kit.internal.Fader
---@return boolean hasMoved
local function advance(fader, dt)
  local gap, reach = fader.goal - fader.now, fader.rate * dt
  if gap == 0 then return false end
  fader.now = math.abs(gap) <= reach + clock.SLACK and fader.goal or fader.now + (gap > 0 and reach or -reach)
  isFading = isFading or fader.now ~= fader.goal
  return true
end

--- Moves the fades on. A stage calls this for you.
---@param dt number
function sound.update(dt)
  check.notNegative(dt, "dt")
  if not isFading then return end
  isFading = false
  local moved = {}
  for group, fader in pairs(faders) do moved[group] = advance(fader, dt) end
  eachVoice(function(voice)
    if advance(voice.fader, dt) or moved[voice.group] then applyVolume(voice) end
  end)
end

return sound
