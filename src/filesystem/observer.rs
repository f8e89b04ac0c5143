//! Tells hot reload which files on the disk a game reads and writes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Filesystem;

/// Called on whichever thread of the game does the thing.
pub trait Observer: Send + Sync {
    /// `name` is the game's own for the file.
    fn read(&self, name: &str, path: &Path);
    fn begin_write(&self, path: &Path);
    fn end_write(&self, path: &Path);
    /// Another program may write any file.
    fn begin_program(&self);
    fn end_program(&self);
}

/// A write that lasts until this is dropped.
pub struct Writing(Arc<dyn Observer>, PathBuf);

impl Writing {
    pub(super) fn begin(observer: &Arc<dyn Observer>, path: &Path) -> Self {
        observer.begin_write(path);
        Self(observer.clone(), path.into())
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        self.0.end_write(&self.1);
    }
}

impl Filesystem {
    /// Only the first call counts.
    pub fn set_observer(&self, observer: Arc<dyn Observer>) {
        self.disk.observer.get_or_init(|| observer);
    }

    pub fn observer(&self) -> Option<&Arc<dyn Observer>> {
        self.disk.observer.get()
    }

    pub(super) fn note_read(&self, name: &str, path: impl FnOnce() -> Option<PathBuf>) {
        if let Some(observer) = self.observer() {
            path().iter().for_each(|path| observer.read(name, path));
        }
    }
}
