---@meta

--- Rigid bodies, simulated by Box2D. Lengths are pixels and angles are radians.
---@class love.physics
love.physics = {}

--- Sets how many pixels make a metre; bodies behave best between 0.1 and 10 metres.
---@param pixels number
function love.physics.setMeter(pixels) end

--- Returns how many pixels make a metre; bodies behave best between 0.1 and 10 metres.
---@return number pixels
function love.physics.getMeter() end

--- Returns the gap between two Fixtures, and their nearest points.
---@param a love.Fixture
---@param b love.Fixture
---@return number distance
---@return number x1
---@return number y1
---@return number x2
---@return number y2
function love.physics.getDistance(a, b) end

--- Makes an empty World.
---@param gravityX? number
---@param gravityY? number
---@param allowSleep? boolean
---@return love.World world
function love.physics.newWorld(gravityX, gravityY, allowSleep) end

--- Hears about two Fixtures that touch.
---@alias love.ContactCallback fun(a: love.Fixture, b: love.Fixture, contact: love.Contact)

--- Also gets the normal and the tangent impulse of each point.
---@alias love.ImpulseCallback fun(a: love.Fixture, b: love.Fixture, contact: love.Contact, ...: number)

--- Decides whether two Fixtures collide.
---@alias love.ContactFilter fun(a: love.Fixture, b: love.Fixture): boolean

--- Returns true to go on searching.
---@alias love.QueryCallback fun(fixture: love.Fixture): boolean

--- Returns 0 to stop, 1 to go on, -1 to skip this hit, or `fraction` to look only for nearer ones.
---@alias love.RayCallback fun(fixture: love.Fixture, x: number, y: number, normalX: number, normalY: number, fraction: number): number

--- A space that holds Bodies and Joints.
---@class love.World: love.Object
local World = {}

--- Advances the simulation, and calls the contact callbacks.
---@param dt number
---@param velocityIterations? number
---@param positionIterations? number
function World:update(dt, velocityIterations, positionIterations) end

--- Sets the acceleration of every dynamic Body.
---@param x number
---@param y number
function World:setGravity(x, y) end

--- Returns the acceleration of every dynamic Body.
---@return number x
---@return number y
function World:getGravity() end

--- Whether Bodies at rest are left out of the simulation.
---@return boolean allowed
function World:isSleepingAllowed() end

--- Sets whether Bodies at rest are left out of the simulation.
---@param allowed boolean
function World:setSleepingAllowed(allowed) end

--- Sets the functions that hear about collisions.
---@param beginContact? love.ContactCallback
---@param endContact? love.ContactCallback
---@param preSolve? love.ContactCallback
---@param postSolve? love.ImpulseCallback
function World:setCallbacks(beginContact, endContact, preSolve, postSolve) end

--- Returns the functions that hear about collisions.
---@return love.ContactCallback? beginContact
---@return love.ContactCallback? endContact
---@return love.ContactCallback? preSolve
---@return love.ImpulseCallback? postSolve
function World:getCallbacks() end

--- Sets a function that can stop two Fixtures from colliding.
---@param filter? love.ContactFilter
function World:setContactFilter(filter) end

--- Returns the function that can stop two Fixtures from colliding.
---@return love.ContactFilter? filter
function World:getContactFilter() end

--- Calls back for each Fixture whose box overlaps the rectangle.
---@param left number
---@param top number
---@param right number
---@param bottom number
---@param callback love.QueryCallback
function World:queryBoundingBox(left, top, right, bottom, callback) end

--- Calls back for each Fixture that the line hits, in no set order.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param callback love.RayCallback
function World:rayCast(x1, y1, x2, y2, callback) end

--- Returns every Body.
---@return love.Body[] bodies
function World:getBodies() end

--- Returns every Joint.
---@return love.Joint[] joints
function World:getJoints() end

--- Returns every Contact.
---@return love.Contact[] contacts
function World:getContacts() end

--- Returns how many Bodies it holds.
---@return integer count
function World:getBodyCount() end

--- Returns how many Joints it holds.
---@return integer count
function World:getJointCount() end

--- Returns how many Contacts it holds.
---@return integer count
function World:getContactCount() end

--- Use World:getBodies.
---@deprecated
---@return love.Body[] bodies
function World:getBodyList() end

--- Use World:getJoints.
---@deprecated
---@return love.Joint[] joints
function World:getJointList() end

--- Use World:getContacts.
---@deprecated
---@return love.Contact[] contacts
function World:getContactList() end

--- Makes a point the new origin, which keeps a huge world precise.
---@param x number
---@param y number
function World:translateOrigin(x, y) end

--- Whether it is in the middle of update, when nothing can be added or moved.
---@return boolean locked
function World:isLocked() end

--- Destroys it and everything in it.
function World:destroy() end

--- Whether it has been destroyed.
---@return boolean destroyed
function World:isDestroyed() end

--- Two Fixtures whose boxes overlap. Do not keep one beyond the current step.
---@class love.Contact: love.Object
local Contact = {}

--- Whether the shapes themselves touch.
---@return boolean touching
function Contact:isTouching() end

--- Returns the two Fixtures.
---@return love.Fixture a
---@return love.Fixture b
function Contact:getFixtures() end

--- Returns which edge of each shape is involved.
---@return integer a
---@return integer b
function Contact:getChildren() end

--- Returns the direction from the first Fixture to the second.
---@return number x
---@return number y
function Contact:getNormal() end

--- Returns the points of contact, up to two.
---@return number? x1
---@return number? y1
---@return number? x2
---@return number? y2
function Contact:getPositions() end

--- Whether it pushes the Bodies apart in this step.
---@return boolean enabled
function Contact:isEnabled() end

--- Sets whether it pushes the Bodies apart in this step.
---@param enabled boolean
function Contact:setEnabled(enabled) end

--- Sets the grip of this Contact.
---@param friction number
function Contact:setFriction(friction) end

--- Returns the grip of this Contact.
---@return number friction
function Contact:getFriction() end

--- Goes back to the grip that the Fixtures give.
function Contact:resetFriction() end

--- Sets the bounce of this Contact.
---@param restitution number
function Contact:setRestitution(restitution) end

--- Returns the bounce of this Contact.
---@return number restitution
function Contact:getRestitution() end

--- Goes back to the bounce that the Fixtures give.
function Contact:resetRestitution() end

--- Sets the speed of the surface, as on a conveyor belt.
---@param speed number
function Contact:setTangentSpeed(speed) end

--- Returns the speed of the surface, as on a conveyor belt.
---@return number speed
function Contact:getTangentSpeed() end

--- Whether it has ended.
---@return boolean destroyed
function Contact:isDestroyed() end
