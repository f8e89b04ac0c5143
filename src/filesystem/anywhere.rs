//! Reading and writing outside the game and its save folder, which LÖVE 12 offers and libraries ask of PhysFS.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::mount::{Mount, Source};
use super::save::SaveFolder;
use super::{Filesystem, GamePath, portable_text};
use crate::host::fs;

impl Filesystem {
    /// Mounts any folder or archive on the disk.
    pub fn mount_path(&self, path: &str, point: &str, append: bool) -> Result<()> {
        ensure!(fs::exists(path), "not found");
        let point = GamePath::new(point).context("filename is illegal or insecure")?;
        self.attach(Mount::new(path, point, self.source_at(path.as_ref())?), append);
        Ok(())
    }

    /// `None` if it is mounted already, under whatever name. Only a folder can be writable.
    pub fn mount_full_path(&self, path: &Path, point: &str, is_writable: bool, append: bool) -> Option<()> {
        let path = fs::canonicalize(path).ok()?;
        (self.origin_at(&path).is_none() && (!is_writable || fs::is_dir(&path))).then_some(())?;
        let source = self.source_at(&path).ok()?;
        self.attach(Mount { is_writable, ..Mount::new(&portable_text(&path), GamePath::new(point)?, source) }, append);
        Some(())
    }

    /// Mounting an archive counts as reading it.
    fn source_at(&self, path: &Path) -> Result<Source> {
        self.note_read(&path.file_name().unwrap_or_default().to_string_lossy(), || Some(path.into()));
        Source::at(path, Some(self.disk.clone()))
    }

    pub fn unmount_full_path(&self, path: &Path) -> bool {
        self.origin_at(&fs::resolved(path)).is_some_and(|origin| self.unmount_path(&origin))
    }

    /// What the mount of this resolved path is called.
    fn origin_at(&self, path: &Path) -> Option<String> {
        let mounts = self.mounts();
        let mut on_disk = mounts.iter().filter(|mount| mount.source.buffer().is_none());
        on_disk.find(|mount| fs::resolved(mount.origin.as_ref()) == path).map(|mount| mount.origin.clone())
    }

    /// The writable mount that `path` lies deepest in. At the root, the save folder is one of them.
    pub(super) fn mount_to_write(&self, path: &GamePath) -> Option<Arc<Mount>> {
        let mounts = self.mounts();
        let around = mounts.iter().filter(|mount| mount.is_writable && path.within(&mount.point).is_some());
        around.rev().max_by_key(|mount| mount.point.as_str().len()).cloned()
    }

    /// As in LÖVE, a file on the disk goes by its own permissions, however its folder is mounted.
    pub fn is_read_only(&self, name: &str) -> bool {
        let Some(path) = GamePath::new(name).filter(|path| !path.is_root()) else { return true };
        self.find(&path).is_none_or(|(mount, _)| {
            let metadata = mount.disk_path(&path).and_then(|path| fs::metadata(path).ok());
            metadata.map_or(!mount.is_writable, |metadata| metadata.permissions().readonly())
        })
    }

    pub fn create_folder_at(&self, path: &Path) -> Result<()> {
        if !fs::is_dir(path) {
            self.journal.note(path);
            self.disk.create_folder(path)?;
        }
        Ok(())
    }

    /// The game's own folder in `parent`, named as its save folder is in that for application data.
    pub fn own_folder_in(&self, parent: &Path) -> Option<PathBuf> {
        let identity = Some(self.identity()).filter(|identity| !identity.is_empty())?;
        Some(SaveFolder::new(&self.games_in(parent), &identity).ok()?.location().into())
    }

    pub fn unmount_path(&self, path: &str) -> bool {
        self.detach(|mount| mount.origin == path)
    }

    /// Where `path` is mounted, with a slash at its end.
    pub fn mount_point(&self, path: &str) -> Option<String> {
        self.mounts().iter().find(|mount| mount.origin == path).map(|mount| format!("{}/", mount.point.as_str()))
    }

    /// What is mounted, in the order in which it is searched.
    pub fn mounted(&self) -> Vec<String> {
        self.mounts().iter().map(|mount| mount.origin.clone()).collect()
    }

    /// Sends writes to this folder until the game sets its identity again. `None` sends them to the save folder.
    pub fn set_write_folder(&self, path: Option<&str>) -> Result<()> {
        ensure!(path.is_none_or(fs::is_dir), "not found");
        *self.other_write_folder.write() = path.map(|path| Arc::new(SaveFolder::at(path, path.into())));
        Ok(())
    }

    pub fn write_folder(&self) -> Option<Arc<SaveFolder>> {
        self.other_write_folder.read().clone().or_else(|| self.save.read().clone())
    }
}
