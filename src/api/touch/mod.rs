//! `love.touch`.

use anyhow::{Context, Result};

use super::event::with_devices;
use crate::host::input::Touch;
use crate::script::{Call, Module, Pointer};

pub fn open(module: &Module) -> Result<()> {
    module.function("getTouches", |_| {
        with_devices(|devices| devices.touches.iter().map(|touch| Pointer(touch.id as usize)).collect::<Vec<_>>())
    });
    module.function("getPosition", |call| Ok(touch(call)?.position));
    module.function("getPressure", |call| Ok(touch(call)?.pressure));
    Ok(())
}

fn touch(call: &Call) -> Result<Touch> {
    let Pointer(id) = call.get(1).map_err(|_| call.arg(1).type_error("touch id"))?;
    let touch = with_devices(|devices| devices.touches.iter().find(|touch| touch.id as usize == id).copied())?;
    touch.with_context(|| format!("Invalid active touch ID: {id}"))
}
