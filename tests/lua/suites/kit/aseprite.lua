local t = ...
local kit = require("harness.kit")

love.filesystem.createDirectory("images")

local function writeImage(path, width, height, paint)
  local pixels = love.image.newImageData(width, height)
  pixels:mapPixel(paint or function() return 1, 1, 1, 1 end)
  pixels:encode("png", path)
end
writeImage("images/strip.png", 64, 16)

local FRAME = [["frame": { "x": %d, "y": %d, "w": %d, "h": %d }, "rotated": false, "trimmed": true,
  "spriteSourceSize": { "x": %d, "y": %d, "w": %d, "h": %d }, "sourceSize": { "w": 8, "h": 8 }, "duration": %d]]

-- An export of frames of 8 by 8 pixels, of which the nth lasts n tenths of a second.
local function export(spec)
  local entries = {}
  for index = 1, spec.names and #spec.names or spec.count or 4 do
    local name = spec.names and spec.names[index] or ("hero %d.aseprite"):format(index - 1)
    local numbers = spec.cuts and spec.cuts[index] or { (index - 1) % 8 * 8, 0, 8, 8, 0, 0, 8, 8 }
    numbers[9] = index * 100
    entries[index] = (spec.isArray and '{ "filename": "%s", %s }' or '"%s": { %s }'):format(
      name, FRAME:format(unpack(numbers)))
  end
  local frames = (spec.isArray and "[%s]" or "{%s}"):format(table.concat(entries, ",\r\n"))
  return ('{ "frames": %s, "meta": { "image": "%s", "size": { "w": 64, "h": 16 }, "frameTags": [%s], "slices": [%s] }}')
    :format(frames, spec.image or "strip.png", table.concat(spec, ","), spec.slices or "")
end

local function tag(name, from, to, direction, repeats)
  return ('{ "name": "%s", "from": %d, "to": %d, "direction": "%s"%s }'):format(
    name, from, to, direction or "forward", repeats and (', "repeat": "%d"'):format(repeats) or "")
end

local function sheetOf(spec)
  love.filesystem.write("images/sheet.json", type(spec) == "string" and spec or export(spec))
  return kit.Sheet({ file = "sheet" })
end

local function loadAgain(sheet, spec)
  love.filesystem.write("images/sheet.json", export(spec))
  kit.Sheet.new(sheet)
end

