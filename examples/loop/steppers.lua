-- Three ways to turn the time that a frame took into calls of update(dt).
-- Each `advance` returns how far drawing is to blend from the last step to the newest, from 0 to 1.

local STEP = 1 / 60
local owed = 0

local variable = {
  name = "Variable",
  about = "One step a frame, however long. Simple, but the path depends on the frame rate.",
  advance = function(elapsed, update)
    update(elapsed)
    return 1
  end,
}

local fixed = {
  name = "Fixed",
  about = "Steps of exactly 1/60 s; the rest waits for the next frame. The path is always the same.",
  advance = function(elapsed, update)
    owed = owed + elapsed
    while owed >= STEP do
      update(STEP)
      owed = owed - STEP
    end
    return owed / STEP
  end,
}

local semiFixed = {
  name = "Semi-fixed",
  about = "Steps of at most 1/60 s, then a short one for the rest. Close, and nothing to blend.",
  advance = function(elapsed, update)
    while elapsed > 0 do
      local dt = math.min(elapsed, STEP)
      update(dt)
      elapsed = elapsed - dt
    end
    return 1
  end,
}

return { variable, fixed, semiFixed }
