//! The parts of LuaJIT that are written in Lua, such as `jit.v` and `jit.p`.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use crate::script::{Call, Slot, Table, Value};

static MODULES: Dir = include_dir!("$LUAJIT_SOURCES/jit");

pub fn install(preload: &Table) {
    let paths = MODULES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".lua"));
    paths.for_each(|name| preload.function(&format!("jit.{name}"), open));
}

fn open(call: &Call) -> Result<Slot> {
    let name: &str = call.get(1)?;
    let path = format!("{}.lua", name.trim_start_matches("jit."));
    let file = MODULES.get_file(&path).with_context(|| format!("There is no built-in module '{name}'"))?;
    Ok(call.load(file.contents(), &format!("@jit/{path}"))?.call::<Value>(name)?.slot())
}
