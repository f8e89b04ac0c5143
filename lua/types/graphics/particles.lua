---@meta

---@alias love.AreaSpreadDistribution "uniform"|"normal"|"ellipse"|"borderellipse"|"borderrectangle"|"none"
---@alias love.ParticleInsertMode "top"|"bottom"|"random"

--- Makes a ParticleSystem. Give it a particle lifetime and a rate to see anything.
---@param texture love.Texture
---@param capacity? number
---@return love.ParticleSystem system
function love.graphics.newParticleSystem(texture, capacity) end

--- An emitter and the short-lived sprites that it throws out.
---@class love.ParticleSystem: love.Drawable
local ParticleSystem = {}

--- Moves, ages and emits particles.
---@param dt number
function ParticleSystem:update(dt) end

--- Emits that many particles at once.
---@param count number
function ParticleSystem:emit(count) end

--- Starts emitting.
function ParticleSystem:start() end

--- Stops emitting, and keeps the emitter's age.
function ParticleSystem:pause() end

--- Stops emitting, and resets the emitter's age.
function ParticleSystem:stop() end

--- Removes every particle, and resets the emitter's age.
function ParticleSystem:reset() end

--- Makes a system with the same settings and no particles.
---@return love.ParticleSystem copy
function ParticleSystem:clone() end

--- Whether it is emitting.
---@return boolean active
function ParticleSystem:isActive() end

--- Whether it is paused.
---@return boolean paused
function ParticleSystem:isPaused() end

--- Whether it is stopped.
---@return boolean stopped
function ParticleSystem:isStopped() end

--- Returns how many particles are alive.
---@return integer count
function ParticleSystem:getCount() end

--- Sets how many particles can be alive at once.
---@param count number
function ParticleSystem:setBufferSize(count) end

--- Returns how many particles can be alive at once.
---@return integer count
function ParticleSystem:getBufferSize() end

--- Sets the picture of a particle.
---@param texture love.Texture
function ParticleSystem:setTexture(texture) end

--- Returns the picture of a particle.
---@return love.Texture texture
function ParticleSystem:getTexture() end

--- Sets the frames that a particle goes through in its life.
---@param ... love.Quad
---@overload fun(self: love.ParticleSystem, quads: love.Quad[])
function ParticleSystem:setQuads(...) end

--- Returns the frames that a particle goes through in its life.
---@return love.Quad[] quads
function ParticleSystem:getQuads() end

--- Sets up to eight colours that a particle fades through in its life.
---@param ... love.Color
---@overload fun(self: love.ParticleSystem, r: number, g: number, b: number, a?: number, ...: number)
function ParticleSystem:setColors(...) end

--- Returns the colours that a particle fades through in its life.
---@return love.Color ...
function ParticleSystem:getColors() end

--- Sets the scales, up to eight, that a particle goes through in its life.
---@param ... number
function ParticleSystem:setSizes(...) end

--- Returns the scales, up to eight, that a particle goes through in its life.
---@return number ...
function ParticleSystem:getSizes() end

--- Sets how much particles differ in size, from 0 to 1.
---@param amount number
function ParticleSystem:setSizeVariation(amount) end

--- Returns how much particles differ in size, from 0 to 1.
---@return number amount
function ParticleSystem:getSizeVariation() end

--- Sets the point of the picture that a particle turns about.
---@param x number
---@param y number
function ParticleSystem:setOffset(x, y) end

--- Returns the point of the picture that a particle turns about.
---@return number x
---@return number y
function ParticleSystem:getOffset() end

--- Sets where new particles go in the drawing order.
---@param mode love.ParticleInsertMode
function ParticleSystem:setInsertMode(mode) end

--- Returns where new particles go in the drawing order.
---@return love.ParticleInsertMode mode
function ParticleSystem:getInsertMode() end

--- Sets how many particles are emitted each second.
---@param perSecond number
function ParticleSystem:setEmissionRate(perSecond) end

--- Returns how many particles are emitted each second.
---@return number perSecond
function ParticleSystem:getEmissionRate() end

--- Sets how long it emits; -1 is for ever.
---@param seconds number
function ParticleSystem:setEmitterLifetime(seconds) end

--- Returns how long it emits; -1 is for ever.
---@return number seconds
function ParticleSystem:getEmitterLifetime() end

