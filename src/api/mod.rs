//! `love.*` as Lua sees it. A binding checks its arguments, calls the engine and returns.

pub mod audio;
pub mod choice;
mod compat;
pub mod data;
pub mod event;
pub mod filesystem;
mod font;
mod foreign;
pub mod graphics;
mod image;
#[cfg(test)]
mod interleaving;
mod jit;
mod joystick;
mod keyboard;
pub mod kit;
mod love;
mod math;
mod mouse;
mod net;
mod physics;
mod sensor;
mod sound;
pub mod system;
mod thread;
pub mod timer;
mod touch;
mod utf8;
mod video;
pub mod window;

use anyhow::{Context, Result};

use crate::script::{Call, Chunk, Module, Slot, Table, Value};
use crate::services;

pub type Opener = fn(&Module) -> Result<()>;

/// The modules written in Rust, by the name that `require` knows them under.
const NATIVE_MODULES: &[(&str, Opener)] = &[
    ("enet", net::enet::open),
    ("https", net::https::open),
    ("love", love::open),
    ("love.audio", audio::open),
    ("love.data", data::open),
    ("love.event", event::open),
    ("love.filesystem", filesystem::open),
    ("love.font", font::open),
    ("love.graphics", graphics::open),
    ("love.image", image::open),
    ("love.joystick", joystick::open),
    ("love.keyboard", keyboard::open),
    ("love.math", math::open),
    ("love.mouse", mouse::open),
    ("love.physics", physics::open),
    ("love.sound", sound::open),
    ("love.system", system::open),
    ("love.thread", thread::open),
    ("love.timer", timer::open),
    ("love.touch", touch::open),
    ("love.video", video::open),
    ("love.window", window::open),
    ("runtime.compat", compat::open),
    ("runtime.foreign.native", foreign::open),
    ("runtime.https", net::https::open_internal),
    ("runtime.libraries.native", filesystem::libraries::open),
    ("runtime.saves", filesystem::open_internal),
    ("socket.core", net::socket::open),
    ("utf8", utf8::open),
];

/// What LÖVE 12 adds to a module, changes and removes. Each runs after the module's own opener.
const CHANGES_IN_12: &[(&str, Opener)] = &[
    ("love", love::open_12),
    ("love.audio", audio::open_12),
    ("love.data", data::open_12),
    ("love.event", event::open_12),
    ("love.filesystem", filesystem::open_12),
    ("love.graphics", graphics::open_12),
    ("love.image", image::open_12),
    ("love.joystick", joystick::open_12),
    ("love.keyboard", keyboard::open_12),
    ("love.math", math::open_12),
    ("love.mouse", mouse::open_12),
    ("love.physics", physics::open_12),
    ("love.sound", sound::open_12),
    ("love.system", system::open_12),
    ("love.touch", touch::open_12),
    ("love.window", window::open_12),
];

/// The modules written in Lua.
const LUA_MODULES: &[(&str, Chunk)] = &[
    ("love.arg", Chunk("boot/arg.lua")),
    ("love.boot", Chunk("boot/boot.lua")),
    ("love.boot.compiler", Chunk("boot/compiler.lua")),
    ("love.boot.conf", Chunk("boot/conf.lua")),
    ("love.boot.dates", Chunk("boot/dates.lua")),
    ("love.boot.errorscreen", Chunk("boot/errorscreen.lua")),
    ("love.boot.frames", Chunk("boot/frames.lua")),
    ("love.boot.guard", Chunk("boot/guard.lua")),
    ("love.boot.love_12", Chunk("boot/love_12.lua")),
    ("love.boot.outside", Chunk("boot/outside.lua")),
    ("love.callbacks", Chunk("boot/callbacks.lua")),
    ("love.nogame", Chunk("boot/welcome.lua")),
    ("ltn12", Chunk("net/ltn12.lua")),
    ("mbox", Chunk("net/mbox.lua")),
    ("mime", Chunk("net/mime.lua")),
    ("runtime.foreign", Chunk("foreign/init.lua")),
    ("runtime.foreign.physfs", Chunk("foreign/physfs.lua")),
    ("runtime.foreign.sdl", Chunk("foreign/sdl.lua")),
    ("runtime.foreign.sdl3", Chunk("foreign/sdl3.lua")),
    ("runtime.foreign.values", Chunk("foreign/values.lua")),
    ("mime.core", Chunk("net/mime_core.lua")),
    ("runtime.layers", Chunk("compat/init.lua")),
    ("runtime.libraries", Chunk("foreign/libraries.lua")),
    ("runtime.net", Chunk("net/shared.lua")),
    ("socket", Chunk("net/socket.lua")),
    ("socket.ftp", Chunk("net/ftp.lua")),
    ("socket.headers", Chunk("net/headers.lua")),
    ("socket.http", Chunk("net/http.lua")),
    ("socket.smtp", Chunk("net/smtp.lua")),
    ("socket.tp", Chunk("net/tp.lua")),
    ("socket.url", Chunk("net/url.lua")),
];

/// Makes every module available to `require` in a new state, and loads the `love` table.
pub fn install(call: &Call) -> Result<()> {
    let preload = preload(call)?;
    for (name, _) in NATIVE_MODULES {
        preload.function(name, |call| open_native(call, NATIVE_MODULES));
    }
    for (name, _) in LUA_MODULES {
        preload.function(name, |call| open_lua(call, LUA_MODULES));
    }
    jit::install(&preload);
    kit::install(call)?;
    Chunk("boot/state.lua").load(call)?.run(())?;
    if services::run().options.is_edited { filesystem::observed::install(call) } else { Ok(()) }
}

pub fn preload(call: &Call) -> Result<Table<'_>> {
    call.globals()?.get::<Table>("package")?.get("preload")
}

fn find<'a, T>(modules: &'a [(&str, T)], name: &str) -> Result<&'a T> {
    let found = modules.iter().find(|(known, _)| *known == name);
    found.map(|(_, module)| module).with_context(|| format!("There is no built-in module '{name}'"))
}

/// The loader in `package.preload` for any of `modules`.
pub fn open_native(call: &Call, modules: &[(&str, Opener)]) -> Result<Slot> {
    let (name, module) = (call.get(1)?, Module::new(call)?);
    find(modules, name)?(&module)?;
    changes().iter().filter(|(changed, _)| *changed == name).try_for_each(|(_, change)| change(&module))?;
    if let Some(field) = name.strip_prefix("love.") {
        let love: Table = call.registry()?.get::<Table>("_LOADED")?.get("love")?;
        love.set(field, *module)?;
        love.get::<Option<Table>>("_modules")?.map_or(Ok(()), |modules| modules.set(field, *module))?;
    }
    Ok(module.slot())
}

fn changes() -> &'static [(&'static str, Opener)] {
    if choice::is_12() { CHANGES_IN_12 } else { &[] }
}

/// conf.lua runs before the API is chosen, with the modules of 11.
fn update_loaded_modules(call: &Call) -> Result<()> {
    let loaded: Table = call.registry()?.get("_LOADED")?;
    for (name, change) in changes() {
        loaded.get::<Option<Table>>(*name)?.map_or(Ok(()), |table| change(&table.into()))?;
    }
    Ok(())
}

pub fn open_lua(call: &Call, modules: &[(&str, Chunk)]) -> Result<Slot> {
    let name = call.get(1)?;
    Ok(find(modules, name)?.load(call)?.call::<Value>(name)?.slot())
}
