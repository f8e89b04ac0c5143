//! `ParticleSystem`.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec4};

use super::DRAWABLE;
use crate::api::choice::note_color;
use crate::api::love::deprecated;
use crate::graphics::particles::{Area, Distribution, Emitter, MAX_STOPS};
use crate::graphics::{Color, ParticleSystem, Quad};
use crate::math::RandomGenerator;
use crate::script::{Call, Class, IntoLua, Kind, Many, Module, Object, Table, Value};
use crate::services::{self, Service};

const DEFAULT_CAPACITY: f64 = 1000.0;

pub static PARTICLE_SYSTEM: Class = Class { name: "ParticleSystem", parent: Some(&DRAWABLE), methods };

impl Object for ParticleSystem {
    fn base_class() -> &'static Class {
        &PARTICLE_SYSTEM
    }
}

/// The generator that all particle systems share. Games cannot seed it.
struct ParticleRandom(RandomGenerator);

impl Service for ParticleRandom {
    fn start() -> Result<Self> {
        Ok(Self(RandomGenerator::default()))
    }
}

pub fn add_functions(module: &Module) {
    module.function("newParticleSystem", |call| {
        ParticleSystem::new(call.get(1)?, call.opt(2, DEFAULT_CAPACITY)?).map(Rc::new)
    });
}

/// Adds a method that changes the emitter and returns nothing.
fn action(class: &Table, name: &str, act: impl Fn(&mut Emitter) + Copy + 'static) {
    setter(class, name, |_| Ok(()), move |emitter, ()| act(emitter));
}

/// Adds a method that gives the emitter what `read` makes of its arguments. Reading can run a
/// finaliser, so it ends before the emitter is borrowed.
fn setter<T>(
    class: &Table,
    name: &str,
    read: impl Fn(&Call) -> Result<T> + Copy + 'static,
    set: impl Fn(&mut Emitter, T) + Copy + 'static,
) {
    class.method(name, move |system: &ParticleSystem, call| read(call).map(|value| set(&mut system.emitter(), value)));
}

fn getter<T: IntoLua>(class: &Table, name: &str, get: impl Fn(&Emitter) -> T + Copy + 'static) {
    class.method(name, move |system: &ParticleSystem, _| Ok(get(&system.emitter())));
}

/// Adds the getter and the setter of a field of `Settings`.
macro_rules! setting {
    ($class:ident, $getter:literal, $setter:literal, $field:ident, $read:expr) => {
        getter($class, $getter, |emitter| emitter.settings.$field);
        setter($class, $setter, $read, |emitter, value| emitter.settings.$field = value);
    };
}

fn methods(class: &Table) -> Result<()> {
    class.method("clone", |system: &ParticleSystem, _| Ok(Rc::new(system.fresh_copy())));
    playback_methods(class);
    emission_methods(class);
    motion_methods(class);
    appearance_methods(class);
    Ok(())
}

fn playback_methods(class: &Table) {
    let with_random = |call: &Call| Ok((call.get::<f64>(2)?, services::local::<ParticleRandom>()?));
    setter(class, "update", with_random, |emitter, (dt, random)| emitter.update(dt as f32, &random.0));
    // As in LÖVE, a negative count fills the buffer.
    setter(class, "emit", with_random, |emitter, (count, random)| emitter.emit(count as i32 as u32, &random.0));
    action(class, "start", |emitter| emitter.is_active = true);
    action(class, "pause", |emitter| emitter.is_active = false);
    action(class, "stop", Emitter::stop);
    action(class, "reset", Emitter::reset);
    getter(class, "isActive", |emitter| emitter.is_active);
    getter(class, "isPaused", Emitter::is_paused);
    getter(class, "isStopped", Emitter::is_stopped);
    getter(class, "getCount", Emitter::count);
}

fn emission_methods(class: &Table) {
    getter(class, "getBufferSize", Emitter::capacity);
    class.method("setBufferSize", |system: &ParticleSystem, call| system.emitter().set_capacity(call.get(2)?));
    getter(class, "getEmissionRate", Emitter::rate);
    class.method("setEmissionRate", |system: &ParticleSystem, call| system.emitter().set_rate(call.get(2)?));
    getter(class, "getEmitterLifetime", Emitter::lifetime);
    setter(class, "setEmitterLifetime", number, Emitter::set_lifetime);
    getter(class, "getPosition", |emitter| emitter.position);
    setter(class, "setPosition", |call| call.many(2), Emitter::jump_to);
    setter(class, "moveTo", |call| call.many(2), |emitter, position| emitter.position = position);
    setting!(class, "getInsertMode", "setInsertMode", insert_mode, |call| call.get(2));
    setting!(class, "getParticleLifetime", "setParticleLifetime", lifetime, particle_lifetime);

    getter(class, "getEmissionArea", |emitter| {
        let Area { distribution, reach, angle, radiates } = emitter.settings.area;
        (distribution, reach, angle, radiates)
    });
    setter(class, "setEmissionArea", area, |emitter, area| emitter.settings.area = area);
    class.method("getAreaSpread", |system: &ParticleSystem, _| {
        deprecated("ParticleSystem:getAreaSpread", "ParticleSystem:getEmissionArea")?;
        let area = system.emitter().settings.area;
        Ok((area.distribution, area.reach))
    });
    class.method("setAreaSpread", |system: &ParticleSystem, call| {
        deprecated("ParticleSystem:setAreaSpread", "ParticleSystem:setEmissionArea")?;
        system.emitter().settings.area = Area { angle: 0.0, radiates: false, ..area(call)? };
        Ok(())
    });
}

