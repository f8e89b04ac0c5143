-- A platformer in four scenes: Title, Level, and the Editor and Victory, which are pushed over a level.
local kit = require("kit")
local Title = require("scenes.Title")

local input = kit.Input({
  actions = {
    left = { "left", "a", "pad:dpleft", "pad:leftx-" },
    right = { "right", "d", "pad:dpright", "pad:leftx+" },
    up = { "up", "w" },
    down = { "down", "s" },
    jump = { "space", "z", "up", "w", "pad:a" },
    attack = { "x", "j", "pad:x" },
    start = { "return", "pad:start" },
    back = { "escape", "pad:back" },
    edit = { "tab" },
    save = { "f5" },
    reset = { "f9" },
    paint = { "mouse:1" },
    erase = { "mouse:2" },
  },
})

kit.sound.setVolume("music", 0.6)
kit.sound.playMusic("meadow")

-- With a fixed step, a jump is equally high on every computer.
kit.Stage({ input = input, fixedStep = 1 / 60 }):run(Title())
