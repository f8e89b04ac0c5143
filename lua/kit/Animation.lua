-- A sprite that plays named runs of frames.
local Sheet = require("kit.Sheet")
local Sprite = require("kit.Sprite")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")

---@class kit.Clip
---@field frames integer[]
---@field fps number Frames a second.
---@field loop boolean? If false, it stops on its last frame.

---@class kit.Animation: kit.Sprite
---@field clips table<string, kit.Clip>
---@field clip string? The one that is playing. Give the first here, and change it with `play`.
---@field finished boolean Whether a clip that does not loop has ended. Read only.
---@field onFinish fun(self, clip: string)? Hook: such a clip has ended.
---@field _time number
---@overload fun(fields: table): kit.Animation
local Animation = Sprite:extend({ finished = false })

---@param fields table
function Animation:new(fields)
  Sprite.new(self, fields)
  check.instance(self.sheet, Sheet, "Sheet")
  check.type(self.clips, "table", "clips")
  for name, clip in pairs(self.clips) do
    local label = "clip " .. check.show(name)
    check.type(clip, "table", "The " .. label)
    check.that(type(clip.frames) == "table" and clip.frames[1], "The frames of " .. label, "a list", clip.frames)
    check.positive(clip.fps, "The fps of " .. label)
    for _, frame in ipairs(clip.frames) do check.whole(frame, 1, self.sheet.count, "A frame of " .. label) end
  end
  if self.clip then self:play(self.clip, true) end
end

--- Starts a clip. The one that is playing just goes on, unless `restart` is true.
---@param name string
---@param restart boolean?
function Animation:play(name, restart)
  local clip = check.choice(self.clips, name, "clip")
  if name == self.clip and not restart and not self.finished then return end
  self.clip, self.frame, self.finished, self._time = name, clip.frames[1], false, 0
end

---@param dt number
function Animation:update(dt)
  if not self.clip or self.finished then return end
  local clip = self.clips[self.clip]
  self._time = self._time + dt
  local shown, count = math.floor((self._time + clock.SLACK) * clip.fps), #clip.frames
  if clip.loop == false and shown >= count then
    self.frame, self.finished = clip.frames[count], true
    if self.onFinish then self:onFinish(self.clip) end
  else
    self.frame = clip.frames[shown % count + 1]
  end
end

return Animation
