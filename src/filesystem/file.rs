//! A file that a game opens, reads or writes piece by piece, and closes.

use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;

use super::save::{open_failure, write_failure};
use super::writer::Writer;
use super::{Filesystem, Reader, open_error, portable_text};
use crate::host::fs;
use crate::host::fs::draft::Access;
use crate::memory;
use crate::named::named_enum;

/// A larger buffer would not write any faster.
const MAX_BUFFER: u64 = 16 << 20;

named_enum! {
    pub enum Mode("file open mode") { Closed = "c", Read = "r", Write = "w", Append = "a" }
}

named_enum! {
    pub enum Buffering("file buffer mode") { None = "none", Line = "line", Full = "full" }
}

pub struct File {
    filesystem: Arc<Filesystem>,
    name: String,
    /// Set for a file that lies outside the game's tree.
    outside: Option<PathBuf>,
    state: Mutex<State>,
}

struct State {
    stream: Stream,
    buffering: Buffering,
    buffer_size: u64,
}

enum Stream {
    Closed,
    Reading { reader: Reader, position: u64 },
    Writing { writer: BufWriter<Writer> },
}

impl State {
    fn writer_for(&self, stream: Writer) -> BufWriter<Writer> {
        let capacity = self.buffer_size.min(MAX_BUFFER) as usize;
        memory::note_growth(capacity);
        BufWriter::with_capacity(capacity, stream)
    }
}

impl File {
    pub fn new(filesystem: Arc<Filesystem>, name: &str) -> Self {
        let state = State { stream: Stream::Closed, buffering: Buffering::None, buffer_size: 0 };
        Self { filesystem, name: name.into(), outside: None, state: state.into() }
    }

    pub fn dropped(filesystem: Arc<Filesystem>, path: PathBuf) -> Self {
        filesystem.offer(&path);
        let name = portable_text(&path);
        Self { outside: Some(path), ..Self::new(filesystem, &name) }
    }

