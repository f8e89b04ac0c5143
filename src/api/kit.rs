//! The game kit of `lua/kit`, which a game gets from `require("kit")` unless it has its own.

use anyhow::Result;

use crate::script::{Call, Chunk, Function, Slot, Table};

/// Every file of the kit. Written to its path in a game's folder, it also runs on LÖVE.
pub fn kit_files() -> Vec<Chunk> {
    Chunk::all_in("kit")
}

/// Adds the kit's loader after all others, so that any module of the game's wins.
pub fn install(call: &Call) -> Result<()> {
    let loaders: Table = call.globals()?.get::<Table>("package")?.get("loaders")?;
    loaders.set(loaders.len() + 1, call.new_function(find_module)?)
}

/// Gives nil for other names, which adds nothing to `require`'s message.
fn find_module(call: &Call) -> Result<Option<Slot>> {
    let Ok(name) = call.get::<&str>(1) else { return Ok(None) };
    let Some(file) = Chunk::of_module(name, "kit") else { return Ok(None) };
    // Named as a copy in the game would be, so that errors read the same.
    let module: Function = call.load(file.code().as_bytes(), &format!("@{}", file.0))?;
    Ok(Some(module.value().slot()))
}
