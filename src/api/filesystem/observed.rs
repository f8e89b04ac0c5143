//! What `lua/api/observed_io.lua` needs.

use std::path::Path;

use anyhow::Result;

use super::{Name, files};
use crate::filesystem::Observer;
use crate::script::{Call, Chunk};

/// Makes Lua's own library tell the observer what it reads and writes, as `love.filesystem` does.
pub fn install(call: &Call) -> Result<()> {
    let native = call.new_table()?;
    native.function("read", |call| {
        let name: Name = call.get(1)?;
        tell_of_file(call, |observer, path| observer.read(name.trim_start_matches("./"), path))
    });
    native.function("beginWrite", |call| tell_of_file(call, |observer, path| observer.begin_write(path)));
    native.function("endWrite", |call| tell_of_file(call, |observer, path| observer.end_write(path)));
    native.function("beginProgram", |_| tell(|observer| observer.begin_program()));
    native.function("endProgram", |_| tell(|observer| observer.end_program()));
    Chunk("api/observed_io.lua").load(call)?.run(native)
}

fn tell(news: impl FnOnce(&dyn Observer)) -> Result<()> {
    if let Some(observer) = files()?.observer() {
        news(&**observer);
    }
    Ok(())
}

fn tell_of_file(call: &Call, news: impl FnOnce(&dyn Observer, &Path)) -> Result<()> {
    let Ok(path) = std::path::absolute(&*call.get::<Name>(1)?) else { return Ok(()) };
    tell(|observer| news(observer, &path))
}
