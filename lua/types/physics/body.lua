---@meta

---@alias love.BodyType "static"|"dynamic"|"kinematic"

--- Adds a Body, static by default. It needs a Fixture to collide.
---@param world love.World
---@param x? number
---@param y? number
---@param type? love.BodyType
---@return love.Body body
function love.physics.newBody(world, x, y, type) end

--- A solid thing with a position and a velocity.
---@class love.Body: love.Object
local Body = {}

--- Sets where its origin is.
---@param x number
---@param y number
function Body:setPosition(x, y) end

--- Returns where its origin is.
---@return number x
---@return number y
function Body:getPosition() end

--- Sets the x of its origin.
---@param x number
function Body:setX(x) end

--- Returns the x of its origin.
---@return number x
function Body:getX() end

--- Sets the y of its origin.
---@param y number
function Body:setY(y) end

--- Returns the y of its origin.
---@return number y
function Body:getY() end

--- Sets how far it is turned.
---@param angle number
function Body:setAngle(angle) end

--- Returns how far it is turned.
---@return number angle
function Body:getAngle() end

--- Sets its position and angle together.
---@param x number
---@param y number
---@param angle number
function Body:setTransform(x, y, angle) end

--- Returns its position and angle together.
---@return number x
---@return number y
---@return number angle
function Body:getTransform() end

--- Sets the velocity of its centre of mass.
---@param x number
---@param y number
function Body:setLinearVelocity(x, y) end

--- Returns the velocity of its centre of mass.
---@return number x
---@return number y
function Body:getLinearVelocity() end

--- Sets how fast it turns.
---@param speed number
function Body:setAngularVelocity(speed) end

--- Returns how fast it turns.
---@return number speed
function Body:getAngularVelocity() end

--- Sets how quickly it slows by itself.
---@param damping number
function Body:setLinearDamping(damping) end

--- Returns how quickly it slows by itself.
---@return number damping
function Body:getLinearDamping() end

--- Sets how quickly its turning slows by itself.
---@param damping number
function Body:setAngularDamping(damping) end

--- Returns how quickly its turning slows by itself.
---@return number damping
function Body:getAngularDamping() end

--- Sets how strongly gravity pulls it.
---@param factor number
function Body:setGravityScale(factor) end

--- Returns how strongly gravity pulls it.
---@return number factor
function Body:getGravityScale() end

--- Sets whether forces move it, only its velocity does, or nothing does.
---@param type love.BodyType
function Body:setType(type) end

--- Returns whether forces move it, only its velocity does, or nothing does.
---@return love.BodyType type
function Body:getType() end

--- Pushes it during the next step, at its centre of mass or a point of the world.
---@param forceX number
---@param forceY number
---@param x? number
---@param y? number
function Body:applyForce(forceX, forceY, x, y) end

--- Kicks it at once, at its centre of mass or a point of the world.
---@param impulseX number
---@param impulseY number
---@param x? number
---@param y? number
function Body:applyLinearImpulse(impulseX, impulseY, x, y) end

--- Twists it during the next step.
---@param torque number
function Body:applyTorque(torque) end

--- Spins it at once.
---@param impulse number
function Body:applyAngularImpulse(impulse) end

--- Sets its mass.
---@param kilograms number
function Body:setMass(kilograms) end

--- Returns its mass.
---@return number kilograms
function Body:getMass() end

--- Sets how hard it is to turn.
---@param inertia number
function Body:setInertia(inertia) end

--- Returns how hard it is to turn.
---@return number inertia
function Body:getInertia() end

--- Sets its centre of mass, mass and inertia together.
---@param x number
---@param y number
---@param mass number
---@param inertia number
function Body:setMassData(x, y, mass, inertia) end

--- Returns its centre of mass, mass and inertia together.
---@return number x
---@return number y
---@return number mass
---@return number inertia
function Body:getMassData() end

--- Works out the mass from its Fixtures again.
function Body:resetMassData() end

