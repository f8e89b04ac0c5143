//! `runtime.compat`: what the layers in `lua/compat` cannot do through that of 11.

use std::sync::Arc;

use anyhow::Result;

use super::choice::{self, current};
use super::{audio, graphics};
use crate::audio::Source;
use crate::compat;
use crate::image::{ImageData, PixelFormat};
use crate::math::{RandomGenerator, noise};
use crate::script::{Bytes, Call, Chunk, FfiNumber, FfiObject, Module, Pointer, Slot};

pub fn open(module: &Module) -> Result<()> {
    choice::add_functions(module);
    module.function("hint", |call| Ok(compat::hint(&String::from_utf8_lossy(call.get(1)?), current()?)));
    module.function("addedAfter", |call| Ok(compat::added_after(call.get(1)?).collect::<Vec<_>>()));
    module.function("layerFiles", layer_files);
    module.function("activeSources", |_| Ok(audio::mixer()?.active()));
    module.method("isPaused", |source: &Source, _| Ok(source.is_paused()));
    module.method("toRgba8", |image: &ImageData, _| image.converted(PixelFormat::Rgba8).map(Arc::new));
    module.method("encodeOld", |image: &ImageData, call| image.encode_old(call.get(2)?).map(Bytes));
    module.method("oldNormal", |generator: &RandomGenerator, call| {
        let is_plain = call.get(2)?;
        Ok(generator.normal_from(|generator| generator.old_random(is_plain), 1.0))
    });
    for (name, function) in [("oldRandom", old_random as *const ()), ("simplexNoise", simplex_noise as _)] {
        module.set(name, Pointer(function.expose_provenance()))?;
    }
    graphics::compat::add_functions(module);
    Ok(())
}

/// The compiled files of one version's layer, in the order in which they are applied: `love.lua`, then the rest by name.
fn layer_files(call: &Call) -> Result<Slot> {
    let (mut files, list) = (Chunk::all_in(&format!("compat/{}", call.get::<&str>(1)?)), call.new_table()?);
    files.sort_by_key(|file| !file.0.ends_with("/love.lua"));
    for file in files {
        list.set(list.len() + 1, file.load(call)?)?;
    }
    Ok(list.slot())
}

/// NaN if the object is not a live generator.
extern "C" fn old_random(generator: FfiObject, is_plain: bool) -> FfiNumber {
    FfiNumber::new(generator.get::<RandomGenerator>().map_or(f64::NAN, |generator| generator.old_random(is_plain)))
}

extern "C" fn simplex_noise(has_w: bool, x: f32, y: f32, z: f32, w: f32) -> FfiNumber {
    FfiNumber::new(if has_w { noise::simplex4(x, y, z, w) } else { noise::simplex3(x, y, z) })
}
