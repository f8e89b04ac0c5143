---@meta

---@alias love.JointType
---| "distance"
---| "friction"
---| "gear"
---| "motor"
---| "mouse"
---| "prismatic"
---| "pulley"
---| "revolute"
---| "rope"
---| "weld"
---| "wheel"

--- Keeps two points as far apart as they are now.
---@param a love.Body
---@param b love.Body
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param collide? boolean
---@return love.DistanceJoint joint
function love.physics.newDistanceJoint(a, b, x1, y1, x2, y2, collide) end

--- Keeps two points within a distance.
---@param a love.Body
---@param b love.Body
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param maxLength number
---@param collide? boolean
---@return love.RopeJoint joint
function love.physics.newRopeJoint(a, b, x1, y1, x2, y2, maxLength, collide) end

--- Pins two Bodies together at a hinge.
---@param a love.Body
---@param b love.Body
---@param x number
---@param y number
---@param collide? boolean
---@return love.RevoluteJoint joint
---@overload fun(a: love.Body, b: love.Body, x1: number, y1: number, x2: number, y2: number, collide?: boolean, referenceAngle?: number): love.RevoluteJoint
function love.physics.newRevoluteJoint(a, b, x, y, collide) end

--- Lets two Bodies only slide along an axis.
---@param a love.Body
---@param b love.Body
---@param x number
---@param y number
---@param axisX number
---@param axisY number
---@param collide? boolean
---@return love.PrismaticJoint joint
---@overload fun(a: love.Body, b: love.Body, x1: number, y1: number, x2: number, y2: number, axisX: number, axisY: number, collide?: boolean, referenceAngle?: number): love.PrismaticJoint
function love.physics.newPrismaticJoint(a, b, x, y, axisX, axisY, collide) end

--- Mounts the second Body as a wheel on a spring.
---@param a love.Body
---@param b love.Body
---@param x number
---@param y number
---@param axisX number
---@param axisY number
---@param collide? boolean
---@return love.WheelJoint joint
---@overload fun(a: love.Body, b: love.Body, x1: number, y1: number, x2: number, y2: number, axisX: number, axisY: number, collide?: boolean): love.WheelJoint
function love.physics.newWheelJoint(a, b, x, y, axisX, axisY, collide) end

--- Glues two Bodies together.
---@param a love.Body
---@param b love.Body
---@param x number
---@param y number
---@param collide? boolean
---@return love.WeldJoint joint
---@overload fun(a: love.Body, b: love.Body, x1: number, y1: number, x2: number, y2: number, collide?: boolean, referenceAngle?: number): love.WeldJoint
function love.physics.newWeldJoint(a, b, x, y, collide) end

--- Makes two Bodies drag on each other, like a floor seen from above.
---@param a love.Body
---@param b love.Body
---@param x number
---@param y number
---@param collide? boolean
---@return love.FrictionJoint joint
---@overload fun(a: love.Body, b: love.Body, x1: number, y1: number, x2: number, y2: number, collide?: boolean): love.FrictionJoint
function love.physics.newFrictionJoint(a, b, x, y, collide) end

--- Drives the second Body to an offset from the first.
---@param a love.Body
---@param b love.Body
---@param correctionFactor? number
---@param collide? boolean
---@return love.MotorJoint joint
function love.physics.newMotorJoint(a, b, correctionFactor, collide) end

--- Pulls a point of a Body towards a target.
---@param body love.Body
---@param x number
---@param y number
---@return love.MouseJoint joint
function love.physics.newMouseJoint(body, x, y) end

--- Hangs two Bodies from one rope over two fixed points.
---@param a love.Body
---@param b love.Body
---@param groundX1 number
---@param groundY1 number
---@param groundX2 number
---@param groundY2 number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param ratio? number
---@param collide? boolean
---@return love.PulleyJoint joint
function love.physics.newPulleyJoint(a, b, groundX1, groundY1, groundX2, groundY2, x1, y1, x2, y2, ratio, collide) end

--- Makes two revolute or prismatic Joints move together.
---@param a love.Joint
---@param b love.Joint
---@param ratio? number
---@param collide? boolean
---@return love.GearJoint joint
function love.physics.newGearJoint(a, b, ratio, collide) end

--- A tie between Bodies.
---@class love.Joint: love.Object
local Joint = {}

--- Returns the kind of Joint.
---@return love.JointType type
function Joint:getType() end

--- Returns the Bodies that it ties.
---@return love.Body a
---@return love.Body? b
function Joint:getBodies() end

--- Returns where in the world it holds each Body.
---@return number x1
---@return number y1
---@return number x2
---@return number y2
function Joint:getAnchors() end

--- Whether its Bodies still collide with each other.
---@return boolean collide
function Joint:getCollideConnected() end

--- Returns the force that it puts on the second Body.
---@param stepsPerSecond number
---@return number x
---@return number y
function Joint:getReactionForce(stepsPerSecond) end

