-- Curves for tweens. Each takes a progress from 0 to 1, and goes from 0 to 1 in its own way:
-- `in` starts gently, `out` ends gently, and `inOut` does both.

---@alias kit.Curve fun(progress: number): number

---@param curve kit.Curve
---@return kit.Curve easeIn, kit.Curve easeOut, kit.Curve easeInOut
local function family(curve)
  return curve,
    function(t) return 1 - curve(1 - t) end,
    function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

---@class kit.ease
local ease = {}

---@param t number
---@return number
function ease.linear(t) return t end

ease.inSine, ease.outSine, ease.inOutSine = family(function(t) return 1 - math.cos(t * math.pi / 2) end)
ease.inQuad, ease.outQuad, ease.inOutQuad = family(function(t) return t * t end)
ease.inCubic, ease.outCubic, ease.inOutCubic = family(function(t) return t * t * t end)

-- Overshoots by a tenth.
ease.inBack, ease.outBack, ease.inOutBack = family(function(t) return t * t * (t + 1.7 * (t - 1)) end)

-- Swings past the end like a spring.
ease.inElastic, ease.outElastic, ease.inOutElastic = family(function(t)
  return t ^ 4 * math.cos((1 - t) * 6.5 * math.pi)
end)

-- Rebounds from the end like a ball.
ease.inBounce, ease.outBounce, ease.inOutBounce = family(function(t)
  return t * t * math.abs(math.cos((1 - t) * 3.5 * math.pi))
end)

return ease
