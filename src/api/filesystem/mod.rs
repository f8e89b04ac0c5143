//! `love.filesystem`, and how other modules get at a game's files.

mod contents;
mod deprecated;
mod file;
mod file_data;
mod full_paths;
pub mod libraries;
pub mod observed;
mod places;
mod require;

use std::borrow::Cow;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
pub use places::{choose_default_identity, confirm_identity, expect_identity};

use super::thread::note;
use crate::filesystem::{self, File, FileData, Filesystem, portable_text};
use crate::host::{fs, platform};
use crate::script::{Call, Chunk, FromLua, Function, Kind, Module, SharedObject, Value};
use crate::services::{self, Service};
use crate::thread::Activity;
use crate::version::Api;

impl Service for Filesystem {
    fn start() -> Result<Self> {
        let saves = &services::run().parts.saves;
        let home = saves.as_ref().and_then(|saves| saves.home());
        let files = Self::new(home.map_or_else(platform::app_data, |home| Ok(platform::app_data_in(&home)))?);
        saves.iter().for_each(|saves| saves.watch(&files));
        Ok(files)
    }

    fn stop(&self) {
        self.finish(services::run().main_thread);
    }
}

pub fn files() -> Result<Arc<Filesystem>> {
    services::shared()
}

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&file::FILE, &file::DROPPED_FILE, &file_data::FILE_DATA])?;
    module.function("newFile", file::new_file);
    module.function("newFileData", file_data::new_file_data);
    places::add_functions(module);
    contents::add_functions(module);
    deprecated::add_functions(module);
    require::add_functions(module);
    module.extend(Chunk("api/filesystem.lua"), require::searchers(module.call())?)
}

pub fn open_12(module: &Module) -> Result<()> {
    module.call().registry()?.remove("DroppedFile")?;
    module.remove("isDirectory isFile isSymlink getLastModified getSize")?;
    module.function("exists", |call| exists(&call.get::<Name>(1)?));
    file::change_in_12(module)?;
    contents::change_in_12(module);
    places::change_in_12(module);
    full_paths::add_functions(module);
    super::love::deprecate(module, "love.filesystem.newFile", "love.filesystem.openFile")
}

/// What `lua/boot/guard.lua` needs.
pub fn open_internal(module: &Module) -> Result<()> {
    module.function("noteInterruption", |_| files().map(|files| files.note_interruption()));
    Ok(())
}

/// A file name from Lua. Like a C string it ends at a NUL, and bytes that are not UTF-8 match no file.
struct Name<'a>(Cow<'a, str>);

impl<'a> FromLua<'a> for Name<'a> {
    const BORROWS: bool = true;

    fn from_lua(value: Value<'a>) -> Result<Self> {
        let bytes = value.get::<&[u8]>()?.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(Self(String::from_utf8_lossy(bytes)))
    }
}

impl Deref for Name<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The absolute path to mount for the GAME argument, or an error that says what is wrong with it.
pub fn locate_game(game: &str) -> Result<String> {
    let Some(script) = own_script() else { return filesystem::locate_game(game.as_ref()) };
    Ok(script.parent().map(portable_text).unwrap_or_default())
}

/// With `--love-version 12`, GAME may be a Lua file of any name.
fn own_script() -> Option<PathBuf> {
    let options = &services::run().options;
    let game = std::path::absolute(options.game_and_arguments.first()?).ok()?;
    let is_script = game.extension().is_some_and(|extension| extension == "lua") && fs::is_file(&game);
    (is_script && options.love_version == Some(Api::V12)).then_some(game)
}

/// The name of the file that the game starts in.
pub fn main_script() -> String {
    own_script().and_then(|script| Some(script.file_name()?.to_string_lossy().into())).unwrap_or("main.lua".into())
}

pub fn exists(path: &str) -> Result<bool> {
    Ok(files()?.info(path).is_some())
}

pub fn read_file(path: &str) -> Result<FileData> {
    Ok(FileData { name: path.into(), buffer: files()?.read(path, None)?.into() })
}

/// Replaces a file in the save folder.
pub fn write_file(call: &Call, path: &str, bytes: &[u8]) -> Result<()> {
    note(call, Activity::Began(path))?;
    files()?.write(path, bytes)?;
    note(call, Activity::Saved)
}

/// Whether the value is a file name, a File or a FileData.
pub fn is_file(value: Value) -> bool {
    matches!(value.kind(), Kind::String | Kind::Number) || value.is::<File>() || value.is::<FileData>()
}

/// The contents of a file name, a File or a FileData. Any other Data is named after its class.
pub fn file_data(value: Value) -> Result<Arc<FileData>> {
    let data = match value.kind() {
        Kind::String | Kind::Number => read_file(&value.get::<Name>()?)?,
        _ if value.is::<FileData>() => return value.get(),
        _ if value.is::<File>() => {
            let file: Arc<File> = value.get()?;
            FileData { name: file.name().into(), buffer: file.read(None)?.into() }
        }
        _ if super::data::is_data(value) => FileData { name: value.type_name().into(), buffer: value.get()? },
        _ => return Err(value.error("filename, File, or FileData expected")),
    };
    Ok(Arc::new(data))
}

/// Compiles the script `name`.
pub fn compile<'a>(call: &'a Call, name: &str, code: &[u8]) -> Result<Function<'a>> {
    filesystem::script::check_encoding(name, code)?;
    call.load(&crate::compat::for_luajit(code, super::choice::current()?), &format!("@{name}"))
}

/// The DroppedFile for `love.filedropped`. The game may then mount the file.
pub fn dropped_file(path: PathBuf) -> Result<SharedObject> {
    Ok(SharedObject::new(Arc::new(File::dropped(files()?, path))))
}

/// The path for `love.directorydropped`. The game may then mount the folder.
pub fn dropped_folder(path: &Path) -> Result<String> {
    files()?.offer(path);
    Ok(portable_text(path))
}
