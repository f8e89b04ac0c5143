// What each kind of joint can be asked and told. A function must be given the kind that it names.
#include "interface.h"

static b2DistanceJoint* distance(b2Joint* joint) { return static_cast<b2DistanceJoint*>(joint); }
API float rt_distance_length(b2Joint* joint) { return distance(joint)->GetLength(); }
API void rt_distance_set_length(b2Joint* joint, float value) { distance(joint)->SetLength(value); }
API float rt_distance_frequency(b2Joint* joint) { return distance(joint)->GetFrequency(); }
API void rt_distance_set_frequency(b2Joint* joint, float value) { distance(joint)->SetFrequency(value); }
API float rt_distance_damping(b2Joint* joint) { return distance(joint)->GetDampingRatio(); }
API void rt_distance_set_damping(b2Joint* joint, float value) { distance(joint)->SetDampingRatio(value); }

static b2FrictionJoint* friction(b2Joint* joint) { return static_cast<b2FrictionJoint*>(joint); }
API float rt_friction_max_force(b2Joint* joint) { return friction(joint)->GetMaxForce(); }
API void rt_friction_set_max_force(b2Joint* joint, float value) { friction(joint)->SetMaxForce(value); }
API float rt_friction_max_torque(b2Joint* joint) { return friction(joint)->GetMaxTorque(); }
API void rt_friction_set_max_torque(b2Joint* joint, float value) { friction(joint)->SetMaxTorque(value); }

static b2GearJoint* gear(b2Joint* joint) { return static_cast<b2GearJoint*>(joint); }
API float rt_gear_ratio(b2Joint* joint) { return gear(joint)->GetRatio(); }
API void rt_gear_set_ratio(b2Joint* joint, float value) { gear(joint)->SetRatio(value); }

static b2MotorJoint* motor(b2Joint* joint) { return static_cast<b2MotorJoint*>(joint); }
API Vec2 rt_motor_linear_offset(b2Joint* joint) { return from_b2(motor(joint)->GetLinearOffset()); }
API void rt_motor_set_linear_offset(b2Joint* joint, const Vec2& value) { motor(joint)->SetLinearOffset(to_b2(value)); }
API float rt_motor_angular_offset(b2Joint* joint) { return motor(joint)->GetAngularOffset(); }
API void rt_motor_set_angular_offset(b2Joint* joint, float value) { motor(joint)->SetAngularOffset(value); }
API float rt_motor_max_force(b2Joint* joint) { return motor(joint)->GetMaxForce(); }
API void rt_motor_set_max_force(b2Joint* joint, float value) { motor(joint)->SetMaxForce(value); }
API float rt_motor_max_torque(b2Joint* joint) { return motor(joint)->GetMaxTorque(); }
API void rt_motor_set_max_torque(b2Joint* joint, float value) { motor(joint)->SetMaxTorque(value); }
API float rt_motor_correction_factor(b2Joint* joint) { return motor(joint)->GetCorrectionFactor(); }
API void rt_motor_set_correction_factor(b2Joint* joint, float value) { motor(joint)->SetCorrectionFactor(value); }

static b2MouseJoint* mouse(b2Joint* joint) { return static_cast<b2MouseJoint*>(joint); }
API Vec2 rt_mouse_target(b2Joint* joint) { return from_b2(mouse(joint)->GetTarget()); }
API void rt_mouse_set_target(b2Joint* joint, const Vec2& value) { mouse(joint)->SetTarget(to_b2(value)); }
API float rt_mouse_max_force(b2Joint* joint) { return mouse(joint)->GetMaxForce(); }
API void rt_mouse_set_max_force(b2Joint* joint, float value) { mouse(joint)->SetMaxForce(value); }
API float rt_mouse_frequency(b2Joint* joint) { return mouse(joint)->GetFrequency(); }
API void rt_mouse_set_frequency(b2Joint* joint, float value) { mouse(joint)->SetFrequency(value); }
API float rt_mouse_damping(b2Joint* joint) { return mouse(joint)->GetDampingRatio(); }
API void rt_mouse_set_damping(b2Joint* joint, float value) { mouse(joint)->SetDampingRatio(value); }

