//! Games measure in pixels and Box2D in metres. Bindings convert with a [`Unit`].

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use glam::Vec2;

use crate::script::{Call, IntoLua, Module, Object, Table, Value};
use crate::services::{self, Service};

const DEFAULT_METER: f32 = 30.0;

/// The bits of the pixels per metre. A static, since nearly every call reads it.
static METER: AtomicU32 = AtomicU32::new(DEFAULT_METER.to_bits());

/// Resets the scale when a game starts or restarts, but not when one of its threads does.
struct MeterReset;

impl Service for MeterReset {
    fn start() -> Result<Self> {
        METER.store(DEFAULT_METER.to_bits(), Relaxed);
        Ok(Self)
    }
}

#[inline]
fn meter() -> f32 {
    f32::from_bits(METER.load(Relaxed))
}

pub fn open(module: &Module) -> Result<()> {
    module.function("getMeter", |_| Ok(meter().trunc()));
    module.function("setMeter", |call| {
        let pixels = PLAIN.get(call, 1)?;
        ensure!(pixels >= 1.0, "Physics error: invalid meter. It must be at least 1 pixel, got {pixels}");
        METER.store(pixels.to_bits(), Relaxed);
        Ok(())
    });
    services::shared::<MeterReset>().map(drop)
}

/// A quantity that has length to the `POWER` in it. An infinite one is refused if `FINITE`.
#[derive(Clone, Copy)]
pub struct Unit<const POWER: u8, const FINITE: bool = true>;

/// Angles, masses, times and ratios.
pub const PLAIN: Unit<0> = Unit;
/// Lengths, speeds, forces and impulses.
pub const LENGTH: Unit<1> = Unit;
/// Torques, inertias and angular impulses.
pub const AREA: Unit<2> = Unit;

impl<const POWER: u8, const FINITE: bool> Unit<POWER, FINITE> {
    /// For a limit, which `math.huge` lifts.
    pub const fn or_infinite(self) -> Unit<POWER, false> {
        Unit
    }

    #[inline]
    pub fn to_metres<T: std::ops::Div<f32, Output = T>>(self, value: T) -> T {
        (0..POWER).fold(value, |value, _| value / meter())
    }

    #[inline]
    pub fn to_pixels<T: std::ops::Mul<f32, Output = T>>(self, value: T) -> T {
        (0..POWER).fold(value, |value, _| value * meter())
    }

    /// Checks and converts a number that came from `source`.
    #[inline]
    pub fn accept(self, number: f32, source: Value) -> Result<f32> {
        if number.is_nan() || (FINITE && number.is_infinite()) {
            return Err(refuse(number, source));
        }
        Ok(self.to_metres(number))
    }

    #[inline]
    pub fn get(self, call: &Call, position: usize) -> Result<f32> {
        self.accept(call.get(position)?, call.arg(position))
    }

    pub fn opt(self, call: &Call, position: usize, default: f32) -> Result<f32> {
        self.accept(call.opt(position, default)?, call.arg(position))
    }

    #[inline]
    pub fn vector(self, call: &Call, first: usize) -> Result<Vec2> {
        Ok(Vec2::new(self.get(call, first)?, self.get(call, first + 1)?))
    }

    /// A vector whose parts are 0 if left out.
    pub fn opt_vector(self, call: &Call, first: usize) -> Result<Vec2> {
        Ok(Vec2::new(self.opt(call, first, 0.0)?, self.opt(call, first + 1, 0.0)?))
    }

    pub fn two_vectors(self, call: &Call, first: usize) -> Result<[Vec2; 2]> {
        Ok([self.vector(call, first)?, self.vector(call, first + 2)?])
    }

    /// Adds the method `get<name>`.
    pub fn getter<T: Object, V>(self, class: &Table, name: &str, get: impl Fn(&T) -> Result<V> + Copy + 'static)
    where
        V: IntoLua + std::ops::Mul<f32, Output = V>,
    {
        class.method(&format!("get{name}"), move |this, _| Ok(self.to_pixels(get(this)?)));
    }

    /// Adds the methods `get<name>` and `set<name>` for a number.
    pub fn property<T: Object>(
        self,
        class: &Table,
        name: &str,
        get: impl Fn(&T) -> Result<f32> + Copy + 'static,
        set: impl Fn(&T, f32) -> Result<()> + Copy + 'static,
    ) {
        self.getter(class, name, get);
        class.method(&format!("set{name}"), move |this, call| set(this, self.get(call, 2)?));
    }

    /// Adds the methods `get<name>` and `set<name>` for a vector.
    pub fn vector_property<T: Object>(
        self,
        class: &Table,
        name: &str,
        get: impl Fn(&T) -> Result<Vec2> + Copy + 'static,
        set: impl Fn(&T, &Vec2) -> Result<()> + Copy + 'static,
    ) {
        self.getter(class, name, get);
        class.method(&format!("set{name}"), move |this, call| set(this, &self.vector(call, 2)?));
    }
}

#[cold]
fn refuse(number: f32, source: Value) -> anyhow::Error {
    let cause = if number.is_nan() { ", which often comes from dividing 0 by 0" } else { "" };
    source.error(format!("finite number expected, got {number}{cause}"))
}

/// Adds the methods `is<name>` and `set<name>`.
pub fn switch<T: Object>(
    class: &Table,
    name: &str,
    get: impl Fn(&T) -> Result<bool> + Copy + 'static,
    set: impl Fn(&T, bool) -> Result<()> + Copy + 'static,
) {
    class.method(&format!("is{name}"), move |this, _| get(this));
    class.method(&format!("set{name}"), move |this, call| set(this, call.get(2)?));
}

/// Points on their way to Lua.
pub fn pixels<const N: usize>(points: [Vec2; N]) -> [Vec2; N] {
    points.map(|point| LENGTH.to_pixels(point))
}
