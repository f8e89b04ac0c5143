//! Making joints, with Box2D's defaults where LÖVE has none of its own.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::joint_settings::check_correction_factor;
use super::native::{self, Anchors, JointBodies};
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

const CREATE: &str = "create a Joint";

fn common_world([a, b]: [&Body; 2]) -> Result<Rc<World>> {
    let world = a.world()?;
    ensure!(Rc::ptr_eq(&world, &b.world()?), "A Joint cannot connect Bodies of different Worlds");
    ensure!(a.id() != b.id(), "A Joint needs two different Bodies");
    Ok(world)
}

impl Joint {
    pub fn new(bodies: [&Body; 2], plan: JointPlan, collide: bool) -> Result<Rc<Self>> {
        let owner = common_world(bodies)?;
        owner.unlocked(CREATE)?;
        let pair = JointBodies { a: part::raw(bodies[0])?, b: part::raw(bodies[1])?, collide };
        let (pose_a, pose_b) = (bodies[0].pose()?, bodies[1].pose()?);
        let angle = bodies[1].angle()? - bodies[0].angle()?;
        let local =
            |[on_a, on_b]: [Vec2; 2]| Anchors { on_a: pose_a.local_point(on_a), on_b: pose_b.local_point(on_b) };
        macro_rules! create {
            ($kind:ident, $function:ident($($argument:expr),*)) => {
                // SAFETY: the bodies are two live ones of the world, which is not stepping.
                (JointKind::$kind, unsafe { native::$function(&pair, $($argument),*) })
            };
        }
        let (kind, raw) = match plan {
            JointPlan::Distance { anchors } => {
                create!(Distance, rt_distance_new(&local(anchors), anchors[1].distance(anchors[0])))
            }
            JointPlan::Friction { anchors } => create!(Friction, rt_friction_new(&local(anchors))),
            JointPlan::Motor { correction_factor } => {
                check_correction_factor(correction_factor)?;
                create!(Motor, rt_motor_new(pose_a.local_point(pose_b.position), angle, correction_factor))
            }
            JointPlan::Prismatic { anchors, axis, reference_angle } => {
                let angle = reference_angle.unwrap_or(angle);
                create!(Prismatic, rt_prismatic_new(&local(anchors), pose_a.local_vector(axis), angle))
            }
            JointPlan::Pulley { ground_anchors: [over_a, over_b], anchors, ratio } => {
                ensure!(ratio > f32::EPSILON, "The ratio of a PulleyJoint must be positive, got {ratio}");
                let (length_a, length_b) = (anchors[0].distance(over_a), anchors[1].distance(over_b));
                create!(Pulley, rt_pulley_new(&local(anchors), over_a, over_b, length_a, length_b, ratio))
            }
            JointPlan::Revolute { anchors, reference_angle } => {
                create!(Revolute, rt_revolute_new(&local(anchors), reference_angle.unwrap_or(angle)))
            }
            JointPlan::Rope { local_anchors: [on_a, on_b], max_length } => {
                create!(Rope, rt_rope_new(&Anchors { on_a, on_b }, max_length))
            }
            JointPlan::Weld { anchors, reference_angle } => {
                create!(Weld, rt_weld_new(&local(anchors), reference_angle.unwrap_or(angle)))
            }
            JointPlan::Wheel { anchors, axis } => {
                create!(Wheel, rt_wheel_new(&local(anchors), pose_a.local_vector(axis)))
            }
        };
        Ok(Self::register(&owner, raw, kind, None))
    }

    pub fn mouse(body: &Body, target: Vec2) -> Result<Rc<Self>> {
        ensure!(body.body_type()? != BodyType::Kinematic, "Cannot attach a MouseJoint to a kinematic body");
        let (owner, max_force) = (body.world()?, 1000.0 * body.mass_data()?.mass);
        owner.unlocked(CREATE)?;
        let pair = JointBodies { a: owner.ground, b: part::raw(body)?, collide: false };
        // SAFETY: the body and the ground are live in the world, which is not stepping.
        let raw = unsafe { native::rt_mouse_new(&pair, target, max_force) };
        Ok(Self::register(&owner, raw, JointKind::Mouse, None))
    }

    pub fn gear(joints: [Rc<Self>; 2], ratio: f32, collide: bool) -> Result<Rc<Self>> {
        ensure!(
            joints.iter().all(|joint| matches!(joint.kind(), JointKind::Revolute | JointKind::Prismatic)),
            "A GearJoint can only couple RevoluteJoints and PrismaticJoints"
        );
        let ([_, a], [_, b]) = (joints[0].both_bodies()?, joints[1].both_bodies()?);
        ensure!(!Rc::ptr_eq(&a, &b), "The two joints of a GearJoint need different second Bodies");
        let world = common_world([&a, &b])?;
        world.unlocked(CREATE)?;
        let pair = JointBodies { a: part::raw(&*a)?, b: part::raw(&*b)?, collide };
        // SAFETY: the joints and bodies are live in the world, which is not stepping.
        let raw = unsafe { native::rt_gear_new(&pair, part::raw(&*joints[0])?, part::raw(&*joints[1])?, ratio) };
        let gear = Self::register(&world, raw, JointKind::Gear, Some(joints));
        world.gears.borrow_mut().push(gear.clone());
        Ok(gear)
    }
}
