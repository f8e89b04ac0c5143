-- Versions of love.math's hottest functions that the JIT can compile. Each leaves unusual
-- arguments to the ordinary binding, which reports the errors.
local module, randomAddress, normalAddress, noiseAddress = ...
if not jit.status() then return end

local ffi = require("ffi")
local type, getmetatable, floor = type, getmetatable, math.floor
local nextRandom = ffi.cast("double (*)(void *)", randomAddress)
local nextNormal = ffi.cast("double (*)(void *)", normalAddress)
local noiseAt = ffi.cast("double (*)(int, float, float, float, float)", noiseAddress)

local shared = module._getRandomGenerator()
local RandomGenerator = getmetatable(shared)

---@param generator userdata
---@return number? number nil if the ordinary binding has to decide
local function random(generator, low, high)
  local number
  if high ~= nil then
    if type(low) ~= "number" or type(high) ~= "number" then return nil end
    number = floor(nextRandom(generator) * (high - low + 1)) + low
  elseif low == nil then
    number = nextRandom(generator)
  elseif type(low) == "number" then
    number = floor(nextRandom(generator) * low) + 1
  end
  return number
end

---@param generator userdata
---@return number? number nil if the ordinary binding has to decide
local function randomNormal(generator, deviation, mean)
  if deviation == nil then deviation = 1 end
  if mean == nil then mean = 0 end
  if type(deviation) ~= "number" or type(mean) ~= "number" then return nil end
  return nextNormal(generator) * deviation + mean
end

-- A released generator gives NaN.
local slowRandom, slowRandomMethod = module.random, RandomGenerator.random
local slowNormal, slowNormalMethod = module.randomNormal, RandomGenerator.randomNormal

function module.random(low, high)
  local number = random(shared, low, high)
  if number and number == number then return number end
  return slowRandom(low, high)
end

function module.randomNormal(deviation, mean)
  local number = randomNormal(shared, deviation, mean)
  if number and number == number then return number end
  return slowNormal(deviation, mean)
end

function RandomGenerator:random(low, high)
  local number = getmetatable(self) == RandomGenerator and random(self, low, high)
  if number and number == number then return number end
  return slowRandomMethod(self, low, high)
end

function RandomGenerator:randomNormal(deviation, mean)
  local number = getmetatable(self) == RandomGenerator and randomNormal(self, deviation, mean)
  if number and number == number then return number end
  return slowNormalMethod(self, deviation, mean)
end

local slowNoise = module.noise

function module.noise(x, y, z, w)
  local dimensions = w ~= nil and 4 or z ~= nil and 3 or y ~= nil and 2 or 1
  if type(x) == "number" and (dimensions < 2 or type(y) == "number") and (dimensions < 3 or type(z) == "number")
    and (dimensions < 4 or type(w) == "number") then
    return (noiseAt(dimensions, x, y or 0, z or 0, w or 0))
  end
  return slowNoise(x, y, z, w)
end
