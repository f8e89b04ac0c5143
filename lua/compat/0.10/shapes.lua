-- 0.10: the number of a curve's segments follows its size alone, whatever the scale.
-- A coordinate of a line, a polygon or a point that is no number is 0.
local layers = ...
local type, select, tonumber, ipairs, pcall, unpack = type, select, tonumber, ipairs, pcall, unpack
local floor, abs, min, max, TURN = math.floor, math.abs, math.min, math.max, 2 * math.pi
local unitOfByte = layers.color.unitOfByte

--- More would not show, and 11 has a limit.
local MOST_SEGMENTS = 2 ^ 14

--- One segment for each unit of `length`, and at least `least`.
---@param least integer
---@return number
local function segmentsFor(length, least)
  length = tonumber(length) or 0
  return length > least and min(floor(length), MOST_SEGMENTS) or least
end

layers.segmentsFor = segmentsFor

---@return number
local function number(value)
  return tonumber(value) or 0
end

---@param graphics any
local function patchCurves(graphics)
  local circle, ellipse, arc, rectangle = graphics.circle, graphics.ellipse, graphics.arc, graphics.rectangle

  function graphics.circle(mode, x, y, radius, segments)
    return circle(mode, x, y, radius, segments or segmentsFor(radius, 10))
  end

  function graphics.ellipse(mode, x, y, across, down, segments)
    local radius = (number(across) + number(down or across)) / 2
    return ellipse(mode, x, y, across, down, segments or segmentsFor(radius, 15))
  end

  function graphics.arc(mode, kind, x, y, radius, from, to, segments)
    if type(kind) ~= "string" then kind, x, y, radius, from, to, segments = "pie", kind, x, y, radius, from, to end
    local share = min(abs(number(from) - number(to)) / TURN, 1)
    return arc(mode, kind, x, y, radius, from, to, segments or segmentsFor(floor(number(radius)) * share, 10))
  end

  function graphics.rectangle(mode, x, y, width, height, across, down, segments)
    if across == nil then return rectangle(mode, x, y, width, height) end
    local inCorner = tonumber(segments) or segmentsFor(max(number(across), number(down)) / 2, 10)
    return rectangle(mode, x, y, width, height, across, down, floor(inCorner) * 4)
  end
end

--- Coordinates, in one table or as arguments, with 0 for each that is no number.
---@return any ...
local function coordinates(...)
  local list, count, copy = ..., select("#", ...), {}
  local isList = count == 1 and type(list) == "table"
  if isList then count = #list else list = { ... } end
  for index = 1, count do copy[index] = number(list[index]) end
  if isList then return copy end
  return unpack(copy)
end

--- Each tries the arguments as they are first, since looking at every one would slow all games down.
---@param graphics any
local function patchLines(graphics)
  local line, polygon, points = graphics.line, graphics.polygon, graphics.points

  function graphics.line(...)
    if select("#", ...) == 4 then
      local x1, y1, x2, y2 = ...
      return line(number(x1), number(y1), number(x2), number(y2))
    end
    if not pcall(line, ...) then return line(coordinates(...)) end
  end

  function graphics.polygon(mode, ...)
    if not pcall(polygon, mode, ...) then return polygon(mode, coordinates(...)) end
  end

  function graphics.points(...)
    local list = ...
    if type(list) ~= "table" or type(list[1]) ~= "table" then
      if pcall(points, ...) then return end
      return points(coordinates(...))
    end
    local copies = {}
    for index, point in ipairs(list) do
      local copy = { number(point[1]), number(point[2]) }
      for channel = 3, 6 do copy[channel] = unitOfByte(point[channel]) end
      copies[index] = copy
    end
    return points(copies)
  end
end

return { ["love.graphics"] = function(graphics)
  patchCurves(graphics)
  patchLines(graphics)
end }
