//! The coordinate system and the stack.

use anyhow::Result;
use glam::{Mat4, Vec2};

use super::with_graphics;
use crate::graphics::{Graphics, Placement, StackKind};
use crate::math::Transform;
use crate::script::{Call, Module};

#[inline(always)]
fn apply<T, R>(value: T, operation: impl FnOnce(&mut Graphics, T) -> R) -> Result<R> {
    with_graphics(|graphics| operation(graphics, value))
}

#[inline(always)]
fn place<T>(value: T, change: impl FnOnce(&mut Placement, T)) -> Result<()> {
    with_graphics(|graphics| change(graphics.state.placement_mut(), value))
}

fn matrix(call: &Call, position: usize) -> Result<Mat4> {
    call.arg(position).with(Transform::matrix)
}

pub fn add_functions(module: &Module) {
    module.function("push", |call| {
        apply(call.opt(1, StackKind::Transform)?, |graphics, kind| graphics.state.push(kind))??;
        if call.arg(2).is::<Transform>() { apply(matrix(call, 2)?, Graphics::apply_transform) } else { Ok(()) }
    });
    module.function("pop", |_| with_graphics(Graphics::pop)?);
    module.function("getStackDepth", |_| with_graphics(|graphics| graphics.state.stack_depth()));
    module.function("origin", |_| with_graphics(Graphics::origin));
    module.function("translate", |call| place(call.many(1)?, Placement::translate));
    module.function("rotate", |call| place(call.get(1)?, Placement::rotate));
    module.function("scale", |call| {
        let across = call.opt(1, 1.0)?;
        place(Vec2::new(across, call.opt(2, across)?), Placement::scale)
    });
    module.function("shear", |call| place(call.many(1)?, Placement::shear));
    module.function("applyTransform", |call| apply(matrix(call, 1)?, Graphics::apply_transform));
    module.function("replaceTransform", |call| {
        apply(matrix(call, 1)?, |graphics, matrix| {
            graphics.origin();
            graphics.apply_transform(matrix);
        })
    });
    module.function("transformPoint", |call| {
        apply(call.many(1)?, |graphics, point| graphics.state.placement().transform_point(point))
    });
    module.function("inverseTransformPoint", |call| {
        apply(call.many(1)?, |graphics, point| graphics.state.placement().inverse_transform_point(point))
    });
}
