//! Reading one open file, wherever it is kept.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::archive::Stream;
use crate::buffer::{self, MAX_SIZE, to_size};
use crate::host::fs;

/// Every read names its position, so that a file and its line iterators each keep their own.
pub enum Reader {
    Disk { stream: BufReader<fs::File>, position: u64 },
    Memory(Vec<u8>),
    Archived(Box<Stream>),
}

/// Opens a file for reading. Opening a pipe or a device could block for ever.
pub fn open_plain_file(path: &Path) -> Result<fs::File> {
    ensure!(fs::metadata(path)?.is_file(), "not a file");
    Ok(fs::File::open(path)?)
}

impl Reader {
    pub fn on_disk(path: &Path) -> Result<Self> {
        Ok(Self::Disk { stream: BufReader::new(open_plain_file(path)?), position: 0 })
    }

    pub fn memory_size(&self) -> usize {
        match self {
            Self::Disk { stream, .. } => stream.capacity(),
            Self::Memory(bytes) => bytes.len(),
            Self::Archived(_) => Stream::MEMORY_SIZE,
        }
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(match self {
            Self::Disk { stream, .. } => stream.get_ref().metadata()?.len(),
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Archived(stream) => stream.size(),
        })
    }

    /// A file on the disk may yet grow, so any position in it is valid.
    pub fn can_seek(&self, position: u64) -> bool {
        matches!(self, Self::Disk { .. }) || self.size().is_ok_and(|size| position <= size)
    }

    pub fn into_bytes(mut self, limit: Option<u64>) -> Result<Vec<u8>> {
        match self {
            Self::Memory(bytes) if limit.is_none() => Ok(bytes),
            _ => self.read(0, limit),
        }
    }

    /// Up to `limit` bytes from `start` on.
    pub fn read(&mut self, start: u64, limit: Option<u64>) -> Result<Vec<u8>> {
        // Short reads skip the system call that asks for the size.
        const SHORT: u64 = 1 << 12;
        let count = match limit {
            Some(limit) if limit <= SHORT => limit,
            _ => self.size()?.saturating_sub(start).min(limit.unwrap_or(u64::MAX)),
        };
        let mut bytes = buffer::reserve(count.try_into()?)?;
        self.fill(start, &mut bytes, |stream, bytes| stream.take(count).read_to_end(bytes))?;
        Ok(bytes)
    }

    /// The line at `start`, with its ending.
    pub fn line(&mut self, start: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.fill(start, &mut bytes, |stream, bytes| stream.take(MAX_SIZE as u64).read_until(b'\n', bytes))?;
        Ok(bytes)
    }

    fn fill(
        &mut self,
        start: u64,
        bytes: &mut Vec<u8>,
        read: impl FnOnce(&mut dyn BufRead, &mut Vec<u8>) -> io::Result<usize>,
    ) -> Result<usize> {
        match self {
            Self::Disk { stream, position } => {
                stream.seek_relative(start.wrapping_sub(*position) as i64)?;
                let result = read(stream, bytes);
                *position = start + bytes.len() as u64;
                Ok(result?)
            }
            Self::Memory(all) => Ok(read(&mut all.get(to_size(start)..).unwrap_or_default(), bytes)?),
            Self::Archived(stream) if stream.is_wasteful() => {
                *self = Self::Memory(stream.unpack()?);
                crate::memory::note_growth(self.memory_size());
                self.fill(start, bytes, read)
            }
            Self::Archived(stream) => {
                stream.at(start).and_then(|rest| read(rest, bytes)).context("the archive is damaged")
            }
        }
    }
}
