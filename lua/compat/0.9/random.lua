-- 0.9: a plainer generator whose seed is its first state, and simplex noise in every dimension.
local layers = ...
local tonumber, floor, ceil = tonumber, math.floor, math.ceil

---@return number?
local function truncated(value)
  local number = tonumber(value)
  return number and (number < 0 and ceil(number) or floor(number))
end

---@param module any
local function patchSeeds(module)
  local shared, newRandomGenerator = module._getRandomGenerator(), module.newRandomGenerator
  local RandomGenerator = getmetatable(shared)
  local setSeed, getSeed, setState = RandomGenerator.setSeed, RandomGenerator.getSeed, RandomGenerator.setState

  ---@return any generator
  local function restart(generator)
    local low, high = getSeed(generator)
    -- From 0 it would never move.
    if low + high > 0 then setState(generator, ("0x%08x%08x"):format(high, low)) end
    return generator
  end

  local function seed(generator, low, high)
    setSeed(generator, low, high)
    restart(generator)
  end

  RandomGenerator.setSeed = seed
  function module.setRandomSeed(low, high) return seed(shared, low, high) end
  function module.newRandomGenerator(...) return restart(newRandomGenerator(...)) end
end

return { ["love.math"] = function(module)
  local noise = module.noise
  patchSeeds(module)
  local oldMath = layers.useSequences(module, true, truncated)
  local simplex3, simplex4 = oldMath.simplex3, oldMath.simplex4

  function module.noise(x, y, z, w)
    local a, b, c, d = tonumber(x), tonumber(y), tonumber(z), tonumber(w or 0)
    if a and b and c and d then return w ~= nil and simplex4(a, b, c, d) or simplex3(a, b, c) end
    return noise(x, y, z, w)
  end
end }
