//! Looking into a folder on the disk. An `inner` path is part of a checked `GamePath`.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::{FileType, Info, path, save};

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn path(&self, inner: &str) -> PathBuf {
        path::join(&self.0, inner)
    }

    /// The folder itself may be a link, or lie behind one.
    pub fn passes_symlink(&self, inner: &str) -> bool {
        let mut steps = Path::new(inner).ancestors().filter(|step| !step.as_os_str().is_empty());
        steps.any(|step| self.0.join(step).is_symlink())
    }

    pub fn info(&self, inner: &str, follows_symlinks: bool) -> Option<Info> {
        let metadata = if inner.is_empty() { self.0.metadata() } else { self.path(inner).symlink_metadata() }.ok()?;
        if !follows_symlinks && self.passes_symlink(inner) {
            return None;
        }
        let (kind, size) = match metadata.file_type() {
            kind if kind.is_file() => (FileType::File, metadata.len()),
            kind if kind.is_dir() => (FileType::Directory, 0),
            kind if kind.is_symlink() => (FileType::Symlink, 0),
            _ => (FileType::Other, metadata.len()),
        };
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Info { kind, size: Some(size), modified: modified.map(|time| time.as_secs()) })
    }

    pub fn list(&self, inner: &str, follows_symlinks: bool) -> Vec<String> {
        if !follows_symlinks && self.passes_symlink(inner) {
            return Vec::new();
        }
        let entries = self.path(inner).read_dir().into_iter().flatten().map_while(Result::ok);
        entries
            .filter(|entry| follows_symlinks || entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            .filter(|entry| !save::is_draft(entry))
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect()
    }
}