static b2PrismaticJoint* prismatic(b2Joint* joint) { return static_cast<b2PrismaticJoint*>(joint); }
API Vec2 rt_prismatic_local_axis(b2Joint* joint) { return from_b2(prismatic(joint)->GetLocalAxisA()); }
API float rt_prismatic_translation(b2Joint* joint) { return prismatic(joint)->GetJointTranslation(); }
API float rt_prismatic_reference_angle(b2Joint* joint) { return prismatic(joint)->GetReferenceAngle(); }
API float rt_prismatic_speed(b2Joint* joint) { return prismatic(joint)->GetJointSpeed(); }
API bool rt_prismatic_has_motor(b2Joint* joint) { return prismatic(joint)->IsMotorEnabled(); }
API void rt_prismatic_set_has_motor(b2Joint* joint, bool value) { prismatic(joint)->EnableMotor(value); }
API float rt_prismatic_motor_speed(b2Joint* joint) { return prismatic(joint)->GetMotorSpeed(); }
API void rt_prismatic_set_motor_speed(b2Joint* joint, float value) { prismatic(joint)->SetMotorSpeed(value); }
API float rt_prismatic_max_motor_force(b2Joint* joint) { return prismatic(joint)->GetMaxMotorForce(); }
API void rt_prismatic_set_max_motor_force(b2Joint* joint, float value) { prismatic(joint)->SetMaxMotorForce(value); }
API float rt_prismatic_motor_force(b2Joint* joint, float step_rate) {
    return prismatic(joint)->GetMotorForce(step_rate);
}
API bool rt_prismatic_has_limits(b2Joint* joint) { return prismatic(joint)->IsLimitEnabled(); }
API void rt_prismatic_set_has_limits(b2Joint* joint, bool value) { prismatic(joint)->EnableLimit(value); }
API float rt_prismatic_lower_limit(b2Joint* joint) { return prismatic(joint)->GetLowerLimit(); }
API float rt_prismatic_upper_limit(b2Joint* joint) { return prismatic(joint)->GetUpperLimit(); }
API void rt_prismatic_set_limits(b2Joint* joint, float lower, float upper) {
    prismatic(joint)->SetLimits(lower, upper);
}

static b2PulleyJoint* pulley(b2Joint* joint) { return static_cast<b2PulleyJoint*>(joint); }
API Vec2 rt_pulley_ground_anchor_a(b2Joint* joint) { return from_b2(pulley(joint)->GetGroundAnchorA()); }
API Vec2 rt_pulley_ground_anchor_b(b2Joint* joint) { return from_b2(pulley(joint)->GetGroundAnchorB()); }
API float rt_pulley_length_a(b2Joint* joint) { return pulley(joint)->GetLengthA(); }
API float rt_pulley_length_b(b2Joint* joint) { return pulley(joint)->GetLengthB(); }
API float rt_pulley_ratio(b2Joint* joint) { return pulley(joint)->GetRatio(); }

