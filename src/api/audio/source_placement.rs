//! The methods of `Source` that place it in space.

use anyhow::{Result, ensure};
use parking_lot::MappedMutexGuard;

use super::listener::vector;
use crate::audio::{Cone, Emitter, Source};
use crate::script::{Call, Table};

pub fn add_methods(class: &Table) {
    class.method("getPosition", |this: &Source, _| Ok(emitter(this)?.position.to_array()));
    class.method("setPosition", |this: &Source, call| set(this, vector(call, 2)?, |emitter| &mut emitter.position));
    class.method("getVelocity", |this: &Source, _| Ok(emitter(this)?.velocity.to_array()));
    class.method("setVelocity", |this: &Source, call| set(this, vector(call, 2)?, |emitter| &mut emitter.velocity));
    class.method("getDirection", |this: &Source, _| Ok(emitter(this)?.direction.to_array()));
    class.method("setDirection", |this: &Source, call| set(this, vector(call, 2)?, |emitter| &mut emitter.direction));
    class.method("isRelative", |this: &Source, _| Ok(emitter(this)?.relative));
    class.method("setRelative", |this: &Source, call| set(this, call.get(2)?, |emitter| &mut emitter.relative));
    class.method("getCone", |this: &Source, _| {
        let cone = emitter(this)?.cone;
        Ok([cone.inner_angle.to_radians(), cone.outer_angle.to_radians(), cone.outer_volume, cone.outer_high_gain])
    });
    class.method("setCone", set_cone);
    class.method("getAttenuationDistances", |this: &Source, _| {
        emitter(this).map(|emitter| (emitter.reference_distance, emitter.max_distance))
    });
    class.method("setAttenuationDistances", |this: &Source, call| {
        let [reference, max]: [f32; 2] = call.many(2)?;
        ensure!(reference >= 0.0 && max >= 0.0, "Invalid distances: {reference}, {max}. Must be > 0");
        let mut emitter = emitter(this)?;
        (emitter.reference_distance, emitter.max_distance) = (reference, max.min(f32::MAX));
        Ok(())
    });
    class.method("getRolloff", |this: &Source, _| Ok(emitter(this)?.rolloff));
    class.method("setRolloff", |this: &Source, call| {
        let rolloff: f32 = call.get(2)?;
        ensure!(rolloff >= 0.0, "Invalid rolloff: {rolloff}. Must be > 0.");
        set(this, rolloff, |emitter| &mut emitter.rolloff)
    });
    class.method("getAirAbsorption", |this: &Source, _| Ok(emitter(this)?.air_absorption));
    class.method("setAirAbsorption", |this: &Source, call| {
        let factor: f32 = call.get(2)?;
        ensure!(factor >= 0.0, "Invalid air absorption factor: {factor}. Must be > 0.");
        set(this, factor, |emitter| &mut emitter.air_absorption)
    });
}

fn emitter(source: &Source) -> Result<MappedMutexGuard<'_, Emitter>> {
    ensure!(
        source.format().channels == 1,
        "This spatial audio functionality is only available for mono Sources. \
         Ensure the Source is not multi-channel before calling this function."
    );
    Ok(MappedMutexGuard::map(source.controls(), |controls| &mut controls.emitter))
}

fn set<T>(source: &Source, value: T, field: fn(&mut Emitter) -> &mut T) -> Result<()> {
    *field(&mut *emitter(source)?) = value;
    Ok(())
}

fn set_cone(this: &Source, call: &Call) -> Result<()> {
    let [inner_angle, outer_angle] =
        call.many::<[f32; 2]>(2)?.map(|angle| (f64::from(angle).to_degrees() as f32).trunc());
    let cone = Cone { inner_angle, outer_angle, outer_volume: call.opt(4, 0.0)?, outer_high_gain: call.opt(5, 1.0)? };
    set(this, cone, |emitter| &mut emitter.cone)
}
