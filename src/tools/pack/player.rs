//! The executable that a game is packed onto, and where to find it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::system::{Machine, System};
use crate::filesystem::Packed;
use crate::host::fs;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Player {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub machine: Machine,
}

impl Player {
    fn at(path: &Path) -> Result<Self> {
        let read = || {
            let path = fs::canonicalize(path)?;
            ensure!(fs::is_file(&path), "it is not a file");
            ensure!(Packed::at(&path).is_none(), "it already holds a game. Use a plain runtime");
            let bytes = fs::read(&path)?;
            let machine = Machine::of(&bytes);
            let machine = machine.context("it is not an executable for Linux, Windows or macOS, or it is cut off")?;
            Ok(Self { path, bytes, machine })
        };
        read().with_context(|| cannot_use(path))
    }

    /// The running program.
    pub fn own() -> Result<Self> {
        Self::at(&std::env::current_exe()?)
    }

    /// One that the user has chosen, so that it may be of any version.
    pub fn chosen(path: &Path) -> Result<Self> {
        let player = Self::at(path)?;
        if let Some(mismatch) = version_mismatch(&player.bytes) {
            eprintln!("warning: '{}' {mismatch}, so test the packed game with care", path.display());
        }
        Ok(player)
    }

    /// One for each system, from `players` beside the running program.
    pub fn installed(systems: &[System]) -> Result<Vec<Self>> {
        let folder = installed_folder()?;
        let is_there = |system| fs::exists(folder.join(file_name(system)));
        let missing = systems.iter().copied().filter(|&system| system != System::own() && !is_there(system));
        let missing: Vec<_> = missing.collect();
        if !missing.is_empty() {
            let names: Vec<_> = missing.iter().map(System::to_string).collect();
            bail!("There is no player for {}.\n{}", names.join(" or "), how_to_get(&missing, &folder));
        }
        let load = |&system| if is_there(system) { Self::in_folder(&folder, system) } else { Self::stand_in(&folder) };
        systems.iter().map(load).collect()
    }

    fn in_folder(folder: &Path, system: System) -> Result<Self> {
        let (path, remedy) = (folder.join(file_name(system)), how_to_get(&[system], folder));
        let player = Self::at(&path).or_else(|error| bail!("{error:#}.\n{remedy}"))?;
        let other_system = (player.system() != system).then(|| format!("is for {}, not {system}", player.system()));
        match other_system.or_else(|| version_mismatch(&player.bytes)) {
            Some(problem) => bail!("{}: it {problem}.\n{remedy}", cannot_use(&path)),
            None => Ok(player),
        }
    }

    fn stand_in(folder: &Path) -> Result<Self> {
        let system = System::own();
        eprintln!(
            "note: there is no player for {system}, so the game is packed onto this program. That is larger, and may \
             not start on older systems.\n{}",
            how_to_get(&[system], folder)
        );
        Self::own()
    }

    pub fn system(&self) -> System {
        self.machine.system
    }
}

pub fn installed_folder() -> Result<PathBuf> {
    Ok(fs::canonicalize(std::env::current_exe()?)?.with_file_name("players"))
}

pub fn version_mismatch(player: &[u8]) -> Option<String> {
    match Packed::runtime_version(player) {
        Some(VERSION) => None,
        Some(other) => Some(format!("is runtime {other}, and this is {VERSION}")),
        None => Some(format!("is not runtime {VERSION}")),
    }
}

pub fn cannot_use(path: &Path) -> String {
    format!("Cannot pack onto '{}'", path.display())
}

fn file_name(system: System) -> String {
    system.program(system.word())
}

fn how_to_get(systems: &[System], folder: &Path) -> String {
    how_to_get_files(&Vec::from_iter(systems.iter().map(|&system| (system.word(), file_name(system)))), folder)
}

/// Each player is given by its word for `./dev players`, and by its name in the folder.
pub fn how_to_get_files(players: &[(&str, String)], folder: &Path) -> String {
    let each = |form: fn(&(&str, String)) -> String| Vec::from_iter(players.iter().map(form)).join(" and ");
    format!(
        "The download of runtime {VERSION} has all four players in its folder 'players'.\n\
         In a clone of the source, {} will build into target/release/players.\n\
         Copy {} from either into '{}'.",
        each(|(word, _)| format!("`./dev players {word}`")),
        each(|(_, name)| format!("'{name}'")),
        folder.display(),
    )
}
