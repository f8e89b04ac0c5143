-- 0.10: a particle's lifetime may be negative, and Quads move its default offset.
local layers = ...

--- What a negative lifetime becomes. A longest one of 0 would stand for the shortest.
local INSTANT = 1e-6

--- The ParticleSystems whose offset the game has set.
local hasOwnOffset = layers.notes()

local function notNegative(time)
  return type(time) == "number" and time < 0 and INSTANT or time
end

return { ["love.graphics"] = function()
  local ParticleSystem = layers.class("ParticleSystem")
  local modern = layers.copy(ParticleSystem)

  function ParticleSystem:setParticleLifetime(shortest, longest)
    return modern.setParticleLifetime(self, notNegative(shortest), notNegative(longest))
  end

  function ParticleSystem:setOffset(x, y)
    modern.setOffset(self, x, y)
    hasOwnOffset[self] = true
  end

  function ParticleSystem:clone()
    local clone = modern.clone(self)
    hasOwnOffset[clone] = hasOwnOffset[self]
    return clone
  end

  for _, name in ipairs({ "setQuads", "setTexture" }) do
    ParticleSystem[name] = function(self, ...)
      modern[name](self, ...)
      if hasOwnOffset[self] then return end
      -- With Quads it was half of the first one's position, where 11 takes half of its size.
      local quad, x, y = modern.getQuads(self)[1], modern.getTexture(self):getDimensions()
      if quad then x, y = quad:getViewport() end
      modern.setOffset(self, x / 2, y / 2)
    end
  end
end }
