//! The functions that `getInfo` replaced.

use anyhow::{Context, Result};

use super::{Name, files};
use crate::api::love::deprecated;
use crate::filesystem::{FileType, Info};
use crate::script::{Call, Fallible, Module};

pub fn add_functions(module: &Module) {
    module.function("exists", |call| Ok(info(call, "love.filesystem.exists")?.is_some()));
    module.function("isFile", |call| is(call, "love.filesystem.isFile", FileType::File));
    module.function("isDirectory", |call| is(call, "love.filesystem.isDirectory", FileType::Directory));
    module.function("isSymlink", |call| is(call, "love.filesystem.isSymlink", FileType::Symlink));
    module.function("getSize", |call| {
        figure(call, "love.filesystem.getSize", |info| info.size.context("Could not determine file size."))
    });
    module.function("getLastModified", |call| {
        let modified = |info: Info| info.modified.context("Could not determine file modification date.");
        figure(call, "love.filesystem.getLastModified", modified)
    });
}

fn info(call: &Call, function: &'static str) -> Result<Option<Info>> {
    deprecated(function, "love.filesystem.getInfo")?;
    Ok(files()?.info(&call.get::<Name>(1)?))
}

fn is(call: &Call, function: &'static str, kind: FileType) -> Result<bool> {
    Ok(info(call, function)?.is_some_and(|info| info.kind == kind))
}

fn figure(call: &Call, function: &'static str, pick: impl FnOnce(Info) -> Result<u64>) -> Result<Fallible<u64>> {
    Ok(Fallible(info(call, function)?.context("File does not exist").and_then(pick)))
}
