-- All systems share one generator, so each test depends on the particles that those before it made.
local t = ...
local graphics = love.graphics

local function newImage(width, height)
  local pixels = love.image.newImageData(width, height)
  pixels:mapPixel(function(x, y) return 1, x < width / 2 and 1 or 0.3, y < height / 2 and 1 or 0.3, 1 end)
  return graphics.newImage(pixels)
end

--- Calls each listed method with its arguments.
local function newSystem(calls, size)
  local system = graphics.newParticleSystem(newImage(8, 4), size)
  for _, call in ipairs(calls) do system[call[1]](system, unpack(call, 2)) end
  return system
end

local function run(system, frames)
  for _ = 1, frames do system:update(1 / 30) end
end

local function picture(name, system)
  t.record(system:getCount())
  t.picture(name, 128, 128, function() graphics.draw(system, 64, 64) end)
end

local GETTERS = {
  "getBufferSize", "getColors", "getCount", "getDirection", "getEmissionArea", "getEmissionRate", "getEmitterLifetime",
  "getInsertMode", "getLinearAcceleration", "getLinearDamping", "getOffset", "getParticleLifetime", "getPosition",
  "getQuads", "getRadialAcceleration", "getRotation", "getSizeVariation", "getSizes", "getSpeed", "getSpin",
  "getSpinVariation", "getSpread", "getTangentialAcceleration", "getTexture", "hasRelativeRotation", "isActive",
}

local function recordSettings(system)
  for _, getter in ipairs(GETTERS) do t.record(getter, system[getter](system)) end
end

t.test("defaults", function()
  local system = newSystem({})
  t.record(system, system:typeOf("Drawable"))
  recordSettings(system)
end)

t.test("a clone has the settings and no particles", function()
  local system = newSystem({
    { "setBufferSize", 20.7 }, { "setColors", 1, 2, -1, 0.5, 0.1, 0.2, 0.3, 0.4 }, { "setDirection", 1 },
    { "setEmissionArea", "ellipse", 2, 3, 0.5, true }, { "setEmissionRate", 4 }, { "setEmitterLifetime", 5 },
    { "setInsertMode", "bottom" }, { "setLinearAcceleration", 6, 7, 8, 9 }, { "setLinearDamping", 10, 11 },
    { "setOffset", 12, 13 }, { "setParticleLifetime", 14, 15 }, { "setPosition", 16, 17 },
    { "setQuads", graphics.newQuad(0, 0, 2, 2, 8, 4) }, { "setRadialAcceleration", 18, 19 }, { "setRotation", 20, 21 },
    { "setSizeVariation", 0.25 }, { "setSizes", 22, 23, 24 }, { "setSpeed", 25, 26 }, { "setSpin", 27, 28 },
    { "setSpinVariation", 29 }, { "setSpread", 30 }, { "setTangentialAcceleration", 31, 32 },
    { "setRelativeRotation", true }, { "emit", 3 }, { "pause" },
  })
  local clone = system:clone()
  system:setSizes(1)
  t.record(system:getCount())
  recordSettings(clone)
end)

t.test("short forms", function()
  local system = newSystem({
    { "setColors", { 0.1, 0.2, 0.3 }, { 0.4, 0.5, 0.6, 0.7 } }, { "setLinearAcceleration", 1, 2 }, { "setSpeed", 3 },
    { "setParticleLifetime", 4, 0 }, { "setSpin", 5 }, { "setRotation", 6 }, { "setLinearDamping", 7 },
    { "setEmissionArea", "normal", 8, 9 }, { "moveTo", 10, 11 },
  })
  recordSettings(system)
  system:setEmissionArea("none", 1, 2, 3, true)
  t.record(system:getEmissionArea())
  system:setAreaSpread("uniform", 4, 5)
  t.record(system:getAreaSpread())
end)

t.test("the offset follows the texture and the first quad until it is set", function()
  local system, quad, canvas = newSystem({}), graphics.newQuad(1, 1, 3, 2, 8, 4), graphics.newCanvas(10, 20)
  system:setTexture(canvas)
  t.record(system:getTexture() == canvas, system:getOffset())
  system:setQuads({ quad, quad })
  t.record(system:getQuads()[2] == quad, system:getOffset())
  system:setQuads()
  t.record(system:getOffset())
  system:setOffset(1, 2)
  system:setQuads(quad)
  t.record(system:getOffset())
end)

t.test("starting, pausing and stopping", function()
  for _, lifetime in ipairs({ -1, 0.5 }) do
    local system = newSystem({ { "setEmissionRate", 45 }, { "setParticleLifetime", 0.4 } })
    system:setEmitterLifetime(lifetime)
    for _, action in ipairs({ "start", "pause", "start", "reset", "start", "start", "start", "start", "stop" }) do
      system[action](system)
      system:emit(1)
      run(system, 4)
      t.record(system:getCount(), system:isActive(), system:isPaused(), system:isStopped())
    end
  end
end)

t.test("the buffer size limits the count", function()
  local system = newSystem({ { "setParticleLifetime", 0.1, 0.3 }, { "setEmissionRate", 500 }, { "emit", -1 } }, 30)
  t.record(system:getCount())
  run(system, 20)
  system:setEmissionRate(0.1)
  run(system, 4)
  t.record(system:getCount())
  system:setBufferSize(5)
  t.record(system:getCount())
end)

