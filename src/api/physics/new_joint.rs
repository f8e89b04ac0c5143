//! The functions that make joints.

use std::rc::Rc;

use anyhow::Result;
use glam::Vec2;

use super::units::{LENGTH, PLAIN};
use crate::physics::{Body, Joint, JointPlan};
use crate::script::{Call, Module};

const DEFAULT_CORRECTION_FACTOR: f32 = 0.3;

pub fn add_constructors(module: &Module) {
    module.function("newDistanceJoint", |call| {
        join(call, JointPlan::Distance { anchors: LENGTH.two_vectors(call, 3)? }, call.flag(7, false))
    });
    module.function("newFrictionJoint", |call| {
        let (anchors, next) = anchors(call, 0)?;
        join(call, JointPlan::Friction { anchors }, call.flag(next, false))
    });
    module.function("newGearJoint", |call| {
        Joint::gear([call.get(1)?, call.get(2)?], PLAIN.opt(call, 3, 1.0)?, call.flag(4, false))
    });
    module.function("newMotorJoint", |call| {
        let correction_factor = PLAIN.opt(call, 3, DEFAULT_CORRECTION_FACTOR)?;
        join(call, JointPlan::Motor { correction_factor }, call.flag(4, false))
    });
    module.function("newMouseJoint", |call| Joint::mouse(&*call.get::<Rc<Body>>(1)?, LENGTH.vector(call, 2)?));
    module.function("newPrismaticJoint", |call| {
        let (anchors, next) = anchors(call, 2)?;
        let (axis, reference_angle) = (PLAIN.vector(call, next)?, reference_angle(call, 10)?);
        join(call, JointPlan::Prismatic { anchors, axis, reference_angle }, call.flag(next + 2, false))
    });
    module.function("newPulleyJoint", |call| {
        let (ground_anchors, anchors) = (LENGTH.two_vectors(call, 3)?, LENGTH.two_vectors(call, 7)?);
        join(call, JointPlan::Pulley { ground_anchors, anchors, ratio: PLAIN.opt(call, 11, 1.0)? }, call.flag(12, true))
    });
    module.function("newRevoluteJoint", |call| {
        let (anchors, next) = anchors(call, 0)?;
        join(call, JointPlan::Revolute { anchors, reference_angle: reference_angle(call, 8)? }, call.flag(next, false))
    });
    module.function("newRopeJoint", |call| {
        // Each anchor goes through pixels and back, to round as it does in LÖVE.
        let local = |body, first| {
            let point = call.get::<Rc<Body>>(body)?.pose()?.local_point(LENGTH.vector(call, first)?);
            anyhow::Ok(LENGTH.to_metres(LENGTH.to_pixels(point)))
        };
        let (local_anchors, max_length) = ([local(1, 3)?, local(2, 5)?], LENGTH.or_infinite().get(call, 7)?);
        join(call, JointPlan::Rope { local_anchors, max_length }, call.flag(8, false))
    });
    module.function("newWeldJoint", |call| {
        let (anchors, next) = anchors(call, 0)?;
        join(call, JointPlan::Weld { anchors, reference_angle: reference_angle(call, 8)? }, call.flag(next, false))
    });
    module.function("newWheelJoint", |call| {
        let (anchors, next) = anchors(call, 2)?;
        join(call, JointPlan::Wheel { anchors, axis: PLAIN.vector(call, next)? }, call.flag(next + 2, false))
    });
}

fn join(call: &Call, plan: JointPlan, collide: bool) -> Result<Rc<Joint>> {
    let (a, b): (Rc<Body>, Rc<Body>) = call.many(1)?;
    Joint::new([&a, &b], plan, collide)
}

/// One anchor for both bodies or one for each, and the position of the argument after them. That
/// many `required` arguments follow in either case.
fn anchors(call: &Call, required: usize) -> Result<([Vec2; 2], usize)> {
    Ok(if call.len() >= 6 + required { (LENGTH.two_vectors(call, 3)?, 7) } else { ([LENGTH.vector(call, 3)?; 2], 5) })
}

fn reference_angle(call: &Call, position: usize) -> Result<Option<f32>> {
    (!call.arg(position).is_nil()).then(|| PLAIN.get(call, position)).transpose()
}