static b2RevoluteJoint* revolute(b2Joint* joint) { return static_cast<b2RevoluteJoint*>(joint); }
API float rt_revolute_angle(b2Joint* joint) { return revolute(joint)->GetJointAngle(); }
API float rt_revolute_reference_angle(b2Joint* joint) { return revolute(joint)->GetReferenceAngle(); }
API float rt_revolute_speed(b2Joint* joint) { return revolute(joint)->GetJointSpeed(); }
API bool rt_revolute_has_motor(b2Joint* joint) { return revolute(joint)->IsMotorEnabled(); }
API void rt_revolute_set_has_motor(b2Joint* joint, bool value) { revolute(joint)->EnableMotor(value); }
API float rt_revolute_motor_speed(b2Joint* joint) { return revolute(joint)->GetMotorSpeed(); }
API void rt_revolute_set_motor_speed(b2Joint* joint, float value) { revolute(joint)->SetMotorSpeed(value); }
API float rt_revolute_max_motor_torque(b2Joint* joint) { return revolute(joint)->GetMaxMotorTorque(); }
API void rt_revolute_set_max_motor_torque(b2Joint* joint, float value) { revolute(joint)->SetMaxMotorTorque(value); }
API float rt_revolute_motor_torque(b2Joint* joint, float step_rate) {
    return revolute(joint)->GetMotorTorque(step_rate);
}
API bool rt_revolute_has_limits(b2Joint* joint) { return revolute(joint)->IsLimitEnabled(); }
API void rt_revolute_set_has_limits(b2Joint* joint, bool value) { revolute(joint)->EnableLimit(value); }
API float rt_revolute_lower_limit(b2Joint* joint) { return revolute(joint)->GetLowerLimit(); }
API float rt_revolute_upper_limit(b2Joint* joint) { return revolute(joint)->GetUpperLimit(); }
API void rt_revolute_set_limits(b2Joint* joint, float lower, float upper) { revolute(joint)->SetLimits(lower, upper); }

static b2RopeJoint* rope(b2Joint* joint) { return static_cast<b2RopeJoint*>(joint); }
API float rt_rope_max_length(b2Joint* joint) { return rope(joint)->GetMaxLength(); }
API void rt_rope_set_max_length(b2Joint* joint, float value) { rope(joint)->SetMaxLength(value); }

static b2WeldJoint* weld(b2Joint* joint) { return static_cast<b2WeldJoint*>(joint); }
API float rt_weld_reference_angle(b2Joint* joint) { return weld(joint)->GetReferenceAngle(); }
API float rt_weld_frequency(b2Joint* joint) { return weld(joint)->GetFrequency(); }
API void rt_weld_set_frequency(b2Joint* joint, float value) { weld(joint)->SetFrequency(value); }
API float rt_weld_damping(b2Joint* joint) { return weld(joint)->GetDampingRatio(); }
API void rt_weld_set_damping(b2Joint* joint, float value) { weld(joint)->SetDampingRatio(value); }

static b2WheelJoint* wheel(b2Joint* joint) { return static_cast<b2WheelJoint*>(joint); }
API Vec2 rt_wheel_local_axis(b2Joint* joint) { return from_b2(wheel(joint)->GetLocalAxisA()); }
API float rt_wheel_translation(b2Joint* joint) { return wheel(joint)->GetJointTranslation(); }
API float rt_wheel_speed(b2Joint* joint) { return wheel(joint)->GetJointSpeed(); }
API bool rt_wheel_has_motor(b2Joint* joint) { return wheel(joint)->IsMotorEnabled(); }
API void rt_wheel_set_has_motor(b2Joint* joint, bool value) { wheel(joint)->EnableMotor(value); }
API float rt_wheel_motor_speed(b2Joint* joint) { return wheel(joint)->GetMotorSpeed(); }
API void rt_wheel_set_motor_speed(b2Joint* joint, float value) { wheel(joint)->SetMotorSpeed(value); }
API float rt_wheel_max_motor_torque(b2Joint* joint) { return wheel(joint)->GetMaxMotorTorque(); }
API void rt_wheel_set_max_motor_torque(b2Joint* joint, float value) { wheel(joint)->SetMaxMotorTorque(value); }
API float rt_wheel_motor_torque(b2Joint* joint, float step_rate) { return wheel(joint)->GetMotorTorque(step_rate); }
API float rt_wheel_frequency(b2Joint* joint) { return wheel(joint)->GetSpringFrequencyHz(); }
API void rt_wheel_set_frequency(b2Joint* joint, float value) { wheel(joint)->SetSpringFrequencyHz(value); }
API float rt_wheel_damping(b2Joint* joint) { return wheel(joint)->GetSpringDampingRatio(); }
API void rt_wheel_set_damping(b2Joint* joint, float value) { wheel(joint)->SetSpringDampingRatio(value); }
