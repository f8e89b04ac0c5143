local t = ...
local kit = require("harness.kit")

t.test("a misspelt option is an error at the game's line, in every part", function()
  for slip, case in pairs({
    fixedstep = { kit.Stage, "fixedStep" }, dead_zone = { kit.Input, "deadZone" }, raduis = { kit.Collider, "radius" },
    w = { kit.Collider, "width" }, cellsize = { kit.Space, "cellSize" }, smothing = { kit.Camera, "smoothing" },
    colour = { kit.Sprite, "color" }, onFinsh = { kit.Animation, "onFinish" }, framewidth = { kit.Sheet, "frameWidth" },
    colums = { kit.TileMap, "columns" }, staets = { kit.StateMachine, "states" },
    draworder = { kit.Actor, "drawOrder" },
    visble = { kit.Actor, "visible", false },
    transparant = { kit.Scene, "transparent", true }, updateorder = { kit.Timer, "updateOrder" },
    verison = { kit.Saves, "version" }, actor = { kit.Level, "actors" }, sped = { kit.Dialogue, "speed" },
    onpress = { kit.ui.Button, "onPress" }, onback = { kit.ui.Menu, "onBack" }, timeOut = { kit.ui.Rebind, "timeout" },
    hieght = { kit.screen.set, "height" },
    volme = { function(given) return (kit.sound.play("any", given)) end, "volume" },
    duraton = { function(given) return (kit.StateMachine({ states = { a = given } })) end, "duration" },
    raidus = { function(given) given.x, given.y = 0, 0 return (kit.Space():add(given)) end, "radius" },
    ofsetX = { function(given) return (kit.Collider:extend(given)) end, "offsetX" },
    zom = { kit.Camera:extend(), "zoom" },
  }) do
    local message = t.fails(("Did you mean '%s'?"):format(case[2]), function()
      case[1]({ [slip] = case[3] == nil and 1 or case[3] })
    end)
    t.check(message:find("^suites/kit/options.lua:%d+: Unknown option '" .. slip .. "'"), message)
  end
end)

t.test("an option that is near none lists them all", function()
  t.fails("Unknown option 'timestep', expected one of: fixedStep, input, maxDelta", kit.Stage, { timestep = 1 })
  t.fails("Unknown option 1, expected one of: actions,", kit.Input, { { "space" } })
  local camera, bounds = kit.Camera(), { x = 0, y = 0, width = 9, height = 9 }
  t.fails("of the camera's bounds, expected one of: bottom, left, right, top", kit.Camera, { bounds = bounds })
  camera.bounds = bounds
  t.fails("of the camera's bounds", camera.update, camera, 0)
  t.fails("Unknown option 'scale'", kit.ui.Menu, { scale = 2 })
end)

t.test("a game's own fields stay free", function()
  local actor = kit.Actor({ angel = true, scales = 2, w = 3, visibility = 4, "first" })
  local collider = kit.Collider({ radius = 1, r = 0.5, player = actor, weight = 2, damage = 3 })
  local Lens = kit.Camera:extend({ tilt = 1 })
  local shape = kit.Space():add({ x = 0, y = 0, radius = 2, hit = false })
  t.equal({ actor.scales, collider.damage, Lens({ tilt = 2, lag = 3 }).lag, shape.hit }, { 2, 3, 3, false })
  t.equal({ kit.Scene({ timers = 1, transparency = 2 }).timers, kit.Class({ anything = 5 }).anything }, { 1, 5 })
  t.fails("Did you mean 'radius'?", kit.Collider, { r = 0.5 })
  local Flicker = kit.Sprite:extend({ frames = { 1, 2 } })
  t.equal({ kit.Actor({ drawBorder = true }).drawBorder, Flicker.frames }, { true, { 1, 2 } })
end)

t.test("an option of the wrong kind is an error at the game's line, and not in a later frame", function()
  for text, case in pairs({
    ["onPress must be a function, not 'play'"] = { kit.ui.Button, { onPress = "play" } },
    ["onFinish must be a function, not a table"] = { kit.Dialogue, { "Hi", onFinish = {} } },
    ["update must be a function"] = { kit.ui.Menu, { update = true } },
    ["Unknown align 'middle'"] = { kit.ui.Menu, { align = "middle" } },
    ["gap must be a number"] = { kit.ui.Menu, { gap = "4" } },
    ["x must be a finite number"] = { kit.ui.Menu, { x = "left" } },
    ["A choice's item must be a string"] = { kit.ui.Choice, { items = { { text = "Easy" } } } },
    ["fixedStep must be a number"] = { kit.Stage, { fixedStep = true } },
    ["maxDelta must be a number"] = { kit.Stage, { maxDelta = "1" } },
    ["deadZone must be a number from 0 to 1"] = { kit.Input, { deadZone = 25 } },
    ["A scene's camera must be a kit.Camera"] = { kit.Scene, { camera = { zoom = 2 } } },
  }) do
    local message = t.fails(text, function() case[1](case[2]) end)
    t.check(message:find("^suites/kit/options.lua:%d+: "), message)
  end
  local scene = kit.Scene()
  scene.timer = 0
  t.fails("A scene's timer must be a kit.Timer, not 0", scene.step, scene, 0)
  t.fails("json.encode takes no options", kit.json.encode, { a = 1 }, { indent = true })
end)
