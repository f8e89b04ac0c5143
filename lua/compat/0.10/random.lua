-- 0.10: random numbers are made from all 64 bits of the state, and start from a fixed seed.
local layers = ...
local native, tonumber, getmetatable, floor = layers.native, tonumber, getmetatable, math.floor

--- Gives generators and the module the sequences of 0.10, or with `isPlain` those of 0.9.
---@param module any
---@param isPlain boolean
---@param toBound function Makes a number of an end of the range.
---@return any oldMath What Rust has for the old love.math.
function layers.useSequences(module, isPlain, toBound)
  local shared = module._getRandomGenerator()
  local RandomGenerator = getmetatable(shared)
  local complain, oldMath = RandomGenerator.random, native.oldMath()
  local nextRandom = oldMath.random

  local function random(generator, low, high)
    local least, most = toBound(low), toBound(high)
    local isRange = (least or low == nil and high == nil) and (most or high == nil)
    local number = isRange and nextRandom(generator, isPlain)
    if not number then return complain(generator, low, high) end
    if most then return floor(number * (most - least + 1)) + least end
    return least and floor(number * least) + 1 or number
  end

  local function randomNormal(generator, deviation, mean)
    return native.oldNormal(generator, isPlain) * (deviation or 1) + (mean or 0)
  end

  RandomGenerator.random, RandomGenerator.randomNormal = random, randomNormal
  function module.random(low, high) return random(shared, low, high) end
  function module.randomNormal(deviation, mean) return randomNormal(shared, deviation, mean) end
  if layers.settings then module.setRandomSeed(module.newRandomGenerator():getSeed()) end
  return oldMath
end

return { ["love.math"] = function(module) layers.useSequences(module, false, tonumber) end }
