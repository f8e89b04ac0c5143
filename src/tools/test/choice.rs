//! Which files are a game's tests, and which of them to run.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::filesystem::Filesystem;
use crate::tools::languages::{is_script, needs_loader, stem};

/// The files in `tests` whose names contain one of `names`, or all of them if there is none.
pub fn files(source: &str, game: &Path, names: &[String]) -> Result<Vec<String>> {
    let (files, game) = (Filesystem::of_game(source)?, game.display());
    // Editors and macOS leave hidden files beside the real ones.
    let is_test = |name: &String| !name.starts_with('.') && is_script(name) && files.has_file(&format!("tests/{name}"));
    let all: Vec<_> = files.list("tests").into_iter().filter(is_test).collect();
    let hint = if files.info("tests").is_none() { files.spelling_hint("tests") } else { String::new() };
    ensure!(
        !all.is_empty(),
        "'{game}' has no tests. They are the .lua, .fnl, .tl and .moon files in its folder 'tests'.{hint}"
    );
    // The shell completes a name to a path.
    let matches = |file: &str, name: &str| file.contains(name.rsplit(['/', '\\']).next().unwrap_or(name));
    for name in names {
        let found = all.iter().find(|file| matches(file, name));
        found.with_context(|| format!("'{game}' has no test named '{name}'. It has {}", all.join(", ")))?;
    }
    let is_chosen = |file: &&String| names.is_empty() || names.iter().any(|name| matches(file, name));
    let chosen: Vec<_> = all.iter().filter(is_chosen).collect();
    let mut kept = Vec::new();
    for &file in &chosen {
        let is_namesake = |other: &&String| needs_loader(file) && *other != file && stem(other) == stem(file);
        if let Some(compiled) = chosen.iter().copied().filter(is_namesake).find(|other| !needs_loader(other)) {
            println!("note: tests/{file} is not run, since tests/{compiled} is taken for its compiled form");
        } else if let Some(other) = all.iter().filter(is_namesake).find(|other| needs_loader(other)) {
            bail!("tests/{file} and tests/{other} are one module to the game's loaders. Rename one of them");
        } else {
            kept.push(file.clone());
        }
    }
    Ok(kept)
}
