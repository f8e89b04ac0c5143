//! The coordinate system and the stack.

use anyhow::Result;
use glam::{Mat4, Vec2};

use super::with_graphics;
use crate::graphics::{Graphics, StackKind};
use crate::math::Transform;
use crate::script::{Call, Module};

#[inline(always)]
fn apply<T, R>(value: T, operation: impl FnOnce(&mut Graphics, T) -> R) -> Result<R> {
    with_graphics(|graphics| operation(graphics, value))
}

fn matrix(call: &Call, position: usize) -> Result<Mat4> {
    call.arg(position).with(Transform::matrix)
}

pub fn add_functions(module: &Module) {
    module.function("push", |call| {
        apply(call.opt(1, StackKind::Transform)?, Graphics::push)??;
        if call.arg(2).is::<Transform>() { apply(matrix(call, 2)?, Graphics::apply_transform) } else { Ok(()) }
    });
    module.function("pop", |_| with_graphics(Graphics::pop)?);
    module.function("getStackDepth", |_| with_graphics(|graphics| graphics.stack_depth()));
    module.function("origin", |_| with_graphics(Graphics::origin));
    module.function("translate", |call| apply(call.many(1)?, Graphics::translate));
    module.function("rotate", |call| apply(call.get(1)?, Graphics::rotate));
    module.function("scale", |call| {
        let across = call.opt(1, 1.0)?;
        apply(Vec2::new(across, call.opt(2, across)?), Graphics::scale)
    });
    module.function("shear", |call| apply(call.many(1)?, Graphics::shear));
    module.function("applyTransform", |call| apply(matrix(call, 1)?, Graphics::apply_transform));
    module.function("replaceTransform", |call| {
        apply(matrix(call, 1)?, |graphics, matrix| {
            graphics.origin();
            graphics.apply_transform(matrix);
        })
    });
    module.function("transformPoint", |call| apply(call.many(1)?, |graphics, point| graphics.transform_point(point)));
    module.function("inverseTransformPoint", |call| {
        apply(call.many(1)?, |graphics, point| graphics.inverse_transform_point(point))
    });
}
