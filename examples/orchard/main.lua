-- A whole game: a title, options, two levels from Tiled, boars that find their way, an owl that talks, and saves.
local kit = require("kit")
local settings = require("settings")
local Title = require("Title")

kit.screen.set({ width = 480, height = 270, fit = "pixel" })

local input = kit.Input({
  actions = {
    up = { "up", "pad:lefty-" },
    down = { "down", "pad:lefty+" },
    left = { "left", "pad:leftx-" },
    right = { "right", "pad:leftx+" },
    talk = { "space", "pad:a" },
    pause = { "escape", "pad:start" },
  },
})

settings.load(input)
kit.Stage({ input = input }):run(Title())