-- The frame in each tenth of a second, until it has finished.
local function watch(animation, tenths)
  local frames = {}
  while #frames < tenths and not animation.finished do
    frames[#frames + 1] = animation.frame
    animation:update(0.1)
  end
  return table.concat(frames)
end

local function played(sheet, name, clip, count)
  return watch(kit.Animation({ sheet = sheet, clip = name, clips = { [name] = clip } }), count or 12)
end

t.test("both layouts give their frames in the order of the file, each with its own time", function()
  for _, isArray in ipairs({ false, true }) do
    local sheet = sheetOf({ count = 12, isArray = isArray, tag("달리기", 1, 2) })
    t.equal({ sheet.count, sheet.frameWidth, sheet.frameHeight, sheet:quad(11):getViewport() },
      { 12, 8, 8, 16, 0, 8, 8 })
    t.equal(played(sheet, "달리기"), "223332233322")
    t.equal(sheetOf({ names = { "z", "b", "k" }, isArray = isArray }):quad(1):getViewport(), 0)
  end
end)

t.test("a sheet with no tags plays all its frames, and a name stands for a shared sheet", function()
  love.filesystem.write("images/My 동전.JSON", "\239\187\191" .. export({ count = 3 }))
  local animation = kit.Animation({ sheet = "My 동전" })
  t.equal({ animation.clip, watch(animation, 8) }, { "all", "12233312" })
  t.check(animation.sheet == kit.assets.sheet("My 동전") and kit.Sprite({ sheet = "My 동전" }).sheet == animation.sheet)
  t.equal(watch(kit.Animation({ sheet = "My 동전", clips = { all = { loop = false } } }), 99), "122333")
  local sprite = kit.Sprite({ image = "strip" })
  sprite.sheet = "My 동전"
  sprite:draw(0, 0)
  t.check(sprite.sheet == animation.sheet)
end)

t.test("tags play in their direction, as often as they say", function()
  for _, case in ipairs({
    { "123123123123", "forward" }, { "321321321321", "reverse" }, { "123212321232", "pingpong" },
    { "321232123212", "pingpong_reverse" }, { "123", "forward", 1 }, { "321321", "reverse", 2 },
    { "123", "pingpong", 1 }, { "12321", "pingpong", 2 }, { "3212321", "pingpong_reverse", 3 },
    { "123123123123", "forward", 0 },
  }) do
    t.equal(played(sheetOf({ tag("a", 0, 2, case[2], case[3]) }), "a", { fps = 10 }), case[1])
  end
  local sheet = sheetOf({ tag("one", 1, 1, "pingpong", 2), tag("two", 0, 1, "pingpong") })
  t.equal({ played(sheet, "one"), played(sheet, "two") }, { "2222", "122122122122" })
end)

t.test("clips change tags and add to them", function()
  local sheet = sheetOf({ tag("once", 0, 1, "forward", 1), tag("swing", 0, 2, "pingpong") })
  t.equal(played(sheet, "once", { loop = true }, 7), "1221221")
  t.equal(played(sheet, "swing", { loop = false }), "122333221")
  t.equal(played(sheet, "once", { durations = { 0.3, 0.1 } }), "1112")
  t.equal(played(sheet, "once", { frames = { 3, 1 } }), "3331")
  t.equal(played(sheet, "own", { frames = { 4, 1 } }, 7), "4444144")
  local grid = kit.Sheet({ image = "strip", frameWidth = 8 })
  t.equal(played(grid, "own", { frames = { 5, 6 }, durations = { 0.1, 0.2 } }, 5), "56656")
  local animation = kit.Animation({ sheet = sheet, clips = { own = { frames = { 1 } } } })
  t.equal({ animation.clip, animation:has("own"), animation:has("swing"), animation:has("all") },
    { nil, true, true, false })
  t.fails("Unknown clip 'fly', expected one of: 'once', 'own', 'swing'", animation.play, animation, "fly")
end)

t.test("a clip comes equally far in steps of any length, and finishes once", function()
  local sheet = sheetOf({ tag("on", 0, 3, "pingpong"), tag("off", 0, 3, "pingpong", 9) })
  local random = love.math.newRandomGenerator(2)
  for round = 1, 60 do
    local finishes, total = 0, 0
    local fields = { sheet = sheet, clip = round % 2 == 0 and "on" or "off" }
    function fields.onFinish() finishes = finishes + 1 end
    local stepped, leapt = kit.Animation(fields), kit.Animation(fields)
    for _ = 1, random:random(200) do
      local dt = random:random(6) / 60
      total = total + dt
      stepped:update(dt)
    end
    leapt:update(total)
    t.equal({ leapt.frame, leapt.finished, finishes }, { stepped.frame, stepped.finished, leapt.finished and 2 or 0 })
  end
  local blur = kit.Animation({ sheet = sheet, clip = "on", clips = { on = { fps = 1e300 } } })
  blur:update(1e300)
  t.check(blur.frame >= 1 and blur.frame <= 4)
  t.fails("dt must be a finite number", blur.update, blur, math.huge)
end)

t.test("equal frames at an even rate play as they do with a list of times", function()
  local sheet, random = kit.Sheet({ image = "strip", frameWidth = 8 }), love.math.newRandomGenerator(3)
  for round = 1, 20 do
    local function start(clip)
      clip.frames, clip.loop = { 2, 5, 3 }, round % 2 == 0
      return kit.Animation({ sheet = sheet, clip = "run", clips = { run = clip } })
    end
    local even, listed = start({ fps = 10 }), start({ durations = { 0.1, 0.1, 0.1 } })
    for _ = 1, 40 do
      local dt = random:random(0, round) / 60 + (random:random(30) == 1 and 500 or 0)
      even:update(dt)
      listed:update(dt)
      t.equal({ even.frame, even.finished }, { listed.frame, listed.finished })
    end
  end
end)

local function picture(sprite, angle)
  local canvas = love.graphics.newCanvas(24, 24)
  canvas:renderTo(function() sprite:draw(12, 12, angle, 1) end)
  return (love.graphics.readbackTexture or canvas.newImageData)(canvas):getString()
end

t.test("trimmed, padded and merged frames look like the whole one, also mirrored and turned", function()
  -- One picture of 3 by 2 pixels, which is at 4, 1 in the first frame, and is again at 20, 5.
  writeImage("images/trim.png", 64, 16, function(x, y)
    if x >= 16 then x, y = x - 16, y - 4 end
    if x < 4 or x > 6 or y < 1 or y > 2 then return 0, 0, 0, 0 end
    return (x - 4) / 2, y - 1, 1, 1
  end)
  local sheet = sheetOf({ image = "trim.png", cuts = {
    { 0, 0, 8, 8, 0, 0, 8, 8 }, { 20, 5, 3, 2, 4, 1, 3, 2 }, { 18, 3, 7, 6, 4, 1, 3, 2 }, { 20, 5, 3, 2, 4, 1, 3, 2 },
  } })
  local grid = kit.Sheet({ image = "trim", frameWidth = 8 })
  for _, look in ipairs({ { 1, 0, 0.5 }, { -1, 0, 0.25 }, { 1, math.pi / 2, 1 }, { -1, math.pi, 0 } }) do
    local whole = picture(kit.Sprite({ sheet = grid, scaleX = look[1], originX = look[3] }), look[2])
    t.check(whole:find("\255"))
    for frame = 1, 4 do
      local sprite = kit.Sprite({ sheet = sheet, frame = frame, scaleX = look[1], originX = look[3] })
      t.check(picture(sprite, look[2]) == whole, "frame " .. frame)
    end
  end
end)

t.test("the image is found beside the file, whatever path the artist had", function()
  local strip = kit.assets.image("strip")
  for _, image in ipairs({ "C:\\\\Users\\\\kim\\\\strip.png", "/home/kim/strip.png", "../../art/strip.png" }) do
    t.check(sheetOf({ image = image }).image == strip, image)
  end
  t.fails("images/sheet.json: its image 'lost.png' is not there", sheetOf, { image = "D:/lost.png" })
  love.filesystem.write("images/strip.json", export({ image = "Sprite-0001.png" }))
  t.check(kit.Sheet({ file = "strip" }).image == strip)
  writeImage("images/small.png", 8, 8)
  t.fails("an image of 64 by 16 pixels, but images/small.png has 8 by 8", sheetOf, { image = "small.png" })
end)

local BOXES = [[{ "name": "box", "keys": [
  { "frame": 1, "bounds": { "x": 1, "y": 2, "w": 3, "h": 4 }, "pivot": { "x": 1, "y": 4 } },
  { "frame": 3, "bounds": { "x": 0, "y": 0, "w": 0, "h": 0 } } ] }]]

t.test("a slice holds from its key until the next", function()
  local sheet, box = sheetOf({ slices = BOXES }), { x = 1, y = 2, width = 3, height = 4, pivotX = 2, pivotY = 6 }
  t.equal({ sheet:slice("box"), sheet:slice("box", 2), sheet:slice("box", 3), sheet:slice("box", 4) },
    { nil, box, box, nil })
  t.fails("Unknown slice 'hat', expected one of: 'box'", sheet.slice, sheet, "hat")
end)

t.test("with Split Tags, which drops untagged frames and repeats shared ones, tags go by the frames' names", function()
  local sheet = sheetOf({
    names = { "h #run 2 0.ase", "h #run 2 1.ase", "h #hit 0.ase", "h #hit 1.ase", "h #idle 3.ase" }, slices = BOXES,
    tag("run 2", 1, 2), tag("hit", 2, 3, "reverse", 1), tag("idle 3", 7, 7), tag("left out", 8, 9),
  })
  t.equal({ played(sheet, "run 2", nil, 4), played(sheet, "hit"), played(sheet, "idle 3", nil, 2) },
    { "1221", "4444333", "55" })
  t.equal({ sheet:slice("box", 1).x, sheet:slice("box", 4) }, { 1 })
end)

t.test("exports whose tags cannot be trusted are refused by the name of the option", function()
  local function refused(text, ...) t.fails(text, sheetOf, { names = { ... }, tag("a", 0, 1) }) end
  refused("missing before 'h 2.aseprite'. Export it without \"Ignore Empty\"", "h 0.aseprite", "h 2.aseprite")
  refused("Ignore Empty", "h 1.aseprite", "h 2.aseprite")
  refused("Ignore Empty", "a:0", "a:2")
  refused("Ignore Empty", "h #a 1.aseprite")
  refused("tag 'a' ends at frame 2, but there are 1", "h 0.aseprite")
  refused("Split Layers", "h (arm) 0.ase", "h (arm) 1.ase", "h (leg) 0.ase", "h (leg) 1.ase")
  refused("Split Layers", "h (arm) #a 0.ase", "h (arm) #a 1.ase", "h (leg) #a 0.ase", "h (leg) #a 1.ase")
  refused("several sprites, such as 'cat' and 'dog'", "cat 0.ase", "cat 1.ase", "dog 0.ase")
  t.equal(sheetOf({ names = { "h (old) 0.ase", "h (old) 1.ase" }, tag("a", 0, 1) }).count, 2)
  local layers = sheetOf({ names = { "h (arm).ase", "h (leg).ase" } })
  t.fails("Split Layers", kit.Animation, { sheet = layers })
  t.equal(played(layers, "own", { frames = { 2, 1 } }, 4), "2212")
end)

t.test("a damaged file is an error that names the place", function()
  local good = export({ tag("a", 0, 1, "forward", 2), slices = BOXES })
  local function refused(text, old, new) t.fails("images/sheet.json" .. text, sheetOf, (good:gsub(old, new, 1))) end
  refused(" is not a sprite sheet from Aseprite", "frames", "layers")
  refused(": frame 1 is rotated", "false", "true")
  refused(": frame 2 lies outside the image", '"x": 8', '"x": 57')
  refused(": frame 3: duration must be a number above 0", "300", "0")
  refused(": tag 'a': direction must be", "forward", "sideways")
  refused(": tag 'a': repeat must be a whole number", '"2"', '"1e9"')
  refused(": tag 'a': to must be a whole number from 2", '"from": 0', '"from": 2')
  t.fails("two tags are called 'a'", sheetOf, { tag("a", 0, 1), tag("a", 2, 3) })
  t.fails("the number of frames must be", sheetOf, { count = 0 })
  for place in good:gmatch('()"[%a]+":') do
    local wrong = ({ "null", "[[]]", '"x"', "true", "-1", '{"a":1}' })[place % 6 + 1]
    local ok, problem = pcall(sheetOf, good:sub(1, place - 1) .. good:sub(place):gsub(":", ":" .. wrong .. ',"_":', 1))
    t.check(ok or problem:find("images/sheet.json", 1, true), problem)
  end
end)

t.test("wrong options are errors, but a game's own fields are not", function()
  local sheet = sheetOf({ tag("run", 0, 1) })
  local function refused(text, clips) t.fails(text, kit.Animation, { sheet = sheet, clips = clips }) end
  refused("Unknown tag 'rum', expected one of: 'run'", { rum = { loop = false } })
  refused("looop", { run = { looop = false } })
  refused("The loop of clip 'run' must be a boolean", { run = { loop = 2 } })
  refused("has 2 frames, but 1 durations", { run = { durations = { 1 } } })
  refused("A duration of clip 'run' must be a number above 0", { run = { durations = { 1, 0 } } })
  refused("both fps and durations", { run = { fps = 1, durations = { 1, 1 } } })
  refused("A frame of clip 'own' must be a whole number from 1 to 4", { own = { frames = { 5 } } })
  t.fails("framewidth", kit.Sheet, { image = "strip", framewidth = 8 })
  t.fails("Leave them out", kit.Sheet, { file = "sheet", frameWidth = 8 })
  t.fails("There is no sheet 'ghost'", kit.Sprite, { sheet = "ghost" })
  t.fails("the JSON from Aseprite's Export Sprite Sheet, not the .png file", kit.Sprite, { sheet = "strip.png" })
  t.fails("orginX", kit.Animation, { sheet = sheet, orginX = 0 })
  t.equal(kit.Animation({ sheet = sheet, team = "red" }).team, "red")
  t.fails("frame must be a whole number from 1 to 4, not 5", picture, kit.Sprite({ sheet = sheet, frame = 5 }))
end)

t.test("after a second load, what is running follows, also when frames and tags have gone", function()
  local sheet = sheetOf({ count = 8, tag("run", 0, 2), tag("die", 3, 4, "forward", 1), tag("hit", 6, 7, "forward", 1) })
  local clips = { own = { frames = { 8 } } }
  local function start(clip) return kit.Animation({ sheet = sheet, clip = clip, clips = clips }) end
  local run, paused, dead, hit, own = start("run"), start("run"), start("die"), start("hit"), start("own")
  local sprite = kit.Sprite({ sheet = sheet, frame = 8 })
  run:update(0.35)
  dead:update(9)
  t.fails("Ignore Empty", loadAgain, sheet, { count = 2, tag("run", 0, 2) })
  t.equal({ sheet.count, run.frame, dead.frame }, { 8, 3, 5 })
  loadAgain(sheet, { count = 4, tag("run", 2, 3), tag("die", 0, 1, "forward", 1), tag("new", 1, 1) })
  for _, shown in ipairs({ paused, dead, hit, own, sprite }) do shown:draw(0, 0) end
  run:update(0)
  t.equal({ run.frame, paused.frame, dead.frame, dead.finished, hit.frame, own.frame }, { 3, 3, 2, true, 4, 4 })
  t.check(picture(sprite) == picture(kit.Sprite({ sheet = sheet, frame = 4 })))
  hit:play("hit")
  t.equal({ watch(hit, 99), watch(start("own"), 6), watch(start("new"), 3) }, { "4444", "444444", "222" })
end)
