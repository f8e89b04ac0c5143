//! Making joints, with Box2D's defaults where LÖVE has none of its own.

use std::ptr::null_mut;
use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::joint_settings::check_correction_factor;
use super::native::Raw;
use super::{Body, BodyType, Joint, JointKind, Part, World, part};

/// A joint between two bodies. Points and axes are in world coordinates.
pub enum JointPlan {
    Distance { anchors: [Vec2; 2] },
    Friction { anchors: [Vec2; 2] },
    Motor { correction_factor: f32 },
    Prismatic { anchors: [Vec2; 2], axis: Vec2, reference_angle: Option<f32> },
    Pulley { ground_anchors: [Vec2; 2], anchors: [Vec2; 2], ratio: f32 },
    Revolute { anchors: [Vec2; 2], reference_angle: Option<f32> },
    Rope { local_anchors: [Vec2; 2], max_length: f32 },
    Weld { anchors: [Vec2; 2], reference_angle: Option<f32> },
    Wheel { anchors: [Vec2; 2], axis: Vec2 },
}

/// `b2GearJointDef`. The C function for gears leaves the bodies null, and Box2D then follows them.
#[repr(C)]
struct GearDefinition {
    joint_type: i32,
    user_data: Raw,
    bodies: [Raw; 2],
    collide: bool,
    joints: [Raw; 2],
    ratio: f32,
}

/// Declares functions that start with the world, two bodies, and whether those collide.
macro_rules! joint_constructors {
    ($(fn $name:ident($($argument:ident: $kind:ty),*);)*) => {
        unsafe extern "C" {
            $(fn $name(world: Raw, a: Raw, b: Raw, collide: bool, $($argument: $kind),*) -> Raw;)*
        }
    };
}

joint_constructors! {
    fn World_create_distance_joint(on_a: Vec2, on_b: Vec2, length: f32, frequency: f32, damping: f32);
    fn World_create_friction_joint(on_a: Vec2, on_b: Vec2, max_force: f32, max_torque: f32);
    fn World_create_motor_joint(offset: Vec2, angle: f32, max_force: f32, max_torque: f32, correction_factor: f32);
    fn World_create_mouse_joint(target: Vec2, max_force: f32, frequency: f32, damping: f32);
    fn World_create_prismatic_joint(
        on_a: Vec2, on_b: Vec2, axis: Vec2, angle: f32, has_limits: bool, lower: f32, upper: f32,
        has_motor: bool, max_force: f32, speed: f32
    );
    fn World_create_pulley_joint(
        ground_a: Vec2, ground_b: Vec2, on_a: Vec2, on_b: Vec2, length_a: f32, length_b: f32, ratio: f32
    );
    fn World_create_revolute_joint(
        on_a: Vec2, on_b: Vec2, angle: f32, has_limits: bool, lower: f32, upper: f32,
        has_motor: bool, speed: f32, max_torque: f32
    );
    fn World_create_rope_joint(on_a: Vec2, on_b: Vec2, max_length: f32);
    fn World_create_weld_joint(on_a: Vec2, on_b: Vec2, angle: f32, frequency: f32, damping: f32);
    fn World_create_wheel_joint(
        on_a: Vec2, on_b: Vec2, axis: Vec2, has_motor: bool, max_torque: f32, speed: f32, frequency: f32, damping: f32
    );
}

unsafe extern "C" {
    fn World_create_joint(world: Raw, definition: &GearDefinition) -> Raw;
}

const CREATE: &str = "create a Joint";
const DEFAULT_DAMPING: f32 = 0.7;

fn common_world([a, b]: [&Body; 2]) -> Result<Rc<World>> {
    let world = a.world()?;
    ensure!(Rc::ptr_eq(&world, &b.world()?), "A Joint cannot connect Bodies of different Worlds");
    ensure!(a.id() != b.id(), "A Joint needs two different Bodies");
    Ok(world)
}

