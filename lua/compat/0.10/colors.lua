-- 0.10: colours go from 0 to 255. Those of text, Meshes, Shaders and pixels are in the files for them.
local layers = ...
local type, tonumber, select, unpack, ipairs = type, tonumber, select, unpack, ipairs
local floor, ceil = math.floor, math.ceil

--- A channel on the scale of 11.
---@return any
local function unit(channel)
  local number = tonumber(channel)
  if number then return number / 255 end
  return channel
end

--- A channel as it was stored in a byte: without its fraction, and wrapped around.
---@return any
local function byte(channel)
  local number = tonumber(channel)
  if number then return (number < 0 and ceil(number) or floor(number)) % 256 end
  return channel
end

--- A channel that was stored in a byte, on the scale of 11.
---@return any
local function unitOfByte(channel)
  return unit(byte(channel))
end

--- A channel on the old scale, without the error of having been stored in single precision.
---@return number
local function scaled(channel)
  return floor(channel * 255000 + 0.5) / 1000
end

--- A colour that is given as a table or as numbers, with each channel converted.
---@param convert function
---@return any red, any green, any blue, any alpha
local function channels(convert, red, green, blue, alpha)
  if type(red) == "table" then red, green, blue, alpha = red[1], red[2], red[3], red[4] end
  return convert(red), convert(green), convert(blue), convert(alpha)
end

--- Arguments that are all channels or colours, with each channel converted.
---@param convert function
---@return any ...
local function arguments(convert, ...)
  local values, count = { ... }, select("#", ...)
  for index = 1, count do
    local value = values[index]
    values[index] = type(value) == "table" and { channels(convert, value) } or convert(value)
  end
  return unpack(values, 1, count)
end

---@param get function
---@return function
local function scaling(get)
  return function(self)
    local red, green, blue, alpha = get(self)
    if red then return scaled(red), scaled(green), scaled(blue), scaled(alpha) end
  end
end

layers.color = {
  unit = unit, byte = byte, unitOfByte = unitOfByte, scaled = scaled, channels = channels, arguments = arguments,
}

---@param graphics any
local function patchState(graphics)
  local setColor, setBackgroundColor, clear = graphics.setColor, graphics.setBackgroundColor, graphics.clear
  graphics.getColor, graphics.getBackgroundColor = scaling(graphics.getColor), scaling(graphics.getBackgroundColor)

  function graphics.setColor(red, green, blue, alpha)
    if type(red) == "table" then red, green, blue, alpha = red[1], red[2], red[3], red[4] end
    if alpha == nil then alpha = 255 end
    if type(red) == "number" and type(green) == "number" and type(blue) == "number" and type(alpha) == "number" then
      return setColor(red / 255, green / 255, blue / 255, alpha / 255)
    end
    return setColor(channels(unit, red, green, blue, alpha))
  end

  function graphics.setBackgroundColor(red, green, blue, alpha)
    return setBackgroundColor(channels(unit, red, green, blue, alpha))
  end

  function graphics.clear(...)
    local first = ...
    if first == nil then return clear() end
    if type(first) == "table" then return clear(arguments(unit, ...)) end
    return clear(channels(unit, ...))
  end
end

---@param SpriteBatch any
---@param ParticleSystem any
local function patchDrawables(SpriteBatch, ParticleSystem)
  local setColor, setColors, getColors = SpriteBatch.setColor, ParticleSystem.setColors, ParticleSystem.getColors
  SpriteBatch.getColor = scaling(SpriteBatch.getColor)

  function SpriteBatch:setColor(red, green, blue, alpha)
    if red == nil then return setColor(self) end
    return setColor(self, channels(unitOfByte, red, green, blue, alpha))
  end

  function ParticleSystem:setColors(...)
    return setColors(self, arguments(unit, ...))
  end

  function ParticleSystem:getColors()
    local colors = { getColors(self) }
    for index, color in ipairs(colors) do colors[index] = { channels(scaled, color) } end
    return unpack(colors)
  end
end

---@param convert function gammaToLinear or linearToGamma.
---@return function
local function onOldScale(convert)
  local function one(channel) return channel and convert(unit(channel)) * 255 end
  return function(red, green, blue, alpha)
    if type(red) == "table" then red, green, blue, alpha = red[1], red[2], red[3], red[4] end
    return convert(unit(red)) * 255, one(green), one(blue), alpha
  end
end

return {
  ["love.graphics"] = function(graphics)
    patchState(graphics)
    patchDrawables(layers.class("SpriteBatch"), layers.class("ParticleSystem"))
  end,
  ["love.math"] = function(math)
    math.gammaToLinear, math.linearToGamma = onOldScale(math.gammaToLinear), onOldScale(math.linearToGamma)
  end,
}
