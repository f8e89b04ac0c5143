//! What each kind of joint can be asked and told. A method fails on a joint of another kind.

use anyhow::{Result, ensure};
use glam::Vec2;

use super::native::box2d_methods;
use super::{Joint, JointKind};

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Distance);
    pub fn distance_length() -> f32 = rt_distance_length;
    pub fn set_distance_length(value: f32) = rt_distance_set_length;
    pub fn distance_frequency() -> f32 = rt_distance_frequency;
    pub fn set_distance_frequency(value: f32) = rt_distance_set_frequency;
    pub fn distance_damping() -> f32 = rt_distance_damping;
    pub fn set_distance_damping(value: f32) = rt_distance_set_damping;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Friction);
    pub fn friction_max_force() -> f32 = rt_friction_max_force;
    fn set_friction_max_force_unchecked(value: f32) = rt_friction_set_max_force;
    pub fn friction_max_torque() -> f32 = rt_friction_max_torque;
    fn set_friction_max_torque_unchecked(value: f32) = rt_friction_set_max_torque;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Gear);
    pub fn gear_ratio() -> f32 = rt_gear_ratio;
    pub fn set_gear_ratio(value: f32) = rt_gear_set_ratio;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Motor);
    pub fn motor_linear_offset() -> Vec2 = rt_motor_linear_offset;
    pub fn set_motor_linear_offset(value: &Vec2) = rt_motor_set_linear_offset;
    pub fn motor_angular_offset() -> f32 = rt_motor_angular_offset;
    pub fn set_motor_angular_offset(value: f32) = rt_motor_set_angular_offset;
    pub fn motor_max_force() -> f32 = rt_motor_max_force;
    fn set_motor_max_force_unchecked(value: f32) = rt_motor_set_max_force;
    pub fn motor_max_torque() -> f32 = rt_motor_max_torque;
    fn set_motor_max_torque_unchecked(value: f32) = rt_motor_set_max_torque;
    pub fn motor_correction_factor() -> f32 = rt_motor_correction_factor;
    fn set_motor_correction_factor_unchecked(value: f32) = rt_motor_set_correction_factor;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Mouse);
    pub fn mouse_target() -> Vec2 = rt_mouse_target;
    pub fn set_mouse_target(value: &Vec2) = rt_mouse_set_target;
    pub fn mouse_max_force() -> f32 = rt_mouse_max_force;
    pub fn set_mouse_max_force(value: f32) = rt_mouse_set_max_force;
    pub fn mouse_frequency() -> f32 = rt_mouse_frequency;
    fn set_mouse_frequency_unchecked(value: f32) = rt_mouse_set_frequency;
    pub fn mouse_damping() -> f32 = rt_mouse_damping;
    pub fn set_mouse_damping(value: f32) = rt_mouse_set_damping;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Prismatic);
    fn prismatic_local_axis() -> Vec2 = rt_prismatic_local_axis;
    pub fn prismatic_translation() -> f32 = rt_prismatic_translation;
    pub fn prismatic_reference_angle() -> f32 = rt_prismatic_reference_angle;
    pub fn prismatic_speed() -> f32 = rt_prismatic_speed;
    pub fn prismatic_has_motor() -> bool = rt_prismatic_has_motor;
    pub fn set_prismatic_has_motor(value: bool) = rt_prismatic_set_has_motor;
    pub fn prismatic_motor_speed() -> f32 = rt_prismatic_motor_speed;
    pub fn set_prismatic_motor_speed(value: f32) = rt_prismatic_set_motor_speed;
    pub fn prismatic_max_motor_force() -> f32 = rt_prismatic_max_motor_force;
    pub fn set_prismatic_max_motor_force(value: f32) = rt_prismatic_set_max_motor_force;
    pub fn prismatic_motor_force(step_rate: f32) -> f32 = rt_prismatic_motor_force;
    pub fn prismatic_has_limits() -> bool = rt_prismatic_has_limits;
    pub fn set_prismatic_has_limits(value: bool) = rt_prismatic_set_has_limits;
    fn prismatic_lower_limit() -> f32 = rt_prismatic_lower_limit;
    fn prismatic_upper_limit() -> f32 = rt_prismatic_upper_limit;
    fn set_prismatic_limits(lower: f32, upper: f32) = rt_prismatic_set_limits;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Pulley);
    pub fn pulley_ground_anchor_a() -> Vec2 = rt_pulley_ground_anchor_a;
    pub fn pulley_ground_anchor_b() -> Vec2 = rt_pulley_ground_anchor_b;
    pub fn pulley_length_a() -> f32 = rt_pulley_length_a;
    pub fn pulley_length_b() -> f32 = rt_pulley_length_b;
    pub fn pulley_ratio() -> f32 = rt_pulley_ratio;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Revolute);
    pub fn revolute_angle() -> f32 = rt_revolute_angle;
    pub fn revolute_reference_angle() -> f32 = rt_revolute_reference_angle;
    pub fn revolute_speed() -> f32 = rt_revolute_speed;
    pub fn revolute_has_motor() -> bool = rt_revolute_has_motor;
    pub fn set_revolute_has_motor(value: bool) = rt_revolute_set_has_motor;
    pub fn revolute_motor_speed() -> f32 = rt_revolute_motor_speed;
    pub fn set_revolute_motor_speed(value: f32) = rt_revolute_set_motor_speed;
    pub fn revolute_max_motor_torque() -> f32 = rt_revolute_max_motor_torque;
    pub fn set_revolute_max_motor_torque(value: f32) = rt_revolute_set_max_motor_torque;
    pub fn revolute_motor_torque(step_rate: f32) -> f32 = rt_revolute_motor_torque;
    pub fn revolute_has_limits() -> bool = rt_revolute_has_limits;
    pub fn set_revolute_has_limits(value: bool) = rt_revolute_set_has_limits;
    fn revolute_lower_limit() -> f32 = rt_revolute_lower_limit;
    fn revolute_upper_limit() -> f32 = rt_revolute_upper_limit;
    fn set_revolute_limits(lower: f32, upper: f32) = rt_revolute_set_limits;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Rope);
    pub fn rope_max_length() -> f32 = rt_rope_max_length;
    pub fn set_rope_max_length(value: f32) = rt_rope_set_max_length;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Weld);
    pub fn weld_reference_angle() -> f32 = rt_weld_reference_angle;
    pub fn weld_frequency() -> f32 = rt_weld_frequency;
    pub fn set_weld_frequency(value: f32) = rt_weld_set_frequency;
    pub fn weld_damping() -> f32 = rt_weld_damping;
    pub fn set_weld_damping(value: f32) = rt_weld_set_damping;
}

