//! A game's native libraries, as files that the system can load.

use std::path::{Path, PathBuf};

use anyhow::Result;
use memchr::memmem;

use super::mount::Source;
use super::path::{join, portable_text};
use super::{FileType, Filesystem, GamePath};
use crate::host::fs;
use crate::host::libraries::{is_library, unpack};

impl Filesystem {
    /// The name in the game of a path that is meant for the system: one that is relative or leads into the game.
    pub fn name_of_system_path(&self, path: &str) -> Option<String> {
        let path = PathBuf::from(path.replace('\\', "/"));
        let inner = path.strip_prefix(self.source()).or_else(|_| path.strip_prefix(".")).unwrap_or(&path);
        Some(portable_text(inner)).filter(|name| !inner.has_root() && is_library(name) && self.has_file(name))
    }

    /// What to load for the library `name`, which comes last. Before it are those beside it that it needs, since no
    /// system would look there.
    pub fn library_paths(&self, name: &str) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        if let Some(path) = self.library_on_disk(name)? {
            let mut others = libraries_beside(&path);
            add_after_its_needs(path, &mut others, &mut paths);
        }
        for path in &paths {
            self.note_read(&path.file_name().unwrap_or_default().to_string_lossy(), || Some(path.clone()));
        }
        Ok(paths)
    }

    /// An archive's libraries are unpacked together, since one may open another by a relative path.
    fn library_on_disk(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(path) = GamePath::new(name) else { return Ok(None) };
        let Some((mount, _)) = self.find(&path).filter(|(_, info)| info.kind != FileType::Directory) else {
            return Ok(None);
        };
        let Source::Archive(archive) = &mount.source else { return Ok(self.disk_path(name)) };
        let mut unpacked = mount.libraries.lock();
        if unpacked.is_none() {
            let mut names = Vec::from_iter(archive.files().filter(|name| is_library(name)));
            names.sort_unstable();
            let files = names.into_iter().map(|name| Ok((name, archive.read(name)?)));
            *unpacked = Some(unpack(&files.collect::<Result<Vec<_>>>()?)?);
        }
        Ok(unpacked.as_ref().zip(path.within(&mount.point)).map(|(folder, inner)| join(folder, inner)))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn libraries_beside(library: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(library.with_file_name("")).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| is_library(&file_name(path)) && path != library && fs::is_file(path)).collect()
}

/// In each system's format, a library spells out the file names of those that it needs, and ends each with a zero.
fn add_after_its_needs(library: PathBuf, others: &mut Vec<PathBuf>, order: &mut Vec<PathBuf>) {
    if !others.is_empty() && fs::is_file(&library) {
        let mut code = fs::read(&library).unwrap_or_default();
        code.make_ascii_lowercase();
        let is_needed = |other: &PathBuf| memmem::find(&code, format!("{}\0", file_name(other)).as_bytes()).is_some();
        while let Some(index) = others.iter().position(is_needed) {
            add_after_its_needs(others.remove(index), others, order);
        }
    }
    order.push(library);
}
