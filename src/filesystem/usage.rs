//! What a game has looked at in its save folders.

use std::collections::BTreeSet;
use std::path::PathBuf;

use parking_lot::Mutex;

/// How much of what lies at a path the game has seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Entry,
    Children,
    Tree,
}

#[derive(Default)]
pub struct Usage(Mutex<BTreeSet<(PathBuf, Reach)>>);

impl Usage {
    pub(super) fn note(&self, path: PathBuf, reach: Reach) {
        self.0.lock().insert((path, reach));
    }

    /// What has been looked at since the last call.
    pub fn take(&self) -> BTreeSet<(PathBuf, Reach)> {
        std::mem::take(&mut self.0.lock())
    }
}
