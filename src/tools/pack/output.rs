//! Writing the packed file: whole, or not at all.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use super::player::Player;
use crate::filesystem::Packed;
use crate::input::signals;

pub const DRAFT_PREFIX: &str = ".runtime-pack-";
/// A game of fewer bytes is packed before progress could be read.
const LARGE: u64 = 16 << 20;

/// An absolute path with no links in it.
pub struct Output(PathBuf);

impl Output {
    pub fn at(path: &Path, game: &Path, player: Option<&Player>) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder. Give the packed file another name");
        let Ok(path) = path.canonicalize() else {
            let path = std::path::absolute(path)?;
            let name = path.file_name().filter(|name| path.to_string_lossy().ends_with(&*name.to_string_lossy()));
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok()).filter(|folder| folder.is_dir());
            let folder = folder.context("its folder does not exist")?;
            return Ok(Self(folder.join(name.context("it names a folder, not a file")?)));
        };
        let old = path.metadata()?;
        ensure!(old.is_file(), "it is not an ordinary file");
        ensure!(!old.permissions().readonly(), "it is read-only");
        ensure!(path != game, "it is the game itself");
        ensure!(player.is_none_or(|player| path != player.path), "it is the runtime that the game is packed onto");
        ensure!(!path.starts_with(game) || Packed::at(&path).is_some(), "it is one of the game's own files");
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Has `write` fill a draft, which then takes the file's place. Returns its size.
    pub fn replace(&self, is_executable: bool, write: impl FnOnce(&File) -> Result<()>) -> Result<u64> {
        // Ctrl+C becomes an error, which removes the draft.
        signals::catch();
        let folder = self.0.parent().context("it has no folder")?;
        let draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| create(path, is_executable))?;
        write(draft.as_file())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(&self.0).map_err(|failure| failure.error)?.metadata()?.len())
    }
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "elsewhere the name says what is executable"))]
fn create(path: &Path, is_executable: bool) -> std::io::Result<File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_executable { 0o777 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}

/// A bar on a terminal, and a line for each tenth in a log.
pub struct Progress {
    bar: ProgressBar,
    total: u64,
    logged_tenths: u64,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let bar = if total < LARGE { ProgressBar::hidden() } else { ProgressBar::new(total) };
        let style = ProgressStyle::with_template("Packing {wide_bar} {bytes} of {total_bytes}, {eta} left");
        Self { bar: bar.with_style(style.expect("the template is valid")), total, logged_tenths: 0 }
    }

    pub fn advance(&mut self, bytes: u64) -> Result<()> {
        ensure!(!signals::is_pending(), "interrupted");
        self.bar.inc(bytes);
        let tenths = self.bar.position() * 10 / self.total.max(1);
        if self.total >= LARGE && self.bar.is_hidden() && tenths > self.logged_tenths {
            self.logged_tenths = tenths;
            eprintln!("Packing: {}% of {}", tenths * 10, HumanBytes(self.total));
        }
        Ok(())
    }
}
