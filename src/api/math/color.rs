//! The conversions of colours in `love.math`.

use std::array::from_fn;

use anyhow::Result;

use crate::image;
use crate::math::{gamma_to_linear, linear_to_gamma};
use crate::script::{AndNil, Call, Fast, Kind, Many, Module, Table};

const ALPHA: usize = 3;

pub fn add_functions(module: &Module) {
    module.function("gammaToLinear", |call| map_color(call, to_linear));
    module.function("linearToGamma", |call| map_color(call, to_gamma));
    module.function("colorToBytes", |call| map_color(call, to_byte));
    module.function("colorFromBytes", |call| map_color(call, from_byte));
}

pub fn fast_paths() -> [Fast; 4] {
    macro_rules! mapping {
        ($name:literal, $map:ident) => {
            Fast::new($name, 4, |color: (f64, f64, f64, f64)| Some(each(color.into(), $map)))
                .or(|color: (f64, f64, f64)| Some(AndNil(each(color.into(), $map))))
        };
    }
    [
        mapping!("gammaToLinear", to_linear),
        mapping!("linearToGamma", to_gamma),
        mapping!("colorToBytes", to_byte),
        mapping!("colorFromBytes", from_byte),
    ]
}

fn each<const N: usize>(color: [f64; N], map: impl Fn(usize, f64) -> f64) -> [f64; N] {
    from_fn(|index| map(index, color[index]))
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

fn to_linear(index: usize, value: f64) -> f64 {
    if index == ALPHA { value } else { gamma_to_linear(value.clamp(0.0, 1.0) as f32).into() }
}

fn to_gamma(index: usize, value: f64) -> f64 {
    if index == ALPHA { value } else { linear_to_gamma(value.clamp(0.0, 1.0) as f32).into() }
}

fn to_byte(_: usize, value: f64) -> f64 {
    image::to_byte(value).into()
}

fn from_byte(_: usize, value: f64) -> f64 {
    image::from_byte((value + 0.5) as u8)
}
