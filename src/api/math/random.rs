//! `RandomGenerator`, and the functions of `love.math` that use the game's own generator.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::context::Slot;
use crate::host::time;
use crate::math::RandomGenerator;
use crate::script::{Call, Class, Fast, Module, OBJECT, Object, Or, Table};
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

/// The service, where a fast path can afford to look it up.
static SHARED: Slot<Arc<RandomGenerator>> = Slot::new();

fn shared() -> Result<Arc<RandomGenerator>> {
    SHARED.if_filled(Arc::clone).map_or_else(services::shared, Ok)
}

pub fn open(module: &Module) -> Result<()> {
    let generator = shared()?;
    SHARED.fill(|| generator);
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
    type This = RandomGenerator;
    let random = Fast::new("random", 3, |this: &This| Some(this.random()))
        .or(|(this, high): (&This, f64)| fast_between(this, 1.0, high))
        .or(|(this, low, high): (&This, f64, f64)| fast_between(this, low, high - low + 1.0));
    let normal = Fast::new("randomNormal", 3, |(this, spread): (&This, Spread)| fast_normal(this, spread));
    RANDOM_GENERATOR.add_fast_paths(class.value().call(), &[random, normal])
}

/// Those of the module's functions.
pub fn fast_paths() -> [Fast; 2] {
    [
        Fast::new("random", 2, |(): ()| SHARED.if_filled(|shared| shared.random()))
            .or(|high: f64| SHARED.if_filled(|shared| fast_between(shared, 1.0, high))?)
            .or(|(low, high): (f64, f64)| SHARED.if_filled(|shared| fast_between(shared, low, high - low + 1.0))?),
        Fast::new("randomNormal", 2, |spread: Spread| SHARED.if_filled(|shared| fast_normal(shared, spread))?),
    ]
}

/// One of the `count` numbers from `low` on.
#[inline(always)]
fn between(generator: &RandomGenerator, low: f64, count: f64, floor: impl Fn(f64) -> f64) -> f64 {
    floor(generator.random() * count) + low
}

/// What may come to NaN is left to the plain binding, which would else draw a second number.
#[inline(always)]
fn fast_between(generator: &RandomGenerator, low: f64, count: f64) -> Option<f64> {
    // A sum this large has no fraction. On x86-64, `f64::floor` is a call that takes half as long as all the rest.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let floor = |number: f64| {
        let nearest = number + ROUNDER - ROUNDER;
        nearest - f64::from(nearest > number)
    };
    (count.abs() < ROUNDER / 3.0).then(|| between(generator, low, count, floor))
}

/// The deviation and the mean.
type Spread = (Or<1>, Or<0>);

#[inline(always)]
fn fast_normal(generator: &RandomGenerator, (Or(deviation), Or(mean)): Spread) -> Option<f64> {
    (deviation + mean).is_finite().then(|| generator.normal(deviation) + mean)
}

fn random(generator: &RandomGenerator, call: &Call, first: usize) -> Result<f64> {
    Ok(if let Some(high) = call.get::<Option<f64>>(first + 1)? {
        let low: f64 = call.get(first)?;
        between(generator, low, high - low + 1.0, f64::floor)
    } else if let Some(high) = call.get::<Option<f64>>(first)? {
        between(generator, 1.0, high, f64::floor)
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
