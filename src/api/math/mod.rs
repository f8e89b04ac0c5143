//! `love.math`.

mod bezier;
mod color;
mod deprecated;
mod random;
mod transform;

use anyhow::Result;
use glam::Vec2;
pub use transform::{MatrixLayout, Placement, placed, placed_at, transformation_arguments};

use crate::math::noise::{noise1, noise2, noise3, noise4};
use crate::math::{is_convex, triangulate};
use crate::script::{Call, Fast, Kind, Module, Table};

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&bezier::BEZIER_CURVE, &random::RANDOM_GENERATOR, &transform::TRANSFORM])?;
    module.function("newBezierCurve", bezier::new);
    module.function("newTransform", transform::new);
    module.function("isConvex", |call| Ok(is_convex(&points(call, 1)?)));
    module.function("triangulate", |call| {
        Ok(triangulate(&points(call, 1)?)?.into_iter().map(Vec::from).collect::<Vec<_>>())
    });
    color::add_functions(module);
    module.function("noise", noise);
    deprecated::add_functions(module);
    random::open(module)?;
    let noise = Fast::new("noise", 4, |x: f64| Some(f64::from(noise1(x as f32))))
        .or(|at: Vec2| Some(f64::from(noise2(at.x, at.y))))
        .or(|(at, z): (Vec2, f64)| Some(f64::from(noise3(at.x, at.y, z as f32))))
        .or(|(at, zw): (Vec2, Vec2)| Some(f64::from(noise4(at.x, at.y, zw.x, zw.y))));
    let [random, normal] = random::fast_paths();
    module.add_fast_paths("love.math", &Vec::from_iter([noise, random, normal].into_iter().chain(color::fast_paths())))
}

/// Coordinates in one table at `first`, or as all the arguments from there on.
pub fn points(call: &Call, first: usize) -> Result<Vec<Vec2>> {
    if call.arg(first).kind() != Kind::Table {
        return (first..=call.len()).step_by(2).map(|position| call.many(position)).collect();
    }
    let table: Table = call.get(first)?;
    (1..=table.len()).step_by(2).map(|index| Ok(Vec2::new(table.at(index)?, table.at(index + 1)?))).collect()
}

fn noise(call: &Call) -> Result<f32> {
    Ok(match (2..=4).rfind(|&position| !call.arg(position).is_nil()) {
        None => noise1(call.get(1)?),
        Some(2) => noise2(call.get(1)?, call.get(2)?),
        Some(3) => noise3(call.get(1)?, call.get(2)?, call.get(3)?),
        Some(_) => noise4(call.get(1)?, call.get(2)?, call.get(3)?, call.get(4)?),
    })
}
