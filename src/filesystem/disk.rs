//! Every change that one run of a game makes on the disk.

use std::collections::{HashMap, HashSet};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::{Mutex, RwLock, RwLockReadGuard};

use super::observer::{Observer, Writing};
use super::open_file::OpenFile;
use super::settle::Settler;
use crate::context;
use crate::host::fs::draft::{Access, Draft, create_private_folder, remove_drafts};
use crate::host::fs::{self, OpenOptions};
use crate::host::time::SystemTime;

/// A draft this old belongs to a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// The smallest that any disk has.
const SECTOR: usize = 512;

#[derive(Default)]
pub struct Disk {
    /// Set once the run has ended. Each change holds the lock for reading.
    only_writer: RwLock<Option<context::Id>>,
    open: Mutex<HashMap<PathBuf, Weak<Mutex<OpenFile>>>>,
    /// The save folders that have been cleared of abandoned drafts.
    swept: Mutex<HashSet<PathBuf>>,
    settler: Arc<Settler>,
    pub observer: OnceLock<Arc<dyn Observer>>,
}

impl Disk {
    /// To be held until the file is as the game leaves it.
    pub fn note_writing(&self, path: &Path) -> Option<Writing> {
        self.observer.get().map(|observer| Writing::begin(observer, path))
    }

