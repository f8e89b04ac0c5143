-- A sprite that plays named runs of frames: the tags of its sheet, and clips made by hand.
local Sprite = require("kit.Sprite")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")
local options = require("kit.internal.options")

---@class kit.Clip What it leaves out comes from the sheet's tag of the same name.
---@field frames integer[]?
---@field fps number? Frames a second.
---@field durations number[]? In place of `fps`, the seconds of each frame.
---@field loop boolean? If false, it stops on its last frame.

---@class kit.Animation: kit.Sprite
---@field sheet kit.Sheet Give a sheet, or its name for `assets.sheet`.
---@field clips table<string, kit.Clip> They add to the sheet's tags, or change them.
---@field clip string? The one that is playing. Give the first here, and change it with `play`.
---@field finished boolean Whether a clip that does not loop has ended. Read only.
---@field onFinish fun(self, clip: string)? Hook: such a clip has ended.
---@field _step number How many frames of the clip have gone by.
---@field _time number How long this one has been shown.
---@field _tags table? The sheet's, when the frame was last chosen.
---@overload fun(fields: table): kit.Animation
local Animation = Sprite:extend({ finished = false, _step = 0, _time = 0 })
options.declare(Animation, "clips clip onFinish", "open")

local NONE = {}

local function checkClip(sheet, name, clip)
  local label, tag = "clip " .. check.show(name), sheet._tags[name]
  check.type(clip, "table", "The " .. label)
  options.check(clip, "frames fps durations loop", "the " .. label)
  if clip.frames == nil and sheet._cuts then check.choice(sheet._tags, name, "tag") end
  local frames, durations = clip.frames or tag and tag.frames, clip.durations
  check.that(type(frames) == "table" and frames[1], "The frames of " .. label, "a list", frames)
  for _, frame in ipairs(frames) do check.whole(frame, 1, sheet._mostFrames, "A frame of " .. label) end
  if clip.loop ~= nil then check.type(clip.loop, "boolean", "The loop of " .. label) end
  if durations == nil then
    if clip.fps ~= nil or not sheet._cuts then check.positive(clip.fps, "The fps of " .. label) end
    return
  end
  if clip.fps then check.fail("The %s has both fps and durations. Give one", label) end
  check.that(type(durations) == "table", "The durations of " .. label, "a list", durations)
  if #durations ~= #frames then check.fail("The %s has %d frames, but %d durations", label, #frames, #durations) end
  for index = 1, #frames do check.positive(durations[index], "A duration of " .. label) end
end

---@param fields table
function Animation:new(fields)
  Sprite.new(self, fields)
  local sheet = self:_findSheet()
  if sheet._cuts and self.clips == nil then self.clips = {} end
  check.type(self.clips, "table", "clips")
  for name, clip in pairs(self.clips) do checkClip(sheet, name, clip) end
  if sheet._export.isUntagged and not self.clip and (self.clips.all or not next(self.clips)) then self.clip = "all" end
  if self.clip then self:play(self.clip, true) end
end

--- Whether there is a clip or a tag of that name.
---@param name string
---@return boolean
function Animation:has(name)
  return ((self.clips or NONE)[name] or self:_findSheet()._tags[name]) ~= nil
end

local function refuse(animation, name)
  local flaw, names = animation.sheet._export.flaw, {}
  if flaw and name == "all" then check.fail("%s", flaw) end
  for known in pairs(animation.sheet._tags) do names[known] = true end
  for known, clip in pairs(animation.clips or NONE) do names[known] = clip.frames or names[known] end
  check.choice(names, name, "clip")
end

--- Looked up each time, so that a change to a clip or to the sheet shows at once.
--- Returns the frames of one round, how many are shown in all (nil if it loops), and the clip made by hand.
local function lookUp(animation, name)
  local tags = animation.sheet._tags or animation:_findSheet()._tags
  local clip, tag = (animation.clips or NONE)[name] or NONE, tags[name] or NONE
  local frames, loop = clip.frames or tag.frames, clip.loop
  if not frames then refuse(animation, name) end
  if loop == nil then loop = tag.loop ~= false end
  return frames, not loop and (clip.frames and #frames or tag.steps) or nil, clip
end

local function show(animation, frames, steps)
  local step = animation.finished and steps and steps - 1 or animation._step
  local sheet = animation.sheet
  animation.frame, animation._tags = math.min(frames[step % #frames + 1], sheet.count), sheet._tags
end

--- Starts a clip. The one that is playing just goes on, unless `restart` is true.
---@param name string
---@param restart boolean?
function Animation:play(name, restart)
  local frames = lookUp(self, name)
  if name == self.clip and not restart and not self.finished then return end
  self.clip, self.finished, self._step, self._time = name, false, 0, 0
  show(self, frames)
end

local function durationOf(sheet, clip, frames, step)
  if clip.fps then return 1 / clip.fps end
  local index, cuts = step % #frames + 1, sheet._cuts
  return clip.durations and clip.durations[index] or (cuts[frames[index]] or cuts[sheet.count]).duration
end

--- Returns the step, and the time into it, after `time` from the start of `step`.
local function advance(sheet, clip, frames, steps, step, time)
  check.finite(time, "dt")
  local roundEnd, round = step + #frames, 0
  while not (steps and step >= steps) do
    local duration = durationOf(sheet, clip, frames, step)
    if time < duration then break end
    step, time, round = step + 1, time - duration, round + duration
    -- Whole rounds are skipped, so that a long update or a short frame costs no more than two of them.
    if step == roundEnd then
      if steps then step = step + math.floor(time / round) * #frames end
      time = math.fmod(time, round)
    end
  end
  return step, time
end

--- Equal times on equal frames need only arithmetic, which takes half as long. Returns false for all else, and for the
--- update that ends a clip.
local function passEvenly(animation, dt)
  local clip = animation.sheet._cuts == false and (animation.clips or NONE)[animation.clip]
  local fps, frames = clip and clip.fps, clip and clip.frames
  if not (fps and frames) or animation.finished then return false end
  local time = animation._time + dt
  local passed, count = math.floor((time + clock.SLACK) * fps), #frames
  local step = animation._step + passed
  if not (passed >= 0 and step < (clip.loop == false and count or clock.MAX_REPEATS)) then return false end
  step = step % count
  animation._step, animation._time, animation.frame = step, time - passed / fps, frames[step + 1]
  return true
end

---@param dt number
function Animation:update(dt)
  if not self.clip or passEvenly(self, dt) then return end
  local frames, steps, clip = lookUp(self, self.clip)
  if self.finished then
    if self._tags ~= self.sheet._tags then show(self, frames, steps) end
    return
  end
  local sheet, step, time = self.sheet, self._step, self._time + dt + clock.SLACK
  local duration = durationOf(sheet, clip, frames, step)
  if time >= duration then
    -- Most updates pass one frame at most, and are several times faster without the loop.
    step, time = step + 1, time - duration
    if time >= durationOf(sheet, clip, frames, step) then
      step, time = advance(sheet, clip, frames, steps, step, time)
    end
  end
  self.finished = steps ~= nil and step >= steps
  self._step, self._time = steps and math.min(step, steps - 1) or step % #frames, time - clock.SLACK
  show(self, frames, steps)
  if self.finished and self.onFinish then self:onFinish(self.clip) end
end

--- One that is paused follows its sheet too.
function Animation:_drawCut(sheet, x, y, angle, scaleX, scaleY)
  if self._tags ~= sheet._tags and self.clip then show(self, lookUp(self, self.clip)) end
  Sprite._drawCut(self, sheet, x, y, angle, scaleX, scaleY)
end

return Animation
