-- Following, turning and homing that behave alike at any frame rate.
-- `smoothing` is the share of the old value that is kept every 1/60 s: 0 is at once, 1 is never.
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")

local TICKS_A_SECOND = 60

---@class kit.steer
local steer = {}

--- Returns `value` moved towards `target`.
---@param value number
---@param target number
---@param smoothing number
---@param dt number
---@return number
function steer.follow(value, target, smoothing, dt)
  check.fraction(smoothing, "smoothing")
  check.notNegative(dt, "dt")
  return target + (value - target) * smoothing ^ (dt * TICKS_A_SECOND)
end

--- The shortest turn from one angle to another, from -pi to pi.
---@param from number
---@param to number
---@return number
function steer.angleBetween(from, to)
  return (to - from + math.pi) % (2 * math.pi) - math.pi
end

--- Returns `angle` turned towards `target`, the short way round.
---@param angle number
---@param target number
---@param smoothing number
---@param dt number
---@return number
function steer.turn(angle, target, smoothing, dt)
  return steer.follow(angle, angle + steer.angleBetween(angle, target), smoothing, dt)
end

--- Flies `mover` towards a point. Every 1/60 s, with `a` the smoothing and `d` its `dx, dy`:
---
---     d = a * d + (1 - a) * unit(target - position)
---     position = position + d * speed / 60
---
--- Its angle becomes that of `d`. With no `d` yet, it sets off along its angle.
---@param mover { x: number, y: number, angle: number?, dx: number?, dy: number? }
---@param x number
---@param y number
---@param speed number Pixels a second.
---@param smoothing number
---@param dt number
function steer.home(mover, x, y, speed, smoothing, dt)
  check.finite(x, "x")
  check.finite(y, "y")
  check.finite(speed, "speed")
  check.fraction(smoothing, "smoothing")
  check.notNegative(dt, "dt")
  local dx, dy = mover.dx or math.cos(mover.angle or 0), mover.dy or math.sin(mover.angle or 0)
  -- The way to the target changes as it flies, so a long frame is taken a tick at a time.
  local steps = math.max(1, math.min(math.ceil(dt * TICKS_A_SECOND - clock.SLACK), clock.MAX_REPEATS))
  local ticks, stride = dt * TICKS_A_SECOND / steps, speed / TICKS_A_SECOND
  local kept = smoothing ^ ticks
  -- a + a^2 + ... + a^ticks, in a form that holds for part of a tick too.
  local drift = smoothing < 1 and smoothing * (1 - kept) / (1 - smoothing) or ticks
  for _ = 1, steps do
    local toX, toY = x - mover.x, y - mover.y
    local distance = math.sqrt(toX * toX + toY * toY)
    if distance > 0 then toX, toY = toX / distance, toY / distance end
    mover.x = mover.x + (toX * ticks + (dx - toX) * drift) * stride
    mover.y = mover.y + (toY * ticks + (dy - toY) * drift) * stride
    dx, dy = toX + (dx - toX) * kept, toY + (dy - toY) * kept
  end
  mover.dx, mover.dy = dx, dy
  if dx ~= 0 or dy ~= 0 then mover.angle = math.atan2(dy, dx) end
end

return steer
