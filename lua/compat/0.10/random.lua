-- 0.10: random numbers are made from all 64 bits of the state, and start from a fixed seed.
local layers = ...
local native, type, tonumber, getmetatable, floor = layers.native, type, tonumber, getmetatable, math.floor

local nextRandom = require("ffi").cast("double (*)(void *, bool)", native.oldRandom)

--- Gives generators and the module the sequences of 0.10, or with `isPlain` those of 0.9.
---@param module any
---@param isPlain boolean
---@param toBound function Makes a number of an end of the range.
function layers.useSequences(module, isPlain, toBound)
  local shared = module._getRandomGenerator()
  local RandomGenerator = getmetatable(shared)
  local complain = RandomGenerator.random

  local function random(generator, low, high)
    local least, most = toBound(low), toBound(high)
    local isRange = (least or low == nil and high == nil) and (most or high == nil)
    if isRange and type(generator) == "userdata" and getmetatable(generator) == RandomGenerator then
      local number = nextRandom(generator, isPlain)
      -- A released generator gives NaN.
      if number == number then
        if most then return floor(number * (most - least + 1)) + least end
        return least and floor(number * least) + 1 or number
      end
    end
    return complain(generator, low, high)
  end

  local function randomNormal(generator, deviation, mean)
    return native.oldNormal(generator, isPlain) * (deviation or 1) + (mean or 0)
  end

  RandomGenerator.random, RandomGenerator.randomNormal = random, randomNormal
  function module.random(low, high) return random(shared, low, high) end
  function module.randomNormal(deviation, mean) return randomNormal(shared, deviation, mean) end
  if layers.settings then module.setRandomSeed(module.newRandomGenerator():getSeed()) end
end

return { ["love.math"] = function(module) layers.useSequences(module, false, tonumber) end }