--- Returns the torque that it puts on the second Body.
---@param stepsPerSecond number
---@return number torque
function Joint:getReactionTorque(stepsPerSecond) end

--- Sets a value of the game's own that goes with it.
---@param value any
function Joint:setUserData(value) end

--- Returns a value of the game's own that goes with it.
---@return any value
function Joint:getUserData() end

--- Removes it from the World.
function Joint:destroy() end

--- Whether it has been destroyed.
---@return boolean destroyed
function Joint:isDestroyed() end

--- A rod or spring between two points.
---@class love.DistanceJoint: love.Joint
local DistanceJoint = {}

--- Sets the distance that it keeps.
---@param length number
function DistanceJoint:setLength(length) end

--- Returns the distance that it keeps.
---@return number length
function DistanceJoint:getLength() end

--- Sets its stiffness as a spring.
---@param hertz number
function DistanceJoint:setFrequency(hertz) end

--- Returns its stiffness as a spring.
---@return number hertz
function DistanceJoint:getFrequency() end

--- Sets how quickly it settles as a spring, from 0 to 1.
---@param ratio number
function DistanceJoint:setDampingRatio(ratio) end

--- Returns how quickly it settles as a spring, from 0 to 1.
---@return number ratio
function DistanceJoint:getDampingRatio() end

--- A limit on the distance between two points.
---@class love.RopeJoint: love.Joint
local RopeJoint = {}

--- Sets the longest distance that it allows.
---@param length number
function RopeJoint:setMaxLength(length) end

--- Returns the longest distance that it allows.
---@return number length
function RopeJoint:getMaxLength() end

--- Glue between two Bodies.
---@class love.WeldJoint: love.Joint
local WeldJoint = {}

--- Returns the angle between the Bodies at rest.
---@return number angle
function WeldJoint:getReferenceAngle() end

--- Sets its stiffness as a spring.
---@param hertz number
function WeldJoint:setFrequency(hertz) end

--- Returns its stiffness as a spring.
---@return number hertz
function WeldJoint:getFrequency() end

--- Sets how quickly it settles as a spring, from 0 to 1.
---@param ratio number
function WeldJoint:setDampingRatio(ratio) end

--- Returns how quickly it settles as a spring, from 0 to 1.
---@return number ratio
function WeldJoint:getDampingRatio() end

--- Drag between two Bodies.
---@class love.FrictionJoint: love.Joint
local FrictionJoint = {}

--- Sets the most force that it resists sliding with.
---@param force number
function FrictionJoint:setMaxForce(force) end

--- Returns the most force that it resists sliding with.
---@return number force
function FrictionJoint:getMaxForce() end

--- Sets the most torque that it resists turning with.
---@param torque number
function FrictionJoint:setMaxTorque(torque) end

--- Returns the most torque that it resists turning with.
---@return number torque
function FrictionJoint:getMaxTorque() end

--- A spring from a Body to a target.
---@class love.MouseJoint: love.Joint
local MouseJoint = {}

--- Sets the point that it pulls towards.
---@param x number
---@param y number
function MouseJoint:setTarget(x, y) end

--- Returns the point that it pulls towards.
---@return number x
---@return number y
function MouseJoint:getTarget() end

--- Sets the most force that it pulls with.
---@param force number
function MouseJoint:setMaxForce(force) end

--- Returns the most force that it pulls with.
---@return number force
function MouseJoint:getMaxForce() end

--- Sets its stiffness as a spring.
---@param hertz number
function MouseJoint:setFrequency(hertz) end

--- Returns its stiffness as a spring.
---@return number hertz
function MouseJoint:getFrequency() end

--- Sets how quickly it settles as a spring, from 0 to 1.
---@param ratio number
function MouseJoint:setDampingRatio(ratio) end

--- Returns how quickly it settles as a spring, from 0 to 1.
---@return number ratio
function MouseJoint:getDampingRatio() end

--- A rope over two fixed points.
---@class love.PulleyJoint: love.Joint
local PulleyJoint = {}

--- Returns the two fixed points.
---@return number x1
---@return number y1
---@return number x2
---@return number y2
function PulleyJoint:getGroundAnchors() end

--- Returns the length of rope on the first Body's side.
---@return number length
function PulleyJoint:getLengthA() end

--- Returns the length of rope on the second Body's side.
---@return number length
function PulleyJoint:getLengthB() end

--- Returns how far the first side moves for each unit of the second.
---@return number ratio
function PulleyJoint:getRatio() end

--- A link between two Joints.
---@class love.GearJoint: love.Joint
local GearJoint = {}

--- Returns the Joints that it links.
---@return love.Joint a
---@return love.Joint b
function GearJoint:getJoints() end

--- Sets how far the first Joint moves for each unit of the second.
---@param ratio number
function GearJoint:setRatio(ratio) end

--- Returns how far the first Joint moves for each unit of the second.
---@return number ratio
function GearJoint:getRatio() end
