-- 0.10: the solver's iterations, a whole meter, and the defaults and the checks of joints.
local layers = ...
local select = select

--- The lowest frequency that 11 allows a MouseJoint.
local SLACK = 1e-6

--- 11 corrects positions three times in a step.
local VELOCITY_ITERATIONS, POSITION_ITERATIONS = 8, layers.recorded("position iterations", 6, 3)

--- 0.10.2 alone starts these joints at an angle of 0. Before and after it, the bodies' own counts.
---@param physics any
local function zeroReferenceAngles(physics)
  for _, name in ipairs({ "newRevoluteJoint", "newWeldJoint" }) do
    local new = physics[name]
    physics[name] = function(...)
      local first, second, x, y, a, b, collides, angle = ...
      if select("#", ...) < 6 then return new(first, second, x, y, x, y, a, 0) end
      return new(first, second, x, y, a, b, collides, angle or 0)
    end
  end

  local newPrismaticJoint = physics.newPrismaticJoint
  function physics.newPrismaticJoint(...)
    local first, second, x, y, a, b, c, d, collides, angle = ...
    if select("#", ...) < 8 then return newPrismaticJoint(first, second, x, y, x, y, a, b, c, 0) end
    return newPrismaticJoint(first, second, x, y, a, b, c, d, collides, angle or 0)
  end
end

return { ["love.physics"] = function(physics)
  local declared = layers.settings and tostring(layers.settings.version) or ""
  if layers.native.current() == "0.10" and not declared:find("^0%.10%.[01]$") then zeroReferenceAngles(physics) end

  local World, setMeter = layers.class("World"), physics.setMeter
  local update = World.update
  function World:update(dt) return update(self, dt, VELOCITY_ITERATIONS, POSITION_ITERATIONS) end
  function physics.setMeter(pixels) return setMeter(tonumber(pixels) and math.floor(pixels) or pixels) end

  local MouseJoint = layers.class("MouseJoint")
  local setFrequency = MouseJoint.setFrequency
  function MouseJoint:setFrequency(frequency)
    return setFrequency(self, type(frequency) == "number" and math.max(frequency, SLACK) or frequency)
  end
end }
