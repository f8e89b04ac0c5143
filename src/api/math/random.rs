//! `RandomGenerator`, and the functions of `love.math` that use the game's own generator.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::host::time;
use crate::math::RandomGenerator;
use crate::script::{Call, Class, FfiNumber, FfiObject, Module, OBJECT, Object, Table};
use crate::services::{self, Service};

pub static RANDOM_GENERATOR: Class = Class { name: "RandomGenerator", parent: Some(&OBJECT), methods };

impl Object for RandomGenerator {
    fn base_class() -> &'static Class {
        &RANDOM_GENERATOR
    }
}

/// The generator behind `love.math.random`. As in LÖVE, every thread draws from the same one.
impl Service for RandomGenerator {
    fn start() -> Result<Self> {
        let seeds = &services::run().parts.seeds;
        Ok(Self::new(seeds.as_ref().map_or_else(|| time::since_1970().as_secs(), |seeds| seeds.seed())))
    }
}

fn shared() -> Result<Arc<RandomGenerator>> {
    services::shared()
}

pub fn open(module: &Module) -> Result<()> {
    module.function("newRandomGenerator", |call| {
        Ok(Arc::new(if call.len() == 0 { RandomGenerator::default() } else { RandomGenerator::new(seed(call, 1)?) }))
    });
    module.function("_getRandomGenerator", |_| shared());
    module.function("random", |call| random(&*shared()?, call, 1));
    module.function("randomNormal", |call| normal(&*shared()?, call, 1));
    module.function("setRandomSeed", |call| {
        shared()?.set_seed(seed(call, 1)?);
        Ok(())
    });
    module.function("getRandomSeed", |_| Ok(seed_halves(&*shared()?)));
    module.function("setRandomState", |call| {
        shared()?.set_state(parse_state(call.get(1)?)?);
        Ok(())
    });
    module.function("getRandomState", |_| Ok(state_text(&*shared()?)));
    Ok(())
}

fn methods(class: &Table) -> Result<()> {
    class.method("random", |this, call| random(this, call, 2));
    class.method("randomNormal", |this, call| normal(this, call, 2));
    class.method("setSeed", |this: &RandomGenerator, call| {
        this.set_seed(seed(call, 2)?);
        Ok(())
    });
    class.method("getSeed", |this, _| Ok(seed_halves(this)));
    class.method("setState", |this: &RandomGenerator, call| {
        this.set_state(parse_state(call.get(2)?)?);
        Ok(())
    });
    class.method("getState", |this, _| Ok(state_text(this)));
    Ok(())
}

fn random(generator: &RandomGenerator, call: &Call, first: usize) -> Result<f64> {
    Ok(if let Some(high) = call.get::<Option<f64>>(first + 1)? {
        let low: f64 = call.get(first)?;
        (generator.random() * (high - low + 1.0)).floor() + low
    } else if let Some(high) = call.get::<Option<f64>>(first)? {
        (generator.random() * high).floor() + 1.0
    } else {
        generator.random()
    })
}

fn normal(generator: &RandomGenerator, call: &Call, first: usize) -> Result<f64> {
    let (deviation, mean) = (call.opt(first, 1.0)?, call.opt(first + 1, 0.0)?);
    Ok(generator.normal(deviation) + mean)
}

/// One number, or the low and the high 32 bits. Negative numbers wrap around.
fn seed(call: &Call, first: usize) -> Result<u64> {
    let part = |position| match call.get::<f64>(position)? {
        number if number.is_finite() => Ok(number as i128 as u64),
        _ => Err(call.arg(position).error("invalid random seed")),
    };
    if call.arg(first + 1).is_nil() { part(first) } else { Ok(part(first)? & 0xFFFF_FFFF | part(first + 1)? << 32) }
}

fn seed_halves(generator: &RandomGenerator) -> [u32; 2] {
    [generator.seed() as u32, (generator.seed() >> 32) as u32]
}

fn state_text(generator: &RandomGenerator) -> String {
    format!("{:#018x}", generator.state())
}

fn parse_state(text: &str) -> Result<u64> {
    let state = text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    state.with_context(|| format!("Invalid random state: {text}"))
}

/// NaN if the object is not a live generator.
pub extern "C" fn ffi_random(generator: FfiObject) -> FfiNumber {
    FfiNumber::new(generator.get().map_or(f64::NAN, RandomGenerator::random))
}

/// NaN if the object is not a live generator.
pub extern "C" fn ffi_normal(generator: FfiObject) -> FfiNumber {
    FfiNumber::new(generator.get::<RandomGenerator>().map_or(f64::NAN, |generator| generator.normal(1.0)))
}
