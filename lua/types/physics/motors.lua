---@meta

--- A hinge.
---@class love.RevoluteJoint: love.Joint
local RevoluteJoint = {}

--- Returns how far it has turned from the reference angle.
---@return number angle
function RevoluteJoint:getJointAngle() end

--- Returns how fast it turns.
---@return number speed
function RevoluteJoint:getJointSpeed() end

--- Returns the angle between the Bodies that counts as zero.
---@return number angle
function RevoluteJoint:getReferenceAngle() end

--- Whether it stops at its limits.
---@return boolean enabled
function RevoluteJoint:areLimitsEnabled() end

--- Sets whether it stops at its limits.
---@param enabled boolean
function RevoluteJoint:setLimitsEnabled(enabled) end

--- Use RevoluteJoint:areLimitsEnabled.
---@deprecated
---@return boolean enabled
function RevoluteJoint:hasLimitsEnabled() end

--- Sets the least and the greatest angle.
---@param lower number
---@param upper number
function RevoluteJoint:setLimits(lower, upper) end

--- Returns the least and the greatest angle.
---@return number lower
---@return number upper
function RevoluteJoint:getLimits() end

--- Sets the least angle.
---@param angle number
function RevoluteJoint:setLowerLimit(angle) end

--- Returns the least angle.
---@return number angle
function RevoluteJoint:getLowerLimit() end

--- Sets the greatest angle.
---@param angle number
function RevoluteJoint:setUpperLimit(angle) end

--- Returns the greatest angle.
---@return number angle
function RevoluteJoint:getUpperLimit() end

--- Whether its motor runs.
---@return boolean enabled
function RevoluteJoint:isMotorEnabled() end

--- Sets whether its motor runs.
---@param enabled boolean
function RevoluteJoint:setMotorEnabled(enabled) end

--- Sets the speed that the motor aims for.
---@param speed number
function RevoluteJoint:setMotorSpeed(speed) end

--- Returns the speed that the motor aims for.
---@return number speed
function RevoluteJoint:getMotorSpeed() end

--- Sets the most torque that the motor uses.
---@param torque number
function RevoluteJoint:setMaxMotorTorque(torque) end

--- Returns the most torque that the motor uses.
---@return number torque
function RevoluteJoint:getMaxMotorTorque() end

--- Returns the torque that the motor is using.
---@param stepsPerSecond number
---@return number torque
function RevoluteJoint:getMotorTorque(stepsPerSecond) end

--- A slider.
---@class love.PrismaticJoint: love.Joint
local PrismaticJoint = {}

--- Returns the direction that it slides in.
---@return number x
---@return number y
function PrismaticJoint:getAxis() end

--- Returns how far it has slid.
---@return number distance
function PrismaticJoint:getJointTranslation() end

--- Returns how fast it slides.
---@return number speed
function PrismaticJoint:getJointSpeed() end

--- Returns the angle that it keeps between the Bodies.
---@return number angle
function PrismaticJoint:getReferenceAngle() end

--- Whether it stops at its limits.
---@return boolean enabled
function PrismaticJoint:areLimitsEnabled() end

--- Sets whether it stops at its limits.
---@param enabled boolean
function PrismaticJoint:setLimitsEnabled(enabled) end

--- Use PrismaticJoint:areLimitsEnabled.
---@deprecated
---@return boolean enabled
function PrismaticJoint:hasLimitsEnabled() end

--- Sets the least and the greatest distance.
---@param lower number
---@param upper number
function PrismaticJoint:setLimits(lower, upper) end

--- Returns the least and the greatest distance.
---@return number lower
---@return number upper
function PrismaticJoint:getLimits() end

--- Sets the least distance.
---@param distance number
function PrismaticJoint:setLowerLimit(distance) end

--- Returns the least distance.
---@return number distance
function PrismaticJoint:getLowerLimit() end

--- Sets the greatest distance.
---@param distance number
function PrismaticJoint:setUpperLimit(distance) end