fn motion_methods(class: &Table) {
    setting!(class, "getDirection", "setDirection", direction, number);
    setting!(class, "getSpread", "setSpread", spread, number);
    setting!(class, "getSpeed", "setSpeed", speed, range);
    setting!(class, "getLinearAcceleration", "setLinearAcceleration", acceleration, |call| {
        let least: Vec2 = call.many(2)?;
        Ok([least, Vec2::new(call.opt(4, least.x)?, call.opt(5, least.y)?)])
    });
    setting!(class, "getRadialAcceleration", "setRadialAcceleration", radial_acceleration, range);
    setting!(class, "getTangentialAcceleration", "setTangentialAcceleration", tangential_acceleration, range);
    setting!(class, "getLinearDamping", "setLinearDamping", damping, range);
    setting!(class, "getRotation", "setRotation", rotation, range);
    setting!(class, "getSpin", "setSpin", spin, range);
    setting!(class, "getSpinVariation", "setSpinVariation", spin_variation, number);
    setting!(class, "hasRelativeRotation", "setRelativeRotation", relative_rotation, |call| call.get(2));
}

fn appearance_methods(class: &Table) {
    getter(class, "getSizes", |emitter| Many(emitter.settings.sizes.clone()));
    setter(class, "setSizes", sizes, |emitter, sizes| emitter.settings.sizes = sizes);
    setting!(class, "getSizeVariation", "setSizeVariation", size_variation, |call| {
        let variation = number(call)?;
        ensure!((0.0..=1.0).contains(&variation), "Size variation has to be between 0 and 1, but is {variation}");
        Ok(variation)
    });
    getter(class, "getColors", |emitter| {
        Many(emitter.settings.colors.iter().map(|color| color.to_array().to_vec()).collect::<Vec<_>>())
    });
    setter(class, "setColors", colors, |emitter, colors| emitter.settings.colors = colors);
    class.method("getTexture", |system: &ParticleSystem, _| Ok(system.texture()));
    class.method("setTexture", |system: &ParticleSystem, call| system.set_texture(call.get(2)?));
    class.method("getQuads", |system: &ParticleSystem, _| Ok(system.quads()));
    class.method("setQuads", |system: &ParticleSystem, call| quads(call).map(|quads| system.set_quads(quads)));
    class.method("getOffset", |system: &ParticleSystem, _| Ok(system.offset()));
    class.method("setOffset", |system: &ParticleSystem, call| call.many(2).map(|offset| system.set_offset(offset)));
}

fn number(call: &Call) -> Result<f32> {
    call.get(2)
}

/// Two numbers, of which the second defaults to the first.
fn range(call: &Call) -> Result<[f32; 2]> {
    let first = number(call)?;
    Ok([first, call.opt(3, first)?])
}

fn particle_lifetime(call: &Call) -> Result<[f32; 2]> {
    let [shortest, longest] = range(call)?;
    let least = shortest.min(longest);
    ensure!(least >= 0.0, "Invalid particle lifetime: {least} is not 0 or more");
    Ok([shortest, if longest == 0.0 { shortest } else { longest }])
}

fn area(call: &Call) -> Result<Area> {
    let distribution = call.opt(2, Distribution::None)?;
    if distribution == Distribution::None {
        return Ok(Area::default());
    }
    let reach: Vec2 = call.many(3)?;
    ensure!(!reach.cmplt(Vec2::ZERO).any(), "Invalid area spread parameters: {reach} has a distance below 0");
    Ok(Area { distribution, reach, angle: call.opt(5, 0.0)?, radiates: call.flag(6, false) })
}

fn sizes(call: &Call) -> Result<Vec<f32>> {
    let count = call.rest(2).len().max(1);
    ensure!(count <= MAX_STOPS, "At most {MAX_STOPS} sizes may be used, but got {count}");
    (0..count).map(|index| call.get(2 + index)).collect()
}

/// A table for each colour, or four numbers.
fn colors(call: &Call) -> Result<Vec<Vec4>> {
    let (given, in_tables) = (call.rest(2).len(), call.arg(2).kind() == Kind::Table);
    let count = if in_tables { given } else { given.div_ceil(4).max(1) };
    ensure!(count <= MAX_STOPS, "At most {MAX_STOPS} colors may be used, but got {count}");
    let last = given % 4;
    ensure!(
        in_tables || !matches!(last, 1 | 2),
        "Expected red, green, blue, and alpha. Only got {last} of 4 components."
    );
    let color = |index: usize| {
        let (red, green, blue, alpha): (_, _, _, Option<f32>) = if in_tables {
            let table: Table = call.get(2 + index)?;
            (table.at(1)?, table.at(2)?, table.at(3)?, table.at(4)?)
        } else {
            call.many(2 + 4 * index)?
        };
        Ok(note_color(call, Color(Vec4::new(red, green, blue, alpha.unwrap_or(1.0))))?.clamped().0)
    };
    (0..count).map(color).collect()
}

fn quads(call: &Call) -> Result<Vec<Rc<Quad>>> {
    if call.arg(2).kind() == Kind::Table { call.get(2) } else { call.rest(2).map(Value::get).collect() }
}