    /// Any file of the disk.
    pub fn native(filesystem: Arc<Filesystem>, name: &str) -> Self {
        Self {
            outside: Some(fs::resolved(&std::path::absolute(name).unwrap_or_default())),
            ..Self::new(filesystem, name)
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_outside(&self) -> bool {
        self.outside.is_some()
    }

    pub fn mode(&self) -> Mode {
        match &self.state.lock().stream {
            Stream::Closed => Mode::Closed,
            Stream::Reading { .. } => Mode::Read,
            Stream::Writing { writer } if writer.get_ref().appends() => Mode::Append,
            Stream::Writing { .. } => Mode::Write,
        }
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.mode(), Mode::Write | Mode::Append)
    }

    fn reader(&self) -> Result<Reader> {
        match &self.outside {
            Some(path) => {
                self.filesystem.note_read(&self.name, || Some(path.clone()));
                self.filesystem.disk.locate(path, Reader::on_disk).map_err(|cause| open_error(&self.name, cause))
            }
            None => self.filesystem.open(&self.name),
        }
    }

    /// False if the file is open already.
    pub fn open(&self, mode: Mode) -> Result<bool> {
        let mut state = self.state.lock();
        state.stream = match (mode, &state.stream) {
            (Mode::Closed, _) => return Ok(true),
            (Mode::Read, Stream::Closed) => {
                let reader = self.reader()?;
                memory::note_growth(reader.memory_size());
                Stream::Reading { reader, position: 0 }
            }
            (Mode::Write | Mode::Append, Stream::Closed) => {
                let (path, access) = match &self.outside {
                    Some(path) => {
                        self.filesystem.journal.note(path);
                        (path.clone(), Access::Anyone)
                    }
                    None => (self.filesystem.writable(&self.name)?, Access::Owner),
                };
                let open = if mode == Mode::Append { Writer::appending } else { Writer::rewriting };
                let stream =
                    open(&self.filesystem.disk, &path, access).map_err(|error| open_failure(&self.name, error))?;
                Stream::Writing { writer: state.writer_for(stream) }
            }
            _ => return Ok(false),
        };
        Ok(true)
    }

    /// False if the file was not open, or its buffer could not be written.
    pub fn close(&self) -> bool {
        match std::mem::replace(&mut self.state.lock().stream, Stream::Closed) {
            Stream::Closed => false,
            Stream::Reading { .. } => true,
            Stream::Writing { mut writer } => writer.flush().and_then(|()| writer.get_ref().publish()).is_ok(),
        }
    }

    pub fn size(&self) -> Result<u64> {
        Ok(match &mut self.state.lock().stream {
            Stream::Closed => self.reader()?.size()?,
            Stream::Reading { reader, .. } => reader.size()?,
            Stream::Writing { writer } => writer.get_mut().size()?,
        })
    }

    /// Reads on from the position. A closed file is read from its start, and stays closed.
    pub fn read(&self, limit: Option<u64>) -> Result<Vec<u8>> {
        let bytes = match &mut self.state.lock().stream {
            Stream::Closed => self.reader()?.into_bytes(limit),
            Stream::Reading { reader, position } => {
                reader.read(*position, limit).inspect(|bytes| *position += bytes.len() as u64)
            }
            Stream::Writing { .. } => bail!("File is not opened for reading."),
        };
        bytes.with_context(|| format!("Could not read file {}", self.name))
    }

    /// The line at `start` without its ending, and where the next one starts. The position stays.
    pub fn line(&self, start: u64) -> Result<Option<(Vec<u8>, u64)>> {
        let Stream::Reading { reader, .. } = &mut self.state.lock().stream else {
            bail!("File needs to stay in read mode.");
        };
        let mut line = reader.line(start).with_context(|| format!("Could not read file {}", self.name))?;
        let next = start + line.len() as u64;
        line.pop_if(|last| *last == b'\n');
        line.pop_if(|last| *last == b'\r');
        Ok((next > start).then_some((line, next)))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.with_writer(|writer, buffering| {
            writer.get_ref().note_writing();
            writer.write_all(bytes)?;
            if buffering == Buffering::Line && bytes.contains(&b'\n') { writer.flush() } else { Ok(()) }
        })
    }

    /// What has been written so far becomes the file's content on the disk.
    pub fn flush(&self) -> Result<()> {
        self.with_writer(|writer, _| writer.flush().and_then(|()| writer.get_ref().publish()))
    }

    /// Like [`File::flush`], but a draft stays one.
    pub(super) fn empty_buffer(&self) -> Result<()> {
        self.with_writer(|writer, _| writer.flush())
    }

    fn with_writer(&self, body: impl FnOnce(&mut BufWriter<Writer>, Buffering) -> std::io::Result<()>) -> Result<()> {
        let State { stream: Stream::Writing { writer }, buffering, .. } = &mut *self.state.lock() else {
            bail!("File is not opened for writing.");
        };
        body(writer, *buffering).with_context(|| write_failure(&self.name))
    }

    pub fn is_at_end(&self) -> bool {
        match &self.state.lock().stream {
            Stream::Closed => true,
            Stream::Reading { reader, position } => !reader.size().is_ok_and(|size| *position < size),
            Stream::Writing { .. } => false,
        }
    }

    pub fn position(&self) -> Result<u64> {
        match &mut self.state.lock().stream {
            Stream::Closed => bail!("Invalid position."),
            Stream::Reading { position, .. } => Ok(*position),
            Stream::Writing { writer } => Ok(writer.get_mut().stream_position()? + writer.buffer().len() as u64),
        }
    }

    pub fn seek(&self, target: u64) -> bool {
        match &mut self.state.lock().stream {
            Stream::Reading { reader, position } if reader.can_seek(target) => {
                *position = target;
                true
            }
            Stream::Writing { writer } => writer.seek(SeekFrom::Start(target)).is_ok(),
            _ => false,
        }
    }

    pub fn buffering(&self) -> (Buffering, u64) {
        let state = self.state.lock();
        (state.buffering, state.buffer_size)
    }

    pub fn set_buffering(self: &Arc<Self>, buffering: Buffering, size: u64) -> Result<()> {
        self.filesystem.note_buffered(self);
        let mut state = self.state.lock();
        if let Stream::Writing { writer } = &mut state.stream {
            ensure!(writer.flush().is_ok(), write_failure(&self.name));
        }
        (state.buffering, state.buffer_size) = (buffering, if buffering == Buffering::None { 0 } else { size });
        state.stream = match std::mem::replace(&mut state.stream, Stream::Closed) {
            Stream::Writing { writer } => Stream::Writing { writer: state.writer_for(writer.into_parts().0) },
            other => other,
        };
        Ok(())
    }
}