t.test("bad settings are refused", function()
  local system = newSystem({})
  t.fails("size", graphics.newParticleSystem, newImage(1, 1), 0)
  t.fails("Only 2D textures", graphics.newParticleSystem, graphics.newCanvas(4, 4, 2))
  t.fails("size", system.setBufferSize, system, 1e10)
  t.fails("Invalid emission rate", system.setEmissionRate, system, -1)
  t.fails("Invalid particle lifetime", system.setParticleLifetime, system, 1, -1)
  t.fails("Invalid area spread", system.setEmissionArea, system, "uniform", -1, 1)
  t.fails("between 0 and 1", system.setSizeVariation, system, 1.5)
  t.fails("At most", system.setSizes, system, 1, 2, 3, 4, 5, 6, 7, 8, 9)
  t.fails("number expected", system.setSizes, system)
  t.fails("Only got 1 of 4 components", system.setColors, system, 1, 1, 1, 1, 1)
  t.failsInOurWords("bad argument #2", system.setColors, system)
  t.fails("Quad expected", system.setQuads, system, { 1 })
  t.recordError(system.setInsertMode, system, "middle")
end)

for _, distribution in ipairs({ "uniform", "normal", "ellipse", "borderellipse", "borderrectangle" }) do
  t.test("the " .. distribution .. " area", function()
    local system = newSystem({
      { "setEmissionArea", distribution, 36, 16, 0.5, true }, { "setParticleLifetime", 2 }, { "setSpeed", 30 },
      { "setRelativeRotation", true }, { "emit", 41 },
    })
    run(system, 10)
    system:emit(10)
    picture(distribution, system)
  end)
end

t.test("forces", function()
  local system = newSystem({
    { "setEmissionRate", 70 }, { "setParticleLifetime", 0.5, 1.5 }, { "setSpeed", 20, 90 }, { "setDirection", 2 },
    { "setSpread", 4 }, { "setLinearAcceleration", -30, -60, 30, 0 }, { "setRadialAcceleration", -40, 60 },
    { "setTangentialAcceleration", 50, 150 }, { "setLinearDamping", 0.5, 2 },
  })
  run(system, 60)
  picture("forces", system)
end)

t.test("sizes, colours, spin and quads change with age", function()
  local system = newSystem({
    { "setEmissionRate", 40 }, { "setParticleLifetime", 0.7, 1.2 }, { "setSpeed", 50 }, { "setSpread", 6.3 },
    { "setSizes", 0.5, 3, 1, 2 }, { "setSizeVariation", 0.6 }, { "setRotation", -1, 1 }, { "setSpin", -6, 9 },
    { "setSpinVariation", 0.8 }, { "setColors", { 1, 0, 0 }, { 0, 1, 1, 0.6 }, { 1, 1, 0, 0.9 } },
    { "setQuads", graphics.newQuad(0, 0, 4, 4, 8, 4), graphics.newQuad(2, 0, 6, 2, 8, 4) },
  })
  run(system, 50)
  picture("age", system)
end)

for _, mode in ipairs({ "top", "bottom", "random" }) do
  t.test("inserting at " .. mode, function()
    local system = newSystem({
      { "setInsertMode", mode }, { "setEmissionRate", 150 }, { "setParticleLifetime", 0.2, 1 }, { "setSpeed", 10, 60 },
      { "setSpread", 6.3 }, { "setSizes", 3 }, { "setColors", { 1, 0, 0 }, { 0, 0, 1 } },
    })
    run(system, 70)
    picture(mode, system)
  end)
end

t.test("moveTo leaves a trail and setPosition does not", function()
  local system = newSystem({ { "setEmissionRate", 250 }, { "setParticleLifetime", 1 }, { "setPosition", -50, -40 } })
  system:moveTo(50, -10)
  run(system, 1)
  system:setPosition(0, 40)
  run(system, 1)
  picture("trail", system)
end)

t.test("drawing uses the colour and the transform of its moment", function()
  local system = newSystem({ { "setEmissionArea", "uniform", 20, 20 }, { "setParticleLifetime", 1 }, { "emit", 12 } })
  system:setOffset(0, 4)
  t.picture("transformed", 128, 128, function()
    graphics.setColor(1, 0.5, 0.2, 0.8)
    graphics.translate(10, 0)
    graphics.draw(system, 30, 40, 0.4, 1.5, 0.8, 3, 2, 0.2, 0)
    system:reset()
    system:emit(5)
    graphics.setColor(1, 1, 1)
    graphics.draw(system, 80, 90)
  end)
end)

t.ours("extreme numbers neither hang nor break drawing", function()
  local setters = { "setEmissionRate", "setParticleLifetime", "setSpeed", "setSpin", "setSizes", "update" }
  for _, number in ipairs({ 0 / 0, 1 / 0, -1 / 0, 1e30, -1, -0 }) do
    for _, setter in ipairs(setters) do
      local system = newSystem({ { "setEmissionRate", 100 }, { "setParticleLifetime", 1 }, { "emit", 3 } }, 10)
      system:setQuads(graphics.newQuad(0, 0, 1, 1, 8, 4), graphics.newQuad(1, 0, 1, 1, 8, 4))
      pcall(system[setter], system, number)
      run(system, 3)
      graphics.draw(system)
      t.check(system:getCount() <= 10)
    end
  end
end)

t.ours("quads can be taken away from living particles", function()
  local quad = graphics.newQuad(0, 0, 8, 4, 8, 4)
  local system = newSystem({ { "setQuads", quad, quad, quad }, { "setParticleLifetime", 1 }, { "emit", 1 } })
  run(system, 25)
  system:setQuads(quad)
  local canvas = graphics.newCanvas(8, 4)
  canvas:renderTo(function() graphics.draw(system, 4, 2) end)
  t.equal({ canvas:newImageData():getPixel(0, 0) }, { 1, 1, 1, 1 })
end)

t.ours("a single colour needs no alpha", function()
  t.equal(newSystem({ { "setColors", 1, 0, 1 } }):getColors(), { 1, 0, 1, 1 })
end)
