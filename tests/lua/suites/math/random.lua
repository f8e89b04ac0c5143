local t = ...
local math = love.math

local function exact(...) t.recordWithin(0, ...) end

t.test("a new generator has a fixed seed", function()
  local generator = math.newRandomGenerator()
  exact(generator:type(), generator:getState(), generator:getSeed())
  exact(generator:random(), generator:random(), generator:random(), generator:getState())
end)

t.test("seeds", function()
  for _, seed in ipairs({ 0, 1, 42, 42.9, -1, -123456.5, 2 ^ 32 + 5, 2 ^ 53, 2 ^ 63 + 2 ^ 20, 2 ^ 70, "7" }) do
    local generator = math.newRandomGenerator(seed)
    exact(generator:random(), generator:getSeed())
  end
  local generator = math.newRandomGenerator(3, 4)
  exact(generator:random(), generator:getSeed())
  generator:setSeed(-2, 2 ^ 32 + 9)
  exact(generator:random(), generator:getSeed())
  t.fails("invalid random seed", math.newRandomGenerator, 0 / 0)
  t.fails("invalid random seed", generator.setSeed, generator, 1, 1 / 0)
end)

t.test("ranges", function()
  local generator = math.newRandomGenerator(5)
  for _ = 1, 4 do
    exact(generator:random(6), generator:random(-3, 3), generator:random(2.5), generator:random(0.5, 4.2))
    exact(generator:random(10, 1), generator:random(0), generator:random(1, "9"), generator:random(1e15))
  end
  t.fails("number expected", generator.random, generator, {})
  t.fails("number expected", generator.random, generator, nil, 3)
end)

t.test("a long compiled loop", function()
  math.setRandomSeed(99)
  local sum = 0
  for index = 1, 5000 do sum = sum + math.random() + math.random(index) + math.random(-index, index) end
  exact(sum, math.getRandomState())
end)

t.test("normal numbers", function()
  local generator = math.newRandomGenerator(8)
  t.recordWithin(1e-14, generator:randomNormal(), generator:randomNormal(2), generator:randomNormal(3, 10))
  generator:setSeed(8)
  t.recordWithin(1e-14, generator:randomNormal(nil, 1))
  math.setRandomSeed(1, 2)
  t.recordWithin(1e-14, math.randomNormal(), math.randomNormal(5, -5), math.getRandomSeed())
end)

t.test("a state continues its sequence", function()
  math.setRandomSeed(11)
  math.random()
  local state, generator = math.getRandomState(), math.newRandomGenerator()
  local following = math.random()
  generator:setState(state)
  math.setRandomState(state)
  t.equal({ generator:random(), math.random() }, { following, following })
  generator:setState("0x1F")
  exact(generator:getState(), generator:getSeed())
  for _, text in ipairs({ "", "0x", "12", "0xzz" }) do t.recordError(generator.setState, generator, text) end
end)

t.ours("only a live generator gives numbers", function()
  local generator = math.newRandomGenerator()
  t.fails("RandomGenerator expected", generator.random, 5)
  t.fails("RandomGenerator expected", generator.randomNormal, math.newTransform())
  generator:release()
  t.fails("released", generator.random, generator)
  t.fails("released", generator.randomNormal, generator)
end)
