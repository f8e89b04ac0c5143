local t = ...
local kit = require("harness.kit")

t.test("a misspelt option is an error at the game's line, in every part", function()
  for slip, case in pairs({
    fixedstep = { kit.Stage, "fixedStep" }, dead_zone = { kit.Input, "deadZone" }, raduis = { kit.Collider, "radius" },
    w = { kit.Collider, "width" }, cellsize = { kit.Space, "cellSize" }, smothing = { kit.Camera, "smoothing" },
    colour = { kit.Sprite, "color" }, onFinsh = { kit.Animation, "onFinish" }, framewidth = { kit.Sheet, "frameWidth" },
    colums = { kit.TileMap, "columns" }, staets = { kit.StateMachine, "states" },
    draworder = { kit.Actor, "drawOrder" },
    transparant = { kit.Scene, "transparent" }, updateorder = { kit.Timer, "updateOrder" },
    verison = { kit.Saves, "version" }, actor = { kit.Level, "actors" }, sped = { kit.Dialogue, "speed" },
    onpress = { kit.ui.Button, "onPress" }, onback = { kit.ui.Menu, "onBack" }, timeOut = { kit.ui.Rebind, "timeout" },
    hieght = { kit.screen.set, "height" },
    volme = { function(given) return (kit.sound.play("any", given)) end, "volume" },
    duraton = { function(given) return (kit.StateMachine({ states = { a = given } })) end, "duration" },
    raidus = { function(given) given.x, given.y = 0, 0 return (kit.Space():add(given)) end, "radius" },
    ofsetX = { function(given) return (kit.Collider:extend(given)) end, "offsetX" },
    zom = { kit.Camera:extend(), "zoom" },
  }) do
    local message = t.fails(("Did you mean '%s'?"):format(case[2]), function() case[1]({ [slip] = 1 }) end)
    t.check(message:find("^suites/kit/options.lua:%d+: Unknown option '" .. slip .. "'"), message)
  end
end)

t.test("an option that is near none lists them all", function()
  t.fails("Unknown option 'timestep', expected one of: fixedStep, input, maxDelta", kit.Stage, { timestep = 1 })
  t.fails("Unknown option 1, expected one of: actions,", kit.Input, { { "space" } })
  local camera = kit.Camera({ bounds = { x = 0, y = 0, width = 9, height = 9 } })
  t.fails("of the camera's bounds, expected one of: bottom, left, right, top", camera.update, camera, 0)
end)

t.test("a game's own fields stay free", function()
  local actor = kit.Actor({ angel = true, scales = 2, w = 3, visibility = 4, "first" })
  local collider = kit.Collider({ radius = 1, r = 0.5, player = actor, weight = 2, damage = 3 })
  local Lens = kit.Camera:extend({ tilt = 1 })
  local shape = kit.Space():add({ x = 0, y = 0, radius = 2, hit = false })
  t.equal({ actor.scales, collider.damage, Lens({ tilt = 2, lag = 3 }).lag, shape.hit }, { 2, 3, 3, false })
  t.equal({ kit.Scene({ timers = 1, transparency = 2 }).timers, kit.Class({ anything = 5 }).anything }, { 1, 5 })
  t.fails("Did you mean 'radius'?", kit.Collider, { r = 0.5 })
end)
