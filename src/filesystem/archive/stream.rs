//! A file that lies in one piece in an archive, and is unpacked only as far as it is read.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use deflate64::Deflate64Decoder;
use flate2::Crc;
use flate2::bufread::DeflateDecoder;

use super::{Storage, read_exactly};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    None,
    Deflate,
    Deflate64,
}

/// Where a file is, and how.
pub(super) struct Extent {
    pub storage: Arc<Storage>,
    pub bytes: Range<u64>,
    pub packing: Packing,
    pub size: u64,
    pub checksum: Option<u32>,
}

pub struct Stream {
    extent: Extent,
    unpacker: BufReader<Checked>,
    /// The bytes that were unpacked only to get back to a position.
    wasted: u64,
}

/// Fails where the file proves to be damaged.
struct Checked {
    source: Box<dyn Read + Send>,
    position: u64,
    size: u64,
    checksums: Option<(Crc, u32)>,
}

impl Extent {
    /// `start` must be 0 for a compressed file.
    fn unpacker(&self, start: u64) -> Checked {
        let first = self.bytes.start.saturating_add(start);
        let packed = self.storage.reader(first).take(self.bytes.end.saturating_sub(first));
        let source: Box<dyn Read + Send> = match self.packing {
            Packing::None => Box::new(packed),
            Packing::Deflate => Box::new(DeflateDecoder::new(packed)),
            Packing::Deflate64 => Box::new(Deflate64Decoder::with_buffer(packed)),
        };
        let checksums = self.checksum.filter(|_| start == 0).map(|expected| (Crc::new(), expected));
        Checked { source, position: start, size: self.size, checksums }
    }

    pub fn unpack(&self) -> Result<Vec<u8>> {
        read_exactly(self.unpacker(0), crate::buffer::to_size(self.size))
    }
}

impl Read for Checked {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(target)?;
        self.position += count as u64;
        if self.position > self.size || count == 0 && !target.is_empty() && self.position < self.size {
            return Err(io::Error::other("the file has the wrong size"));
        }
        if let Some((sum, expected)) = &mut self.checksums {
            sum.update(&target[..count]);
            if self.position == self.size && sum.sum() != *expected {
                return Err(io::Error::other("the checksum is wrong"));
            }
        }
        Ok(count)
    }
}

impl Stream {
    /// About what a decompressor's window and the buffers take.
    pub const MEMORY_SIZE: usize = 64 << 10;

    pub(super) fn new(extent: Extent) -> Self {
        Self { unpacker: BufReader::new(extent.unpacker(0)), extent, wasted: 0 }
    }

    pub fn size(&self) -> u64 {
        self.extent.size
    }

    /// Whether going back has taken as long as unpacking all of it would.
    pub fn is_wasteful(&self) -> bool {
        self.wasted > self.size()
    }

    pub fn unpack(&self) -> Result<Vec<u8>> {
        self.extent.unpack()
    }

    /// The bytes from `start` on.
    pub fn at(&mut self, start: u64) -> io::Result<&mut dyn BufRead> {
        let (start, end) = (start.min(self.size()), self.unpacker.get_ref().position);
        let mut position = end - self.unpacker.buffer().len() as u64;
        if self.extent.packing == Packing::None && !(position..=end).contains(&start) {
            (self.unpacker, position) = (BufReader::new(self.extent.unpacker(start)), start);
        } else if start < position {
            (self.unpacker, position) = (BufReader::new(self.extent.unpacker(0)), 0);
            self.wasted += start + Self::MEMORY_SIZE as u64;
        }
        io::copy(&mut self.unpacker.by_ref().take(start - position), &mut io::sink())?;
        Ok(&mut self.unpacker)
    }
}
