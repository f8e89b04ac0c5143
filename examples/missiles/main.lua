-- A small shooter about steering: homing missiles, a wingman that trails, and a boss that turns slowly.
-- All three are one idea, kit.steer: each moment, keep most of the old value and take a little of the new.
local kit = require("kit")
local Battle = require("Battle")

-- The game asks for actions, not keys, so a gamepad works with no more code.
local input = kit.Input({
  actions = {
    left = { "left", "a", "pad:leftx-" },
    right = { "right", "d", "pad:leftx+" },
    up = { "up", "w", "pad:lefty-" },
    down = { "down", "s", "pad:lefty+" },
    fire = { "space", "pad:a" },
    compare = { "t" },
    quit = { "escape" },
  },
})

kit.Stage({ input = input }):run(Battle())
