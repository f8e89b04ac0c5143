//! `love.filesystem`.

use anyhow::Result;

use crate::script::Module;

pub fn open(_module: &Module) -> Result<()> {
    Ok(())
}

/// The absolute path to mount for the GAME argument, or an error that says what is wrong with it.
pub fn locate_game(game: &str) -> Result<String> {
    Ok(std::path::absolute(game)?.to_string_lossy().into_owned())
}