--- Sets how many seconds a particle lives.
---@param min number
---@param max? number
function ParticleSystem:setParticleLifetime(min, max) end

--- Returns how many seconds a particle lives.
---@return number min
---@return number max
function ParticleSystem:getParticleLifetime() end

--- Sets where the emitter is.
---@param x number
---@param y number
function ParticleSystem:setPosition(x, y) end

--- Returns where the emitter is.
---@return number x
---@return number y
function ParticleSystem:getPosition() end

--- Moves the emitter, and spreads the next particles along the way.
---@param x number
---@param y number
function ParticleSystem:moveTo(x, y) end

--- Sets the area around the emitter in which particles appear.
---@param distribution love.AreaSpreadDistribution
---@param dx? number
---@param dy? number
---@param angle? number
---@param outwards? boolean
function ParticleSystem:setEmissionArea(distribution, dx, dy, angle, outwards) end

--- Returns the area around the emitter in which particles appear.
---@return love.AreaSpreadDistribution distribution
---@return number dx
---@return number dy
---@return number angle
---@return boolean outwards
function ParticleSystem:getEmissionArea() end

--- Use ParticleSystem:setEmissionArea.
---@deprecated
---@param distribution love.AreaSpreadDistribution
---@param dx? number
---@param dy? number
function ParticleSystem:setAreaSpread(distribution, dx, dy) end

--- Use ParticleSystem:getEmissionArea.
---@deprecated
---@return love.AreaSpreadDistribution distribution
---@return number dx
---@return number dy
function ParticleSystem:getAreaSpread() end

--- Sets which way particles are thrown.
---@param angle number
function ParticleSystem:setDirection(angle) end

--- Returns which way particles are thrown.
---@return number angle
function ParticleSystem:getDirection() end

--- Sets the width of the fan that they are thrown in.
---@param angle number
function ParticleSystem:setSpread(angle) end

--- Returns the width of the fan that they are thrown in.
---@return number angle
function ParticleSystem:getSpread() end

--- Sets how fast they are thrown.
---@param min number
---@param max? number
function ParticleSystem:setSpeed(min, max) end

--- Returns how fast they are thrown.
---@return number min
---@return number max
function ParticleSystem:getSpeed() end

--- Sets a steady pull, such as gravity.
---@param minX number
---@param minY number
---@param maxX? number
---@param maxY? number
function ParticleSystem:setLinearAcceleration(minX, minY, maxX, maxY) end

--- Returns a steady pull, such as gravity.
---@return number minX
---@return number minY
---@return number maxX
---@return number maxY
function ParticleSystem:getLinearAcceleration() end

--- Sets the push away from the emitter.
---@param min number
---@param max? number
function ParticleSystem:setRadialAcceleration(min, max) end

--- Returns the push away from the emitter.
---@return number min
---@return number max
function ParticleSystem:getRadialAcceleration() end

--- Sets the push around the emitter.
---@param min number
---@param max? number
function ParticleSystem:setTangentialAcceleration(min, max) end

--- Returns the push around the emitter.
---@return number min
---@return number max
function ParticleSystem:getTangentialAcceleration() end

--- Sets how quickly particles slow down.
---@param min number
---@param max? number
function ParticleSystem:setLinearDamping(min, max) end

--- Returns how quickly particles slow down.
---@return number min
---@return number max
function ParticleSystem:getLinearDamping() end

--- Sets the angle that a particle starts with.
---@param min number
---@param max? number
function ParticleSystem:setRotation(min, max) end

--- Returns the angle that a particle starts with.
---@return number min
---@return number max
function ParticleSystem:getRotation() end

--- Sets how fast particles turn.
---@param atBirth number
---@param atDeath? number
function ParticleSystem:setSpin(atBirth, atDeath) end

--- Returns how fast particles turn.
---@return number atBirth
---@return number atDeath
function ParticleSystem:getSpin() end

--- Sets how much particles differ in spin, from 0 to 1.
---@param amount number
function ParticleSystem:setSpinVariation(amount) end

--- Returns how much particles differ in spin, from 0 to 1.
---@return number amount
function ParticleSystem:getSpinVariation() end

--- Whether particles face the way that they move.
---@return boolean relative
function ParticleSystem:hasRelativeRotation() end

--- Sets whether particles face the way that they move.
---@param relative boolean
function ParticleSystem:setRelativeRotation(relative) end
