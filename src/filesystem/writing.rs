//! Changing the save folder by a game's names, and what becomes of unclosed Files when a frame, a thread or the game ends.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

use anyhow::{Context, Result, ensure};

use super::open_file::OpenFile;
use super::save::{open_failure, write_failure};
use super::{File, Filesystem, GamePath, Reach, open_error};
use crate::context;
use crate::host::fs::draft::Access;

impl Filesystem {
    /// Where `name` belongs in a writable mount, or else in the save folder, which is made if need be.
    pub(super) fn writable(&self, name: &str) -> Result<PathBuf> {
        let path = GamePath::new(name).inspect(|path| self.spellings.lock().note_written(path));
        let mount = path.as_ref().and_then(|path| self.mount_to_write(path));
        let path = match mount.filter(|mount| !mount.point.is_root() || mount.origin != self.save_directory()) {
            Some(mount) => path.and_then(|path| mount.resolve(&path, self.follows_symlinks())),
            None => {
                let save = self.write_folder().context("Could not set write directory: the game has no identity")?;
                save.create(&self.disk).context("Could not set write directory")?;
                path.and_then(|path| save.resolve(&path, self.follows_symlinks()))
            }
        };
        self.note_use(Reach::Entry, || path.clone());
        path.iter().for_each(|path| self.journal.note(path));
        path.ok_or_else(|| open_error(name, "filename is illegal or insecure"))
    }

    /// Replaces a file in the save folder. Whatever goes wrong, it has its old or its new content.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.writable(name)?;
        let _writing = self.disk.note_writing(&path);
        if self.disk.overwrite_in_place(&path, bytes) {
            return Ok(());
        }
        let draft = self.disk.permit().and_then(|_permit| self.disk.draft(&path, Access::Owner));
        let draft = draft.map_err(|error| open_failure(name, error))?;
        draft
            .file()
            .write_all(bytes)
            .and_then(|()| self.disk.replace(&path, draft))
            .with_context(|| write_failure(name))
    }

    pub fn append(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let opened = self.disk.append(&self.writable(name)?, bytes);
        opened.map_err(|error| open_failure(name, error))?.with_context(|| write_failure(name))
    }

    pub fn create_directory(&self, name: &str) -> Result<()> {
        Ok(self.disk.create_folder(&self.writable(name)?)?)
    }

    /// Removes a file or an empty folder from the save folder.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.writable(name)?;
        let is_top =
            |path: GamePath| path.is_root() || self.mount_to_write(&path).is_some_and(|mount| mount.point == path);
        ensure!(!GamePath::new(name).is_none_or(is_top), "The folder that is written to cannot itself be removed");
        self.note_use(Reach::Children, || Some(path.clone()));
        Ok(self.disk.remove(&path)?)
    }

    pub(super) fn note_buffered(&self, file: &Arc<File>) {
        let mut files = self.buffered.lock();
        files.retain(|known| known.strong_count() > 0 && known.as_ptr() != Arc::as_ptr(file));
        files.push(Arc::downgrade(file));
    }

    /// This thread has come to the end of a frame or of its work, so what it has written is presumably whole.
    pub fn note_rest(&self) {
        self.disk.rest_open();
    }

    /// This thread has met an error. What it was writing must not replace an old file.
    pub fn note_interruption(&self) {
        self.disk.for_each_open(OpenFile::interrupt);
    }

    /// Ends the run: writes out the Files that are still open, shuts other threads out, and waits for the disk.
    /// Threads other than this one and `main_thread` count as cut short.
    pub fn finish(&self, main_thread: context::Id) {
        self.disk.shut_out_other_threads();
        let files = std::mem::take(&mut *self.buffered.lock());
        for file in files.iter().filter_map(Weak::upgrade).filter(|file| file.is_writing()) {
            if let Err(error) = file.empty_buffer() {
                eprintln!("warning: {error:#}");
            }
        }
        self.disk.for_each_open(|open| {
            open.interrupt_others([main_thread, context::id()]);
            open.conclude();
            open.settle();
        });
        self.disk.wait_until_settled();
    }
}