    /// To be held, once, while a change lasts. It is taken before the lock of an [`OpenFile`].
    pub fn permit(&self) -> io::Result<RwLockReadGuard<'_, Option<context::Id>>> {
        let only_writer = self.only_writer.read();
        match *only_writer {
            Some(thread) if thread != context::id() => Err(io::Error::other("the game has ended")),
            _ => Ok(only_writer),
        }
    }

    /// Waits for the changes that are under way, and from then on refuses those of other threads.
    pub fn shut_out_other_threads(&self) {
        *self.only_writer.write() = Some(context::id());
    }

    pub fn wait_until_settled(&self) {
        self.settler.finish();
    }

    pub fn draft(&self, path: &Path, access: Access) -> io::Result<Draft> {
        // Other files than saves lie among the player's own.
        if access == Access::Owner {
            self.sweep_beside(path);
        }
        Draft::of(path, access).map(Draft::keeping_permissions)
    }

    fn sweep_beside(&self, save: &Path) {
        if let Some(folder) = save.parent()
            && self.swept.lock().insert(folder.into())
        {
            remove_drafts(folder, ABANDONED_AFTER);
        }
    }

    /// What the Files that write to `path` share.
    pub fn share(&self, path: &Path) -> Arc<Mutex<OpenFile>> {
        let mut open = self.open.lock();
        open.get(path).and_then(Weak::upgrade).unwrap_or_else(|| {
            let shared = Arc::new(Mutex::new(OpenFile::new(path, self.settler.clone())));
            open.retain(|_, known| known.strong_count() > 0);
            open.insert(path.into(), Arc::downgrade(&shared));
            shared
        })
    }

    /// Lends `body` what the Files that write to `path` share, if there are any.
    fn with_open<R>(&self, path: &Path, body: impl FnOnce(Option<&mut OpenFile>) -> R) -> R {
        let shared = self.open.lock().get(path).and_then(Weak::upgrade);
        body(shared.as_ref().map(|shared| shared.lock()).as_deref_mut())
    }

    fn for_each_shared(&self, visit: impl FnMut(Arc<Mutex<OpenFile>>)) {
        let Ok(_permit) = self.permit() else { return };
        let open: Vec<_> = self.open.lock().values().filter_map(Weak::upgrade).collect();
        open.into_iter().for_each(visit);
    }

    pub fn for_each_open(&self, mut visit: impl FnMut(&mut OpenFile)) {
        self.for_each_shared(|shared| visit(&mut shared.lock()));
    }

    /// Skips a file that another thread is writing, so that no frame waits for that thread's disk.
    pub fn rest_open(&self) {
        self.for_each_shared(|shared| shared.try_lock().into_iter().for_each(|mut open| open.rest()));
    }

    /// Tells `read` where the content that the game sees as `path` is.
    pub fn locate<R>(&self, path: &Path, read: impl FnOnce(&Path) -> R) -> R {
        self.with_open(path, |open| read(open.map_or(path, |open| open.location())))
    }

    /// The files in `folder` that are drafts so far.
    pub fn drafts_in(&self, folder: &Path) -> Vec<PathBuf> {
        let paths: Vec<_> = self.open.lock().keys().filter(|path| path.parent() == Some(folder)).cloned().collect();
        paths.into_iter().filter(|path| self.with_open(path, |open| open.is_some_and(|open| open.is_draft()))).collect()
    }

    /// Puts an unclosed File's content under its name, for a reader that goes straight to the disk.
    pub fn conclude(&self, path: &Path) {
        let Ok(_permit) = self.permit() else { return };
        self.with_open(path, |open| open.map(OpenFile::conclude));
    }

    /// Saves `bytes` with no draft and no wait for the disk, if that is as safe: they are what the save holds already, or
    /// take the place of as many in one sector, which a disk writes whole or not at all.
    pub fn overwrite_in_place(&self, path: &Path, bytes: &[u8]) -> bool {
        let overwrite = || {
            fs::metadata(path)
                .ok()
                .filter(|old| old.is_file() && old.len() == bytes.len() as u64 && !old.permissions().readonly())?;
            let is_same = fs::read(path).ok()? == bytes;
            let mut file =
                (is_same || bytes.len() <= SECTOR).then(|| OpenOptions::new().write(true).open(path))?.ok()?;
            if is_same {
                return file.set_modified(SystemTime::now()).ok();
            }
            file.write_all(bytes).ok().map(|()| self.settler.note(path.into()))
        };
        self.sweep_beside(path);
        self.permit().is_ok_and(|_permit| self.with_open(path, |open| open.is_none() && overwrite().is_some()))
    }

    /// Puts a finished draft in the place of the save at `path`.
    pub fn replace(&self, path: &Path, mut draft: Draft) -> io::Result<()> {
        draft.sync()?;
        let _permit = self.permit()?;
        self.with_open(path, |open| {
            let target = draft.target().to_owned();
            draft.publish_save()?;
            open.into_iter().for_each(OpenFile::supersede);
            self.settler.note(target);
            Ok(())
        })
    }

    /// Adds all of `bytes` to a save, or none of them. The outer error is that of opening it.
    pub fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<io::Result<()>> {
        let (_permit, _writing) = (self.permit()?, self.note_writing(path));
        self.locate(path, |location| {
            let mut file = open_at_end(location, Access::Owner.options().create(true).append(true))?;
            let old_size = file.stream_position()?;
            Ok(file.write_all(bytes).map(|()| self.settler.note(path.into())).inspect_err(|_| {
                // On Windows, a handle that appends cannot shorten its file.
                OpenOptions::new().write(true).open(location).and_then(|file| file.set_len(old_size)).ok();
            }))
        })
    }

    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.permit().and_then(|_permit| create_private_folder(path))
    }

    /// Removes a file or an empty folder. As on Linux, Files that have it open write on to nowhere.
    pub fn remove(&self, path: &Path) -> io::Result<()> {
        let (_permit, _writing) = (self.permit()?, self.note_writing(path));
        if fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir()) {
            if self.drafts_in(path).is_empty() {
                remove_drafts(path, Duration::ZERO);
            }
            return fs::remove_dir(path);
        }
        let had_draft = self.with_open(path, |open| open.is_some_and(OpenFile::discard));
        match fs::remove_file(path) {
            Err(error) if !had_draft || error.kind() != ErrorKind::NotFound => return Err(error),
            _ => self.open.lock().remove(path),
        };
        Ok(())
    }
}

pub fn open_at_end(path: &Path, options: &OpenOptions) -> io::Result<fs::File> {
    // Opening a pipe could block for ever.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let mut file = fs::open(options, path)?;
    file.seek(SeekFrom::End(0)).map(|_| file)
}
