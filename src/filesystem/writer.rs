//! The stream behind a File that is open for writing.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use super::disk::{Disk, open_at_end};
use super::observer::Writing;
use super::open_file::OpenFile;
use crate::host::fs;
use crate::host::fs::draft::Access;

pub struct Writer {
    disk: Arc<Disk>,
    shared: Arc<Mutex<OpenFile>>,
    file: fs::File,
    /// The version of `shared` that `file` is.
    version: u64,
    /// The version whose draft this writer has begun. A writer that appends has none.
    own_version: Option<u64>,
    /// Dropped last, since dropping `shared` may publish the draft.
    _writing: Option<Writing>,
}

impl Writer {
    pub fn rewriting(disk: &Arc<Disk>, path: &Path, access: Access) -> io::Result<Self> {
        let (_permit, _writing) = (disk.permit()?, disk.note_writing(path));
        let (draft, shared) = (disk.draft(path, access)?, disk.share(path));
        let (file, mut open) = (fs::duplicate(draft.file())?, shared.lock());
        open.begin(draft);
        let version = open.version();
        Ok(Self { disk: disk.clone(), shared: shared.clone(), file, version, own_version: Some(version), _writing })
    }

    pub fn appending(disk: &Arc<Disk>, path: &Path, access: Access) -> io::Result<Self> {
        let (_permit, shared) = (disk.permit()?, disk.share(path));
        let (_writing, open) = (disk.note_writing(path), shared.lock());
        let file = open_at_end(open.location(), access.options().create(true).append(true))?;
        Ok(Self {
            disk: disk.clone(),
            shared: shared.clone(),
            file,
            version: open.version(),
            own_version: None,
            _writing,
        })
    }

    pub fn appends(&self) -> bool {
        self.own_version.is_none()
    }

    /// Runs `body` on the file that has the name now. If that is another than before, the writer goes on at its end.
    fn with_file<R>(&mut self, body: impl FnOnce(&mut fs::File) -> io::Result<R>) -> io::Result<R> {
        let (_permit, mut open) = (self.disk.permit()?, self.shared.lock());
        if self.version != open.version() {
            self.file = open_at_end(open.location(), Access::Owner.options().append(self.appends()))?;
            self.version = open.version();
        }
        body(&mut self.file).inspect_err(|_| open.note_failure())
    }

    pub fn size(&mut self) -> io::Result<u64> {
        self.with_file(|file| Ok(file.metadata()?.len()))
    }

    pub fn note_writing(&self) {
        self.shared.lock().note_writing();
    }

    /// Makes what has been written the file's content on the disk.
    pub fn publish(&self) -> io::Result<()> {
        let (_permit, mut open) = (self.disk.permit()?, self.shared.lock());
        open.settle();
        if self.own_version == Some(open.version()) { open.publish() } else { Ok(()) }
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_file(|file| file.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Writer {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        // A position that the system refuses costs no bytes.
        self.with_file(|file| Ok(file.seek(position)))?
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let (Ok(_permit), mut open) = (self.disk.permit(), self.shared.lock()) else { return };
        if self.own_version == Some(open.version()) {
            open.let_go();
        }
        open.settle();
    }
}