impl Joint {
    pub fn new(bodies: [&Body; 2], plan: JointPlan, collide: bool) -> Result<Rc<Self>> {
        let owner = common_world(bodies)?;
        let (world, a, b) = (owner.unlocked(CREATE)?, part::raw(bodies[0])?, part::raw(bodies[1])?);
        let (pose_a, pose_b) = (bodies[0].pose()?, bodies[1].pose()?);
        let angle = bodies[1].angle()? - bodies[0].angle()?;
        let local = |[on_a, on_b]: [Vec2; 2]| [pose_a.local_point(on_a), pose_b.local_point(on_b)];
        macro_rules! create {
            ($kind:ident, $function:ident($($argument:expr),*)) => {
                // SAFETY: the bodies are two live ones of the world, which is not stepping.
                (JointKind::$kind, unsafe { $function(world, a, b, collide, $($argument),*) })
            };
        }
        let (kind, raw) = match plan {
            JointPlan::Distance { anchors } => {
                let ([on_a, on_b], length) = (local(anchors), anchors[1].distance(anchors[0]));
                create!(Distance, World_create_distance_joint(on_a, on_b, length, 0.0, 0.0))
            }
            JointPlan::Friction { anchors } => {
                let [on_a, on_b] = local(anchors);
                create!(Friction, World_create_friction_joint(on_a, on_b, 0.0, 0.0))
            }
            JointPlan::Motor { correction_factor } => {
                check_correction_factor(correction_factor)?;
                let offset = pose_a.local_point(pose_b.position());
                create!(Motor, World_create_motor_joint(offset, angle, 1.0, 1.0, correction_factor))
            }
            JointPlan::Prismatic { anchors, axis, reference_angle } => {
                let ([on_a, on_b], axis) = (local(anchors), pose_a.local_vector(axis));
                let angle = reference_angle.unwrap_or(angle);
                create!(
                    Prismatic,
                    World_create_prismatic_joint(on_a, on_b, axis, angle, true, 0.0, 100.0, false, 0.0, 0.0)
                )
            }
            JointPlan::Pulley { ground_anchors: [over_a, over_b], anchors, ratio } => {
                ensure!(ratio > f32::EPSILON, "The ratio of a PulleyJoint must be positive, got {ratio}");
                let [on_a, on_b] = local(anchors);
                let (length_a, length_b) = (anchors[0].distance(over_a), anchors[1].distance(over_b));
                create!(Pulley, World_create_pulley_joint(over_a, over_b, on_a, on_b, length_a, length_b, ratio))
            }
            JointPlan::Revolute { anchors, reference_angle } => {
                let ([on_a, on_b], angle) = (local(anchors), reference_angle.unwrap_or(angle));
                create!(Revolute, World_create_revolute_joint(on_a, on_b, angle, false, 0.0, 0.0, false, 0.0, 0.0))
            }
            JointPlan::Rope { local_anchors: [on_a, on_b], max_length } => {
                create!(Rope, World_create_rope_joint(on_a, on_b, max_length))
            }
            JointPlan::Weld { anchors, reference_angle } => {
                let ([on_a, on_b], angle) = (local(anchors), reference_angle.unwrap_or(angle));
                create!(Weld, World_create_weld_joint(on_a, on_b, angle, 0.0, 0.0))
            }
            JointPlan::Wheel { anchors, axis } => {
                let ([on_a, on_b], axis) = (local(anchors), pose_a.local_vector(axis));
                create!(Wheel, World_create_wheel_joint(on_a, on_b, axis, false, 0.0, 0.0, 2.0, DEFAULT_DAMPING))
            }
        };
        Ok(Self::register(&owner, raw, kind, None))
    }

    pub fn mouse(body: &Body, target: Vec2) -> Result<Rc<Self>> {
        ensure!(body.body_type()? != BodyType::Kinematic, "Cannot attach a MouseJoint to a kinematic body");
        let (owner, max_force) = (body.world()?, 1000.0 * body.mass_data()?.mass);
        let (world, body) = (owner.unlocked(CREATE)?, part::raw(body)?);
        // SAFETY: the body and the ground are live in the world, which is not stepping.
        let raw = unsafe {
            World_create_mouse_joint(world, owner.ground, body, false, target, max_force, 5.0, DEFAULT_DAMPING)
        };
        Ok(Self::register(&owner, raw, JointKind::Mouse, None))
    }

    pub fn gear(joints: [Rc<Self>; 2], ratio: f32, collide: bool) -> Result<Rc<Self>> {
        const GEAR_TYPE: i32 = 6;
        ensure!(
            joints.iter().all(|joint| matches!(joint.kind(), JointKind::Revolute | JointKind::Prismatic)),
            "A GearJoint can only couple RevoluteJoints and PrismaticJoints"
        );
        let ([_, a], [_, b]) = (joints[0].both_bodies()?, joints[1].both_bodies()?);
        ensure!(!Rc::ptr_eq(&a, &b), "The two joints of a GearJoint need different second Bodies");
        let world = common_world([&a, &b])?;
        let definition = GearDefinition {
            joint_type: GEAR_TYPE,
            user_data: null_mut(),
            bodies: [part::raw(&*a)?, part::raw(&*b)?],
            collide,
            joints: [part::raw(&*joints[0])?, part::raw(&*joints[1])?],
            ratio,
        };
        // SAFETY: the joints and bodies are live in the world, which is not stepping.
        let raw = unsafe { World_create_joint(world.unlocked(CREATE)?, &definition) };
        let gear = Self::register(&world, raw, JointKind::Gear, Some(joints));
        world.gears.borrow_mut().push(gear.clone());
        Ok(gear)
    }
}