--- Returns its centre of mass, in its own coordinates.
---@return number x
---@return number y
function Body:getLocalCenter() end

--- Returns its centre of mass, in the world's coordinates.
---@return number x
---@return number y
function Body:getWorldCenter() end

--- Converts a point from its coordinates to the world's.
---@param localX number
---@param localY number
---@return number x
---@return number y
function Body:getWorldPoint(localX, localY) end

--- Converts x, y pairs from its coordinates to the world's.
---@param ... number
---@return number ...
function Body:getWorldPoints(...) end

--- Converts a direction from its coordinates to the world's.
---@param localX number
---@param localY number
---@return number x
---@return number y
function Body:getWorldVector(localX, localY) end

--- Converts a point from the world's coordinates to its own.
---@param worldX number
---@param worldY number
---@return number x
---@return number y
function Body:getLocalPoint(worldX, worldY) end

--- Converts x, y pairs from the world's coordinates to its own.
---@param ... number
---@return number ...
function Body:getLocalPoints(...) end

--- Converts a direction from the world's coordinates to its own.
---@param worldX number
---@param worldY number
---@return number x
---@return number y
function Body:getLocalVector(worldX, worldY) end

--- Returns the velocity of a point on it, given in its own coordinates.
---@param localX number
---@param localY number
---@return number x
---@return number y
function Body:getLinearVelocityFromLocalPoint(localX, localY) end

--- Returns the velocity of a point on it, given in the world's coordinates.
---@param worldX number
---@param worldY number
---@return number x
---@return number y
function Body:getLinearVelocityFromWorldPoint(worldX, worldY) end

--- Whether it takes part in the simulation.
---@return boolean active
function Body:isActive() end

--- Sets whether it takes part in the simulation.
---@param active boolean
function Body:setActive(active) end

--- Whether it is being simulated, not resting.
---@return boolean awake
function Body:isAwake() end

--- Sets whether it is being simulated, not resting.
---@param awake boolean
function Body:setAwake(awake) end

--- Whether it may fall asleep at rest.
---@return boolean allowed
function Body:isSleepingAllowed() end

--- Sets whether it may fall asleep at rest.
---@param allowed boolean
function Body:setSleepingAllowed(allowed) end

--- Whether it gets the slower checks that stop it passing through moving Bodies.
---@return boolean bullet
function Body:isBullet() end

--- Sets whether it gets the slower checks that stop it passing through moving Bodies.
---@param bullet boolean
function Body:setBullet(bullet) end

--- Whether it is kept from turning.
---@return boolean fixed
function Body:isFixedRotation() end

--- Sets whether it is kept from turning.
---@param fixed boolean
function Body:setFixedRotation(fixed) end

--- Whether it touches another Body.
---@param other love.Body
---@return boolean touching
function Body:isTouching(other) end

--- Returns the World that holds it.
---@return love.World world
function Body:getWorld() end

--- Returns its Fixtures.
---@return love.Fixture[] fixtures
function Body:getFixtures() end

--- Returns its Joints.
---@return love.Joint[] joints
function Body:getJoints() end

--- Returns its Contacts.
---@return love.Contact[] contacts
function Body:getContacts() end

--- Use Body:getFixtures.
---@deprecated
---@return love.Fixture[] fixtures
function Body:getFixtureList() end

--- Use Body:getJoints.
---@deprecated
---@return love.Joint[] joints
function Body:getJointList() end

--- Use Body:getContacts.
---@deprecated
---@return love.Contact[] contacts
function Body:getContactList() end

--- Sets a value of the game's own that goes with it.
---@param value any
function Body:setUserData(value) end

--- Returns a value of the game's own that goes with it.
---@return any value
function Body:getUserData() end

--- Removes it from the World, with its Fixtures and Joints.
function Body:destroy() end

--- Whether it has been destroyed.
---@return boolean destroyed
function Body:isDestroyed() end
