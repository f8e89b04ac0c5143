-- `--clip`, and the last seconds under `--watch`: shows each frame to the camera.
local native = require("tools.native")

local clip = {}

function clip.attach()
  if not love.graphics then return end
  local present, presentError = love.graphics.present, native.present
  rawset(love.graphics, "present", function()
    native.filmFrame()
    return present()
  end)
  -- The wait for a fix is no part of a clip, so the last seconds stay those that led to the error.
  function native.present()
    native.holdClip()
    return presentError()
  end
end

return clip
