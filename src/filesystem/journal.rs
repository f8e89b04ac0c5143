//! What a game's files were before it changed them, so that a false start can be taken back.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use crate::host::fs;
use crate::host::fs::draft::{create_private_folder, write_whole};

/// The most that is kept. A game that changes more cannot be taken back.
const MAX_BYTES: u64 = 16 << 20;
/// What an entry takes besides a file's content.
const ENTRY_BYTES: u64 = 1 << 10;

enum Before {
    Absent,
    Folder,
    File(Vec<u8>),
}

#[derive(Default)]
struct Entries {
    /// In the order of the first changes.
    all: Vec<(PathBuf, Before)>,
    paths: FxHashSet<PathBuf>,
    bytes: u64,
}

/// It keeps nothing until it is opened.
#[derive(Default)]
pub struct Journal(Mutex<State>);

#[derive(Default)]
struct State {
    entries: Option<Entries>,
    /// Set once changes are the player's own.
    is_sealed: bool,
    has_outside_effects: bool,
}

impl Journal {
    pub fn open(&self) {
        self.0.lock().entries = Some(Entries::default());
    }

    /// Gives up taking anything back.
    pub fn close(&self) {
        self.0.lock().entries = None;
    }

    /// The next change closes the journal, since it may hold what the player has achieved.
    pub fn seal(&self) {
        self.0.lock().is_sealed = true;
    }

    /// The game has run a program or used the network.
    pub fn note_outside_effect(&self) {
        *self.0.lock() = State { has_outside_effects: true, ..State::default() };
    }

    pub fn has_outside_effects(&self) -> bool {
        self.0.lock().has_outside_effects
    }

    /// Whether all that the game has done can be taken back.
    pub fn is_open(&self) -> bool {
        self.0.lock().entries.is_some()
    }

    /// To be called before the file or folder at `path` is made, changed or removed.
    pub fn note(&self, path: &Path) {
        let state = &mut *self.0.lock();
        let is_sealed = state.is_sealed;
        state.entries.take_if(|entries| is_sealed || entries.add(path).is_none());
    }

    /// Takes back every change. The game must have ended.
    pub fn undo(&self) {
        for (path, before) in self.0.lock().entries.take().unwrap_or_default().all.into_iter().rev() {
            if let Err(error) = restore(&path, before) {
                eprintln!("warning: '{}' stays as the game's first start left it: {error}", path.display());
            }
        }
    }
}

impl Entries {
    /// `None` if it cannot be kept.
    fn add(&mut self, path: &Path) -> Option<()> {
        let path = std::path::absolute(path).ok()?;
        if !self.paths.insert(path.clone()) {
            return Some(());
        }
        let found = fs::symlink_metadata(&path);
        self.bytes += ENTRY_BYTES + found.as_ref().map_or(0, fs::Metadata::len);
        let before = match found {
            _ if self.bytes > MAX_BYTES => return None,
            Ok(found) if found.is_dir() => Before::Folder,
            Ok(found) if found.is_file() => Before::File(fs::read(&path).ok()?),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                path.parent().filter(|parent| !fs::exists(parent)).map_or(Some(()), |parent| self.add(parent))?;
                Before::Absent
            }
            _ => return None,
        };
        self.all.push((path, before));
        Some(())
    }
}

fn restore(path: &Path, before: Before) -> io::Result<()> {
    match before {
        Before::Absent if fs::is_dir(path) => fs::remove_dir(path),
        Before::Absent if fs::exists(path) => fs::remove_file(path),
        Before::Absent => Ok(()),
        Before::Folder => create_private_folder(path),
        Before::File(bytes) if fs::read(path).is_ok_and(|now| now == bytes) => Ok(()),
        Before::File(bytes) => write_whole(path, &bytes),
    }
}
