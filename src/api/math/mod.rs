//! `love.math`.

mod bezier;
mod deprecated;
mod random;
mod transform;

use anyhow::Result;
use glam::Vec2;
pub use transform::{MatrixLayout, placed_at, transformation_arguments};

use crate::math::noise::{noise1, noise2, noise3, noise4};
use crate::math::{gamma_to_linear, is_convex, linear_to_gamma, triangulate};
use crate::script::{Call, Chunk, FfiNumber, Kind, Many, Module, Pointer, Table};

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&bezier::BEZIER_CURVE, &random::RANDOM_GENERATOR, &transform::TRANSFORM])?;
    module.function("newBezierCurve", bezier::new);
    module.function("newTransform", transform::new);
    module.function("isConvex", |call| Ok(is_convex(&points(call, 1)?)));
    module.function("triangulate", |call| {
        Ok(triangulate(&points(call, 1)?)?.into_iter().map(Vec::from).collect::<Vec<_>>())
    });
    module.function("gammaToLinear", |call| convert_color(call, gamma_to_linear));
    module.function("linearToGamma", |call| convert_color(call, linear_to_gamma));
    module.function("colorToBytes", |call| map_color(call, |_, value| (value.clamp(0.0, 1.0) * 255.0 + 0.5).floor()));
    module
        .function("colorFromBytes", |call| map_color(call, |_, value| ((value + 0.5).floor() / 255.0).clamp(0.0, 1.0)));
    module.function("noise", noise);
    deprecated::add_functions(module);
    random::open(module)?;
    let fast_paths = [random::ffi_random as *const (), random::ffi_normal as _, ffi_noise as _];
    module.extend(Chunk("api/math.lua"), fast_paths.map(|function| Pointer(function.expose_provenance())))
}

/// Coordinates in one table at `first`, or as all the arguments from there on.
pub fn points(call: &Call, first: usize) -> Result<Vec<Vec2>> {
    if call.arg(first).kind() != Kind::Table {
        return (first..=call.len()).step_by(2).map(|position| call.many(position)).collect();
    }
    let table: Table = call.get(first)?;
    (1..=table.len()).step_by(2).map(|index| Ok(Vec2::new(table.at(index)?, table.at(index + 1)?))).collect()
}

/// Maps the components of a colour, given as a table or as arguments. Missing ones stay nil.
fn map_color(call: &Call, map: impl Fn(usize, f64) -> f64) -> Result<Many<[Option<f64>; 4]>> {
    let mut color: [Option<f64>; 4] = if call.arg(1).kind() == Kind::Table {
        let table: Table = call.get(1)?;
        [Some(table.at(1)?), table.at(2)?, table.at(3)?, table.at(4)?]
    } else {
        [Some(call.get(1)?), call.get(2)?, call.get(3)?, call.get(4)?]
    };
    for (index, component) in color.iter_mut().enumerate() {
        *component = component.map(|value| map(index, value));
    }
    Ok(Many(color))
}

fn convert_color(call: &Call, convert: fn(f32) -> f32) -> Result<Many<[Option<f64>; 4]>> {
    const ALPHA: usize = 3;
    map_color(call, |index, value| if index == ALPHA { value } else { convert(value.clamp(0.0, 1.0) as f32).into() })
}

fn noise(call: &Call) -> Result<f64> {
    let dimensions = (2..=4).rfind(|&position| !call.arg(position).is_nil()).unwrap_or(1);
    let axis = |position| if position <= dimensions { call.get(position) } else { Ok(0.0) };
    Ok(noise_at(dimensions as i32, axis(1)?, axis(2)?, axis(3)?, axis(4)?))
}

extern "C" fn ffi_noise(dimensions: i32, x: f32, y: f32, z: f32, w: f32) -> FfiNumber {
    FfiNumber::new(noise_at(dimensions, x, y, z, w))
}

#[inline]
fn noise_at(dimensions: i32, x: f32, y: f32, z: f32, w: f32) -> f64 {
    f64::from(match dimensions {
        1 => noise1(x),
        2 => noise2(x, y),
        3 => noise3(x, y, z),
        _ => noise4(x, y, z, w),
    })
}
