//! What the arguments ask for: the form of the output, and the players.

use std::path::{Path, is_separator};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::has_extension;
use super::player::Player;
use super::system::System;
use super::web::{Web, WebPlayer};
use crate::host::fs;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    Windows,
    Macos,
    Linux,
    Web,
    All,
}

impl Target {
    fn systems(self) -> &'static [System] {
        match self {
            Self::Windows => &[System::Windows],
            Self::Macos => &[System::Macos],
            Self::Linux => &[System::Linux],
            Self::Web => &[],
            Self::All => &System::ALL,
        }
    }
}

pub enum Order {
    /// A `.love`.
    Archive,
    /// An executable as it is, with the game at its end. Nothing of the game is run.
    Joined(Player),
    /// The same for a game whose conf.lua has been checked. On Windows it has the game's icon and version.
    Program(Player),
    /// A `.app`.
    Bundle(Player),
    /// A zip that holds a program or a bundle, and the notices.
    Download(Player),
    /// A folder with such a zip for each player.
    Downloads(Vec<Player>, Option<Web>),
    /// A folder with a web site.
    Site(Web),
    /// A zip with a web site at its root.
    SiteDownload(Web),
}

impl Order {
    pub fn new(output: &Path, target: Option<Target>, with: Option<&Path>, page: Option<&Path>) -> Result<Self> {
        let is_named = |extension| has_extension(output, &[extension]);
        if target == Some(Target::Web) {
            ensure!(with.is_none(), "--with names an executable, and --target web takes its player from players/web");
            return Web::new(page).map(if is_named("zip") { Self::SiteDownload } else { Self::Site });
        }
        ensure!(page.is_none() || target == Some(Target::All), "--page needs --target web or --target all");
        let option = target.map(|_| "--target").or(with.map(|_| "--with"));
        match option {
            None if is_named("love") || is_named("zip") => return Ok(Self::Archive),
            None => {}
            Some(option) => {
                ensure!(!is_named("love"), "{option} makes an executable, so the output's name cannot end in .love");
            }
        }
        if target == Some(Target::All) {
            let is_file = ["zip", "exe", "app"].into_iter().any(is_named);
            ensure!(!is_file, "--target all writes a zip for each system, so -o must name a folder, such as dist/");
            return Ok(Self::Downloads(players(&System::ALL, with)?, web_if_installed(page)?));
        }
        let player = match (target, with) {
            (Some(target), _) => players(target.systems(), with)?.remove(0),
            (None, Some(path)) => Player::chosen(path)?,
            (None, None) => Player::own()?,
        };
        let is_folder = output.to_string_lossy().ends_with(is_separator) || fs::is_dir(output);
        Ok(if is_named("app") && player.system() == System::Macos {
            Self::Bundle(player)
        } else if is_named("zip") {
            Self::Download(player)
        } else if target.is_some() && is_folder && !is_named("app") {
            Self::Downloads(vec![player], None)
        } else if target.is_some() || player.system() == System::Windows {
            ensure!(player.system() != System::Macos, "For macOS, the output's name must end in .app or .zip");
            Self::Program(player)
        } else {
            Self::Joined(player)
        })
    }

    pub fn players(&self) -> &[Player] {
        match self {
            Self::Archive | Self::Site(_) | Self::SiteDownload(_) => &[],
            Self::Joined(player) | Self::Program(player) | Self::Bundle(player) | Self::Download(player) => {
                std::slice::from_ref(player)
            }
            Self::Downloads(players, _) => players,
        }
    }

    pub fn web(&self) -> Option<&Web> {
        match self {
            Self::Site(web) | Self::SiteDownload(web) | Self::Downloads(_, Some(web)) => Some(web),
            _ => None,
        }
    }
}

/// `--target all` does without the web player, unless a page shows that it is wanted.
fn web_if_installed(page: Option<&Path>) -> Result<Option<Web>> {
    match WebPlayer::absence()?.filter(|_| page.is_none()) {
        Some(absence) => {
            eprintln!("note: only the other systems are packed, since there is {absence}");
            Ok(None)
        }
        None => Web::new(page).map(Some),
    }
}

/// The one at `with` takes the place of the installed player for its system.
fn players(systems: &[System], with: Option<&Path>) -> Result<Vec<Player>> {
    let chosen = with.map(Player::chosen).transpose()?;
    let covered = chosen.as_ref().map(Player::system);
    if let Some((path, covered)) = with.zip(covered) {
        ensure!(systems.contains(&covered), "'{}' is for {covered}, and --target is {}", path.display(), systems[0]);
    }
    let others: Vec<_> = systems.iter().copied().filter(|&system| Some(system) != covered).collect();
    Ok(chosen.into_iter().chain(Player::installed(&others)?).collect())
}
