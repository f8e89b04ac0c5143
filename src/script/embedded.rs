//! The runtime's own Lua code.

use std::sync::OnceLock;

use anyhow::Result;
use include_dir::Dir;

use super::error::EMBEDDED_PREFIX;
use super::{Call, Function};

static LUA_FOLDER: OnceLock<&Dir> = OnceLock::new();

/// Gives [`Chunk`]s their code. The executable embeds it, so that editing Lua does not rebuild this library.
pub fn provide_lua(folder: &'static Dir) {
    LUA_FOLDER.get_or_init(|| folder);
}

/// A file of `lua/`, by its path in there.
#[derive(Clone, Copy)]
pub struct Chunk(pub &'static str);

impl Chunk {
    /// The files in one of the folders, at any depth, in the order of their paths.
    pub fn all_in(folder: &str) -> Vec<Self> {
        let (mut folders, mut found) = (Vec::from_iter(lua_folder().get_dir(folder)), Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let paths = folder.files().filter_map(|file| file.path().to_str());
            found.extend(paths.filter(|path| path.ends_with(".lua")).map(Self));
        }
        found.sort_by_key(|chunk| chunk.0);
        found
    }

    /// The file that `require` would find for `name`, if that lies in `folder`.
    pub fn of_module(name: &str, folder: &str) -> Option<Self> {
        let stem = name.replace('.', "/");
        let holds_module = |chunk: &Self| matches!(chunk.0.strip_prefix(&stem), Some(".lua" | "/init.lua"));
        stem.starts_with(folder).then(|| Self::all_in(folder).into_iter().find(holds_module))?
    }

    pub fn code(self) -> &'static str {
        let file = lua_folder().get_file(self.0).and_then(|file| file.contents_utf8());
        file.unwrap_or_else(|| panic!("lua/{} is not embedded", self.0))
    }

    pub fn load(self, call: &Call) -> Result<Function<'_>> {
        call.load_own(self.code(), self.0)
    }
}

impl Call {
    /// Compiles code that errors and tracebacks look past.
    pub(super) fn load_own(&self, code: &str, name: &str) -> Result<Function<'_>> {
        self.load(code.as_bytes(), &format!("={EMBEDDED_PREFIX}\"{name}\"]"))
    }
}

fn lua_folder() -> &'static Dir<'static> {
    #[cfg(test)]
    provide_lua({
        static FOLDER: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/lua");
        &FOLDER
    });
    LUA_FOLDER.get().expect("main has provided it")
}
