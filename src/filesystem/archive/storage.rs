//! The bytes of an archive. Every read names its position, so that threads unpack side by side.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::buffer::{Buffer, to_size};
use crate::host::fs;

pub enum Storage {
    Disk(Mutex<fs::File>),
    Memory(Buffer),
}

pub struct Cursor {
    storage: Arc<Storage>,
    position: u64,
}

impl Storage {
    pub fn reader(self: &Arc<Self>, position: u64) -> BufReader<Cursor> {
        BufReader::new(Cursor { storage: self.clone(), position })
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(match self {
            Self::Disk(file) => file.lock().metadata()?.len(),
            Self::Memory(buffer) => buffer.len() as u64,
        })
    }

    pub fn read_at(&self, target: &mut [u8], position: u64) -> io::Result<usize> {
        match self {
            Self::Disk(file) => {
                let mut file = file.lock();
                file.seek(SeekFrom::Start(position))?;
                file.read(target)
            }
            Self::Memory(buffer) => buffer.read().get(to_size(position)..).unwrap_or_default().read(target),
        }
    }

    pub fn bytes_at<const SIZE: usize>(self: &Arc<Self>, position: u64) -> io::Result<[u8; SIZE]> {
        let mut bytes = [0; SIZE];
        Cursor { storage: self.clone(), position }.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Read for Cursor {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let count = self.storage.read_at(target, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.storage.size()?.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
