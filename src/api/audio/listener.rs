//! The functions of `love.audio` about the listener. As in LÖVE, a value out of range changes nothing.

use anyhow::Result;
use glam::Vec3;

use super::mixer;
use crate::audio::Listener;
use crate::script::{Call, Module};

pub fn add_functions(module: &Module) {
    module.function("getVolume", |_| Ok(listener()?.volume));
    module.function("setVolume", |call| change(call.get(1)?, is_scale, |listener, volume| listener.volume = volume));
    module.function("getDopplerScale", |_| Ok(listener()?.doppler_scale));
    module.function("setDopplerScale", |call| {
        change(call.get(1)?, is_scale, |listener, scale| listener.doppler_scale = scale)
    });
    module.function("getPosition", |_| Ok(listener()?.position.to_array()));
    module.function("setPosition", |call| {
        change(vector(call, 1)?, Vec3::is_finite, |listener, position| listener.position = position)
    });
    module.function("getVelocity", |_| Ok(listener()?.velocity.to_array()));
    module.function("setVelocity", |call| {
        change(vector(call, 1)?, Vec3::is_finite, |listener, velocity| listener.velocity = velocity)
    });
    module.function("getOrientation", |_| {
        listener().map(|listener| [listener.forward.to_array(), listener.up.to_array()])
    });
    module.function("setOrientation", |call| {
        let axes = (Vec3::from_array(call.many(1)?), Vec3::from_array(call.many(4)?));
        let is_finite = |(forward, up): (Vec3, Vec3)| forward.is_finite() && up.is_finite();
        change(axes, is_finite, |listener, axes| (listener.forward, listener.up) = axes)
    });
    module.function("getDistanceModel", |_| Ok(listener()?.distance_model));
    module.function("setDistanceModel", |call| {
        change(call.get(1)?, |_| true, |listener, model| listener.distance_model = model)
    });
}

/// `x, y` and an optional `z`.
pub fn vector(call: &Call, first: usize) -> Result<Vec3> {
    Ok(Vec3::new(call.get(first)?, call.get(first + 1)?, call.opt(first + 2, 0.0)?))
}

fn is_scale(number: f32) -> bool {
    (0.0..f32::INFINITY).contains(&number)
}

fn listener() -> Result<Listener> {
    Ok(*mixer()?.listener())
}

fn change<T: Copy>(value: T, is_valid: impl Fn(T) -> bool, set: impl Fn(&mut Listener, T)) -> Result<()> {
    if is_valid(value) {
        set(&mut mixer()?.listener(), value);
    }
    Ok(())
}
