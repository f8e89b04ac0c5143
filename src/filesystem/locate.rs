//! Checks the GAME argument, and explains the usual mistakes.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::{Filesystem, Packed, portable_text};
use crate::host::fs;

/// The absolute path of the folder or archive that `game` stands for.
pub fn locate_game(game: &Path) -> Result<String> {
    let shown = game.display();
    let exists = game.try_exists().with_context(|| format!("Cannot open the game '{shown}'"))?;
    ensure!(exists, "There is no game at '{shown}': no such file or folder");
    let mut path = std::path::absolute(game)?;
    if fs::is_file(&path) && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua")) {
        let is_main = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("main.lua"));
        ensure!(is_main, "'{shown}' is not a game. A game starts in a file named main.lua");
        path.pop();
    }
    if let Some(packed) = Packed::at(&path) {
        packed.check_format().with_context(|| format!("Cannot play '{shown}'"))?;
    }
    let source = portable_text(&path);
    let files = Filesystem::of_game(&source)
        .with_context(|| format!("'{shown}' is not a folder or a readable .love or zip file"))?;
    let has_conf = files.info("conf.lua").is_some();
    if files.info("main.lua").is_none() {
        // As in LÖVE, a game may consist of its conf.lua alone.
        if !has_conf || !files.spelling_hint("main.lua").is_empty() {
            return Err(missing_main(&files, game, fs::is_dir(path)));
        }
        eprintln!("warning: '{shown}' has a conf.lua but no main.lua");
    }
    if !has_conf
        && let hint = files.spelling_hint("conf.lua")
        && !hint.is_empty()
    {
        eprintln!("warning: the game has no conf.lua.{hint}");
    }
    Ok(source)
}

fn missing_main(files: &Filesystem, game: &Path, is_folder: bool) -> Error {
    let (shown, hint) = (game.display(), files.spelling_hint("main.lua"));
    let nested = files.list("").into_iter().find(|folder| files.info(&format!("{folder}/main.lua")).is_some());
    match (nested.filter(|_| hint.is_empty()), is_folder) {
        (Some(nested), true) => {
            anyhow!("The folder '{shown}' has no main.lua. Did you mean '{}'?", game.join(nested).display())
        }
        (Some(nested), false) => anyhow!(
            "In '{shown}', main.lua is inside the folder '{nested}', and it must be at the top. \
             Zip the contents of the folder, not the folder itself."
        ),
        (None, true) => anyhow!("The folder '{shown}' has no main.lua.{hint}"),
        (None, false) => anyhow!("The archive '{shown}' has no main.lua.{hint}"),
    }
}
