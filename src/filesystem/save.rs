//! The save folder, the only place where a game's paths can be written.

use std::collections::HashSet;
use std::fs::{self, DirEntry, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::folder::Folder;
use super::path::is_relative_step;
use super::{GamePath, open_error, portable_text};

/// How the name of a draft starts: a file's new content, before it takes the file's name.
const DRAFT_PREFIX: &str = ".runtime-draft-";
/// A draft this old belongs to a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

pub struct SaveFolder {
    identity: String,
    location: String,
    folder: Folder,
    /// The folders that have been cleared of abandoned drafts.
    swept: Mutex<HashSet<PathBuf>>,
}

impl SaveFolder {
    pub fn new(parent: &Path, identity: &str) -> Result<Self> {
        let mut parts = identity.split(['/', '\\']).filter(|part| !part.is_empty()).peekable();
        let is_name = identity.is_empty() || (parts.peek().is_some() && !parts.any(is_relative_step));
        ensure!(is_name, "The identity '{identity}' is not the name of a folder");
        // Joined as text, since `Path::join` would let an absolute identity replace the parent.
        let location = format!("{}/{}", portable_text(parent).trim_end_matches('/'), identity.trim_start_matches('/'));
        Ok(Self {
            identity: identity.into(),
            folder: Folder(location.clone().into()),
            location,
            swept: Mutex::default(),
        })
    }

    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub fn location(&self) -> &str {
        &self.location
    }

    pub fn create(&self) -> Result<()> {
        ensure!(!self.identity.is_empty(), "the game's identity is empty");
        if self.folder.0.is_dir() {
            return Ok(());
        }
        fs::create_dir_all(&self.folder.0).with_context(|| self.location.clone())
    }

    pub fn resolve(&self, path: &GamePath, follows_symlinks: bool) -> Option<PathBuf> {
        (follows_symlinks || !self.folder.passes_symlink(path.as_str())).then(|| self.folder.path(path.as_str()))
    }

    /// Writes a draft beside the file and then renames it, which no crash can leave half done.
    /// Returns where the file really is.
    pub fn replace(&self, name: &str, path: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let failure = |error| open_failure(name, error);
        // A link must keep pointing at the save, so it is its target that gets replaced.
        let path = if path.is_symlink() { path.canonicalize().map_err(failure)? } else { path.into() };
        let old = path.metadata().ok();
        match &old {
            Some(old) if !old.is_file() => return Err(failure(ErrorKind::IsADirectory.into())),
            Some(old) if old.permissions().readonly() => return Err(failure(ErrorKind::PermissionDenied.into())),
            _ => {}
        }
        let folder = path.parent().unwrap_or(&self.folder.0);
        if self.swept.lock().insert(folder.into()) {
            remove_drafts(folder, ABANDONED_AFTER);
        }
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| fs::File::create_new(path));
        let draft = draft.map_err(failure)?;
        if let Some(old) = old {
            // Some file systems, such as FAT, have no permissions to keep.
            draft.as_file().set_permissions(old.permissions()).ok();
        }
        draft.as_file().write_all(bytes).with_context(|| write_failure(name))?;
        let mut draft = draft.into_temp_path();
        // Unlike `persist`, this also replaces a file that is open on Windows.
        fs::rename(&draft, &path).with_context(|| write_failure(name))?;
        draft.disable_cleanup(true);
        Ok(path)
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        ensure!(path != self.folder.0, "The save folder itself cannot be removed");
        if !path.symlink_metadata()?.is_dir() {
            return Ok(fs::remove_file(path)?);
        }
        remove_drafts(path, Duration::ZERO);
        Ok(fs::remove_dir(path)?)
    }
}

/// Opens a file to write in place: emptied, or at its end.
pub fn open_in_place(name: &str, path: &Path, append: bool) -> Result<fs::File> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(open_failure(name, ErrorKind::IsADirectory.into()));
    }
    let opened = OpenOptions::new().create(true).write(true).append(append).truncate(!append).open(path);
    opened.map_err(|error| open_failure(name, error))
}

/// Adds all of `bytes` to the file, or none of them.
pub fn append(name: &str, path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = open_in_place(name, path, true)?;
    let old_size = file.metadata()?.len();
    let written = file.write_all(bytes);
    if written.is_err() {
        // On Windows, a handle that appends cannot shorten its file.
        OpenOptions::new().write(true).open(path).and_then(|file| file.set_len(old_size)).ok();
    }
    written.with_context(|| write_failure(name))
}

pub fn write_failure(name: &str) -> String {
    format!("Could not write to {name}")
}

/// In LÖVE's words, where it has some.
fn open_failure(name: &str, error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => open_error(name, "not found"),
        ErrorKind::IsADirectory => open_error(name, "not a file"),
        kind => open_error(name, kind),
    }
}

pub fn is_draft(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
}

/// A draft that cannot be removed only wastes space.
fn remove_drafts(folder: &Path, minimum_age: Duration) {
    for draft in folder.read_dir().into_iter().flatten().map_while(Result::ok).filter(is_draft) {
        let modified = draft.metadata().and_then(|metadata| metadata.modified());
        if modified.is_ok_and(|time| time.elapsed().unwrap_or_default() >= minimum_age) {
            fs::remove_file(draft.path()).ok();
        }
    }
}