box2d_methods! { Joint, |joint: &Joint| joint.raw_of(JointKind::Wheel);
    fn wheel_local_axis() -> Vec2 = rt_wheel_local_axis;
    pub fn wheel_translation() -> f32 = rt_wheel_translation;
    pub fn wheel_speed() -> f32 = rt_wheel_speed;
    pub fn wheel_has_motor() -> bool = rt_wheel_has_motor;
    pub fn set_wheel_has_motor(value: bool) = rt_wheel_set_has_motor;
    pub fn wheel_motor_speed() -> f32 = rt_wheel_motor_speed;
    pub fn set_wheel_motor_speed(value: f32) = rt_wheel_set_motor_speed;
    pub fn wheel_max_motor_torque() -> f32 = rt_wheel_max_motor_torque;
    pub fn set_wheel_max_motor_torque(value: f32) = rt_wheel_set_max_motor_torque;
    pub fn wheel_motor_torque(step_rate: f32) -> f32 = rt_wheel_motor_torque;
    pub fn wheel_frequency() -> f32 = rt_wheel_frequency;
    pub fn set_wheel_frequency(value: f32) = rt_wheel_set_frequency;
    pub fn wheel_damping() -> f32 = rt_wheel_damping;
    pub fn set_wheel_damping(value: f32) = rt_wheel_set_damping;
}

impl Joint {
    pub fn set_friction_max_force(&self, force: f32) -> Result<()> {
        self.set_friction_max_force_unchecked(strength(force)?)
    }

    pub fn set_friction_max_torque(&self, torque: f32) -> Result<()> {
        self.set_friction_max_torque_unchecked(strength(torque)?)
    }

    pub fn set_motor_max_force(&self, force: f32) -> Result<()> {
        self.set_motor_max_force_unchecked(strength(force)?)
    }

    pub fn set_motor_max_torque(&self, torque: f32) -> Result<()> {
        self.set_motor_max_torque_unchecked(strength(torque)?)
    }

    pub fn set_motor_correction_factor(&self, factor: f32) -> Result<()> {
        check_correction_factor(factor)?;
        self.set_motor_correction_factor_unchecked(factor)
    }

    pub fn set_mouse_frequency(&self, frequency: f32) -> Result<()> {
        ensure!(frequency > 2.0 * f32::EPSILON, "MouseJoint frequency must be a positive number.");
        self.set_mouse_frequency_unchecked(frequency)
    }

    /// The direction that a prismatic or wheel joint slides in.
    pub fn axis(&self) -> Result<Vec2> {
        let local = if self.kind() == JointKind::Wheel { self.wheel_local_axis() } else { self.prismatic_local_axis() };
        Ok(self.bodies()?.0.pose()?.world_vector(local?))
    }

    /// The lower and upper limit of a prismatic or revolute joint.
    pub fn limits(&self) -> Result<[f32; 2]> {
        Ok(match self.kind() {
            JointKind::Revolute => [self.revolute_lower_limit()?, self.revolute_upper_limit()?],
            _ => [self.prismatic_lower_limit()?, self.prismatic_upper_limit()?],
        })
    }

    pub fn set_limits(&self, [lower, upper]: [f32; 2]) -> Result<()> {
        ensure!(
            lower <= upper,
            "The lower limit of a Joint cannot be above its upper limit; setLimits sets both at once"
        );
        match self.kind() {
            JointKind::Revolute => self.set_revolute_limits(lower, upper),
            _ => self.set_prismatic_limits(lower, upper),
        }
    }
}

fn strength(maximum: f32) -> Result<f32> {
    ensure!(maximum >= 0.0, "The maximum force or torque of a Joint cannot be negative");
    Ok(maximum.min(f32::MAX))
}

pub fn check_correction_factor(factor: f32) -> Result<()> {
    ensure!((0.0..=1.0).contains(&factor), "The correction factor must be from 0 to 1, got {factor}");
    Ok(())
}
