//! Reading and writing outside the game and its save folder, which libraries ask of PhysFS.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::mount::{Mount, Source};
use super::save::SaveFolder;
use super::{Filesystem, GamePath};
use crate::host::fs;

impl Filesystem {
    /// Mounts any folder or archive on the disk.
    pub fn mount_path(&self, path: &str, point: &str, append: bool) -> Result<()> {
        ensure!(fs::exists(path), "not found");
        let point = GamePath::new(point).context("filename is illegal or insecure")?;
        self.attach(Mount::new(path, point, Source::at(path.as_ref(), Some(self.disk.clone()))?), append);
        Ok(())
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
