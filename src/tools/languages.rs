//! The languages that a game's scripts may be written in.

use std::path::Path;

/// The extensions of those that a game compiles to Lua itself: Fennel, Teal and MoonScript.
pub const COMPILED: [&str; 3] = ["fnl", "tl", "moon"];

pub fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    let found = path.as_ref().extension();
    found.is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// Whether the file is code that needs the game's own loader. A `.d.tl` file only declares types.
pub fn needs_loader(name: &str) -> bool {
    has_extension(name, &COMPILED) && !name.to_lowercase().ends_with(".d.tl")
}

pub fn is_script(name: &str) -> bool {
    has_extension(name, &["lua"]) || needs_loader(name)
}

/// Also Fennel's macros, whose code ends up in the scripts that use them.
pub fn holds_code(name: &str) -> bool {
    is_script(name) || has_extension(name, &["fnlm"])
}

/// A file's name or path without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
