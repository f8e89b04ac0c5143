//! Notices a game in Fennel, Teal or MoonScript that will not find its scripts once it is packed.

use anyhow::Result;

use super::contents::Contents;
use crate::tools::languages::{has_extension, needs_loader, stem};

/// The compilers' own loaders read with `io.open`, which cannot look into an archive. A loader that can is written in
/// Lua, and names `love.filesystem`.
pub fn warn_if_on_disk(contents: &Contents) -> Result<()> {
    // A main.lua beside a main.fnl only starts it.
    let is_compiled = |name: &str| stem(name) != "main" && contents.contains_key(&format!("{}.lua", stem(name)));
    let Some(script) = contents.keys().find(|name| needs_loader(name) && !is_compiled(name)) else { return Ok(()) };
    let mut reads_disk = false;
    for (name, entry) in contents.iter().filter(|(name, _)| has_extension(name, &["lua"]) && !name.starts_with("kit/"))
    {
        let code = entry.read(name)?;
        let code = String::from_utf8_lossy(&code);
        if code.contains("love.filesystem") && ["read", "File", "lines"].iter().any(|word| code.contains(word)) {
            return Ok(());
        }
        reads_disk |= code.contains("io.open");
    }
    if reads_disk {
        eprintln!(
            "warning: the game's loader seems to read scripts such as '{script}' with io.open, which cannot see into a \
             packed game. Have it use love.filesystem.read"
        );
    }
    Ok(())
}
