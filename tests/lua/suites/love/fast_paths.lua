-- The wrappers that call the engine through the FFI: they compile, and do what the plain bindings do.
local t = ...
local graphics, isCompiling = love.graphics, jit.status()

local pixels = love.image.newImageData(8, 4)
pixels:mapPixel(function(x, y) return x / 8, y / 4, 1, 1 end)
local image, canvas, quad = graphics.newImage(pixels), graphics.newCanvas(5, 7), graphics.newQuad(2, 1, 4, 2, 8, 4)
local batch, generator = graphics.newSpriteBatch(image), love.math.newRandomGenerator()
local body = love.physics.newBody(love.physics.newWorld(), 3, 4, "dynamic")
body:setLinearVelocity(5, 6)
body:setAngle(0.5)
local samples, transform = love.sound.newSoundData(8), love.math.newTransform(9, 9)
local released = love.image.newImageData(1, 1)
released:release()
-- What something else holds too is reached through its lock.
local queued, viewed, channel = pixels:clone(), pixels:clone(), love.thread and love.thread.newChannel()
if channel then channel:push(queued) end
local view = love.data.newDataView(viewed, 0, 4)

local function pack(...) return { n = select("#", ...), ... } end

--- Each is a table of functions, a name, and arguments that the fast path takes.
local USUAL = {
  pack(graphics, "setColor", 1, 0.5, 0), pack(graphics, "setColor", { 1, 0.5, 0, 0.5 }),
  pack(graphics, "setColor", { 1, 0.5, 0 }, 0.5),
  pack(graphics, "draw", image), pack(graphics, "draw", image, 3, 4, 0.5, 2), pack(graphics, "draw", canvas, 1, 2),
  pack(graphics, "draw", image, quad), pack(graphics, "draw", image, quad, 9, 8, nil, 2, 3, 1, 1),
  pack(graphics, "print", "text"), pack(graphics, "print", 1.5, 2, 3, 0.1, 2),
  pack(graphics, "rectangle", "fill", 1, 2, 3, 4), pack(graphics, "rectangle", "line", 1, 2, 9, 9),
  pack(graphics, "circle", "fill", 9, 9, 5), pack(graphics, "circle", "line", 9, 9, 5, 4),
  pack(graphics, "line", 1, 2, 9, 9),
  pack(graphics, "translate", 1, 2), pack(graphics, "rotate", 0.1), pack(graphics, "scale", 1),
  pack(graphics, "scale", -1, 1),
  pack(batch, "add", batch, 1, 2), pack(batch, "add", batch, quad, 1, 2, 0.5),
  pack(image, "getWidth", image), pack(canvas, "getHeight", canvas),
  pack(pixels, "getWidth", pixels), pack(pixels, "getHeight", pixels), pack(pixels, "getDimensions", pixels),
  pack(pixels, "getPixel", pixels, 2, 1), pack(pixels, "setPixel", pixels, 0, 0, 1, 0, 1),
  pack(pixels, "setPixel", pixels, 0, 0, { 0, 1, 0, 0.5 }),
  pack(queued, "getPixel", queued, 2, 1), pack(queued, "setPixel", queued, 0, 0, 1, 0, 1),
  pack(viewed, "getPixel", viewed, 2, 1), pack(viewed, "setPixel", viewed, 0, 0, 1, 0, 1),
  pack(love.math, "colorFromBytes", 300, 127.5, -4), pack(love.math, "colorFromBytes", 1, 2, 3, 254.4),
  pack(love.math, "colorToBytes", 0.5, 2, -1), pack(love.math, "colorToBytes", 0.1, 0.2, 0.3, 0.4),
  pack(love.math, "gammaToLinear", 0.5, 2, 0.01), pack(love.math, "linearToGamma", 0.1, 0.2, 0.3, 4),
  pack(body, "getX", body), pack(body, "getY", body), pack(body, "getPosition", body), pack(body, "getAngle", body),
  pack(body, "getLinearVelocity", body),
  pack(love.math, "random"), pack(love.math, "random", 6), pack(love.math, "random", -3, 30),
  pack(love.math, "random", 30, -3), pack(love.math, "random", 2 ^ 51 - 1), pack(love.math, "random", 1 - 2 ^ 51),
  pack(love.math, "randomNormal", 2, 1),
  pack(generator, "random", generator), pack(generator, "random", generator, 6),
  pack(generator, "random", generator, -3, 30), pack(generator, "randomNormal", generator),
  pack(love.math, "noise", 0.3), pack(love.math, "noise", 0.3, 1.4), pack(love.math, "noise", 0.3, 1.4, 2.5),
  pack(love.math, "noise", 0.3, 1.4, 2.5, 3.6),
  pack(samples, "getSample", samples, 1), pack(samples, "setSample", samples, 1, 0),
}

