-- The hottest functions of love.graphics, in a form that the JIT can compile into a game's loops.
-- Each handles the usual arguments, and leaves the rest, and all errors, to the plain binding.
local graphics, native, Image, Canvas, Quad, SpriteBatch = ...

local finish = require("love.boot.compiler").beginWrapping(graphics, Image, Canvas, SpriteBatch)
if not finish then return end

local cast = require("ffi").cast
local type, tostring, getmetatable, select = type, tostring, getmetatable, select

local PLACED = "double, double, double, double, double, double, double"
local fastSetColor = cast("bool (*)(double, double, double, double)", native.setColor)
local fastDraw = cast("bool (*)(void *, void *, " .. PLACED .. ")", native.draw)
local fastPrint = cast("bool (*)(const char *, size_t, " .. PLACED .. ")", native.print)
local fastRectangle = cast("bool (*)(bool, double, double, double, double)", native.rectangle)
local fastCircle = cast("bool (*)(bool, double, double, double, double)", native.circle)
local fastLine = cast("bool (*)(double, double, double, double)", native.line)
local fastPush, fastPop = cast("bool (*)(void)", native.push), cast("bool (*)(void)", native.pop)
local fastTranslate = cast("bool (*)(double, double)", native.translate)
local fastRotate = cast("bool (*)(double)", native.rotate)
local fastScale = cast("bool (*)(double, double)", native.scale)
local fastAddSprite = cast("int (*)(void *, void *, " .. PLACED .. ")", native.addSprite)
local fastSide = cast("int (*)(void *, bool)", native.getSide)

local setColor, draw, print, rectangle = graphics.setColor, graphics.draw, graphics.print, graphics.rectangle
local circle, line, push, pop = graphics.circle, graphics.line, graphics.push, graphics.pop
local translate, rotate, scale, addSprite = graphics.translate, graphics.rotate, graphics.scale, SpriteBatch.add

---@return boolean
local function isA(class, value)
  return type(value) == "userdata" and getmetatable(value) == class
end

---@return boolean
local function areNumbers(a, b, c, d)
  return type(a) == "number" and type(b) == "number" and type(c) == "number" and type(d) == "number"
end

--- Calls `fast` with the usual drawing arguments filled in, if they are all numbers.
---@return boolean|integer
local function place(fast, first, second, x, y, r, sx, sy, ox, oy)
  if r == nil then r = 0 end
  if sx == nil then sx = 1 end
  if sy == nil then sy = sx end
  if ox == nil then ox = 0 end
  if oy == nil then oy = 0 end
  return areNumbers(x, y, r, sx) and areNumbers(sy, ox, oy, 0) and fast(first, second, x, y, r, sx, sy, ox, oy)
end

function graphics.setColor(r, g, b, a)
  local red, green, blue, alpha = r, g, b, a
  if type(r) == "table" then red, green, blue, alpha = r[1], r[2], r[3], r[4] end
  if alpha == nil then alpha = 1 end
  if areNumbers(red, green, blue, alpha) and fastSetColor(red, green, blue, alpha) then return end
  return setColor(r, g, b, a)
end

function graphics.draw(drawable, a, b, c, d, e, f, g, h, i, j)
  if i == nil and j == nil and (isA(Image, drawable) or isA(Canvas, drawable)) then
    if not isA(Quad, a) then
      if h == nil and place(fastDraw, drawable, nil, a, b, c, d, e, f, g) then return end
    elseif place(fastDraw, drawable, a, b == nil and 0 or b, c == nil and 0 or c, d, e, f, g, h) then
      return
    end
  end
  return draw(drawable, a, b, c, d, e, f, g, h, i, j)
end

function graphics.print(text, x, y, r, sx, sy, ox, oy, kx, ky, last)
  local plain = type(text) == "number" and tostring(text) or text
  if type(plain) == "string" and kx == nil and ky == nil then
    if place(fastPrint, plain, #plain, x, y, r, sx, sy, ox, oy) then return end
  end
  return print(text, x, y, r, sx, sy, ox, oy, kx, ky, last)
end

function graphics.rectangle(mode, x, y, width, height, rx, ry, segments)
  if rx == nil and (mode == "fill" or mode == "line") and areNumbers(x, y, width, height) then
    if fastRectangle(mode == "fill", x, y, width, height) then return end
  end
  return rectangle(mode, x, y, width, height, rx, ry, segments)
end

function graphics.circle(mode, x, y, radius, segments)
  local count = segments == nil and 0 or segments
  if segments ~= 0 and (mode == "fill" or mode == "line") and areNumbers(x, y, radius, count) then
    if fastCircle(mode == "fill", x, y, radius, count) then return end
  end
  return circle(mode, x, y, radius, segments)
end

function graphics.line(...)
  if select("#", ...) == 4 and areNumbers(...) and fastLine(...) then return end
  return line(...)
end

function graphics.push(kind, transform)
  if kind == nil and transform == nil and fastPush() then return end
  return push(kind, transform)
end

function graphics.pop()
  if fastPop() then return end
  return pop()
end

function graphics.translate(x, y)
  if type(x) == "number" and type(y) == "number" and fastTranslate(x, y) then return end
  return translate(x, y)
end

function graphics.rotate(angle)
  if type(angle) == "number" and fastRotate(angle) then return end
  return rotate(angle)
end

function graphics.scale(x, y)
  if y == nil then y = x end
  if type(x) == "number" and type(y) == "number" and fastScale(x, y) then return end
  return scale(x, y)
end

function SpriteBatch:add(a, b, c, d, e, f, g, h, i, j)
  if i == nil and j == nil and isA(SpriteBatch, self) then
    local index
    if isA(Quad, a) then
      index = place(fastAddSprite, self, a, b, c, d, e, f, g, h)
    elseif h == nil then
      index = place(fastAddSprite, self, nil, a, b, c, d, e, f, g)
    end
    if index and index > 0 then return index end
  end
  return addSprite(self, a, b, c, d, e, f, g, h, i, j)
end

for _, class in ipairs({ Image, Canvas }) do
  for name, vertical in pairs({ getWidth = false, getHeight = true }) do
    local plain = class[name]
    class[name] = function(self, level)
      local length = level == nil and isA(class, self) and fastSide(self, vertical) or 0
      if length > 0 then return length end
      return plain(self, level)
    end
  end
end

finish()