--- Returns the greatest distance.
---@return number distance
function PrismaticJoint:getUpperLimit() end

--- Whether its motor runs.
---@return boolean enabled
function PrismaticJoint:isMotorEnabled() end

--- Sets whether its motor runs.
---@param enabled boolean
function PrismaticJoint:setMotorEnabled(enabled) end

--- Sets the speed that the motor aims for.
---@param speed number
function PrismaticJoint:setMotorSpeed(speed) end

--- Returns the speed that the motor aims for.
---@return number speed
function PrismaticJoint:getMotorSpeed() end

--- Sets the most force that the motor uses.
---@param force number
function PrismaticJoint:setMaxMotorForce(force) end

--- Returns the most force that the motor uses.
---@return number force
function PrismaticJoint:getMaxMotorForce() end

--- Returns the force that the motor is using.
---@param stepsPerSecond number
---@return number force
function PrismaticJoint:getMotorForce(stepsPerSecond) end

--- A wheel on a spring.
---@class love.WheelJoint: love.Joint
local WheelJoint = {}

--- Returns the direction of the spring.
---@return number x
---@return number y
function WheelJoint:getAxis() end

--- Returns how far the spring has moved.
---@return number distance
function WheelJoint:getJointTranslation() end

--- Returns how fast the wheel moves on the joint.
---@return number speed
function WheelJoint:getJointSpeed() end

--- Sets the stiffness of the spring.
---@param hertz number
function WheelJoint:setSpringFrequency(hertz) end

--- Returns the stiffness of the spring.
---@return number hertz
function WheelJoint:getSpringFrequency() end

--- Sets how quickly the spring settles, from 0 to 1.
---@param ratio number
function WheelJoint:setSpringDampingRatio(ratio) end

--- Returns how quickly the spring settles, from 0 to 1.
---@return number ratio
function WheelJoint:getSpringDampingRatio() end

--- Whether its motor runs.
---@return boolean enabled
function WheelJoint:isMotorEnabled() end

--- Sets whether its motor runs.
---@param enabled boolean
function WheelJoint:setMotorEnabled(enabled) end

--- Sets the speed that the motor aims for.
---@param speed number
function WheelJoint:setMotorSpeed(speed) end

--- Returns the speed that the motor aims for.
---@return number speed
function WheelJoint:getMotorSpeed() end

--- Sets the most torque that the motor uses.
---@param torque number
function WheelJoint:setMaxMotorTorque(torque) end

--- Returns the most torque that the motor uses.
---@return number torque
function WheelJoint:getMaxMotorTorque() end

--- Returns the torque that the motor is using.
---@param stepsPerSecond number
---@return number torque
function WheelJoint:getMotorTorque(stepsPerSecond) end

--- A drive that holds one Body at an offset from another.
---@class love.MotorJoint: love.Joint
local MotorJoint = {}

--- Sets the position that it aims for, in the first Body's coordinates.
---@param x number
---@param y number
function MotorJoint:setLinearOffset(x, y) end

--- Returns the position that it aims for, in the first Body's coordinates.
---@return number x
---@return number y
function MotorJoint:getLinearOffset() end

--- Sets the angle that it aims for.
---@param angle number
function MotorJoint:setAngularOffset(angle) end

--- Returns the angle that it aims for.
---@return number angle
function MotorJoint:getAngularOffset() end

--- Sets the most force that it uses.
---@param force number
function MotorJoint:setMaxForce(force) end

--- Returns the most force that it uses.
---@return number force
function MotorJoint:getMaxForce() end

--- Sets the most torque that it uses.
---@param torque number
function MotorJoint:setMaxTorque(torque) end

--- Returns the most torque that it uses.
---@return number torque
function MotorJoint:getMaxTorque() end

--- Sets how much of the error it removes in each step, from 0 to 1.
---@param factor number
function MotorJoint:setCorrectionFactor(factor) end

--- Returns how much of the error it removes in each step, from 0 to 1.
---@return number factor
function MotorJoint:getCorrectionFactor() end