--- Arguments that it leaves to the plain binding.
local UNUSUAL = {
  pack(graphics, "setColor", "1", 0, 0), pack(graphics, "setColor", 1, 0, 0, false), pack(graphics, "setColor", {}),
  pack(graphics, "draw", image, nil, 3), pack(graphics, "draw", image, quad, transform), pack(graphics, "draw", quad),
  pack(graphics, "draw", image, 1, 2, 0, 1, 1, 0, 0, 1),
  pack(graphics, "draw", image, quad, 1, 2, 0, 1, 1, 0, 0, 0, 1),
  pack(graphics, "draw", setmetatable({}, getmetatable(image)), 1, 2), pack(graphics, "draw", image, 1, 2, false),
  pack(graphics, "print", "\255", 1, 2), pack(graphics, "print", { { 1, 0, 0 }, "red" }),
  pack(graphics, "print", "text", graphics.getFont(), 1, 2, 0, 1, 1, 0, 0, 0, 1),
  pack(graphics, "rectangle", "full", 1, 2, 3, 4), pack(graphics, "rectangle", "fill", 1, 2, 19, 19, 5, 5, 2),
  pack(graphics, "line", 1, 2, 9, 9, 9, 1), pack(graphics, "line", 1, 2, 3), pack(graphics, "scale", 1, "x"),
  pack(batch, "add", batch, nil, 2), pack(batch, "add", image, 1, 2), pack(image, "getWidth", image, 2),
  pack(pixels, "getPixel", pixels, 8, 0), pack(pixels, "getWidth", released), pack(body, "getX", image),
  pack(pixels, "setPixel", pixels, 0, 0, { 1, "x", 0 }), pack(love.math, "noise", 1, nil, 2),
  pack(love.math, "random", 0 / 0), pack(love.math, "random", nil, 2), pack(love.math, "randomNormal", 0 / 0),
  pack(love.math, "random", 2 ^ 60), pack(love.math, "colorFromBytes", 1, 2, 3, "4"),
  pack(love.math, "colorToBytes", { 0.5, 1, 0 }), pack(love.math, "gammaToLinear", 0.5),
}

--- A function that makes the call in so many words, which is what the JIT sees of a game.
local function written(case, template)
  local names = {}
  for index = 3, case.n do names[#names + 1] = "a" .. index end
  local list = table.concat(names, ", ")
  local call = ("owner.%s(%s)"):format(case[2], list)
  local code = ("local owner, _, %s = ... return function() %s end"):format(#names > 0 and list or "_", template)
  return assert(loadstring(code:format(call), "=game"))(unpack(case, 1, case.n))
end

--- The results or the error, and everything that the call may have changed.
local function outcome(case)
  local target = graphics.newCanvas(32, 32)
  batch:clear()
  for _, data in ipairs({ pixels, queued, viewed }) do data:setPixel("0", 0, 0, 0, 0, 0) end
  generator:setSeed(1)
  love.math.setRandomSeed(1)
  graphics.push("all")
  graphics.setCanvas(target)
  local results = pack(pcall(written(case, "return unpack({ %s })")))
  graphics.draw(batch)
  graphics.points(3, 3)
  graphics.pop()
  for index = 1, results.n do
    if results[index] ~= results[index] then results[index] = "nan" end
  end
  local pictures = love.data.encode("string", "hex", love.data.hash("md5", target:newImageData()))
  local bytes = pixels:getString() .. queued:getString() .. view:getString()
  return { results, pictures, bytes, generator:getState(), love.math.getRandomState() }
end

local function isPlain(case) return debug.getinfo(case[1][case[2]], "S").what == "C" end

t.ours("jit.off() brings back the plain bindings, which do the same", function()
  for _, cases in ipairs({ USUAL, UNUSUAL }) do
    for _, case in ipairs(cases) do
      t.equal({ case[2], isPlain(case) }, { case[2], not isCompiling })
      local first = outcome(case)
      jit.off()
      local wasPlain, second = isPlain(case), outcome(case)
      if isCompiling then jit.on() end
      t.equal({ case[2], true, first }, { case[2], wasPlain, second })
    end
  end
end)

t.ours("an error is at the game's line", function()
  local wanted = "game:1: bad argument #2 to 'translate' (number expected, got table)"
  t.fails(wanted, written(pack(graphics, "translate", 1, {}), "%s"))
end)

if not isCompiling then return end

t.ours("a loop through a fast path becomes one trace", function()
  local function ends(loop)
    local found = {}
    local function note(event, trace)
      if event == "stop" then found[require("jit.util").traceinfo(trace).linktype] = true end
    end
    jit.flush()
    graphics.push("all")
    jit.attach(note, "trace")
    loop()
    jit.attach(note)
    graphics.pop()
    return { loop = found.loop, stitch = found.stitch }
  end
  for _, case in ipairs(USUAL) do
    t.equal({ case[2], ends(written(case, "for _ = 1, 500 do %s end")) }, { case[2], { loop = true } })
  end
  t.equal(ends(written(pack(graphics, "push"), "for _ = 1, 500 do %s owner.pop() end")), { loop = true })
  t.check(ends(written(pack(graphics, "origin"), "for _ = 1, 500 do %s end")).stitch)
end)
