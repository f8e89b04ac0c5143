//! 7z archives, through sevenz-rust2. Their files are compressed together, in blocks.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::Mutex;
use sevenz_rust2::{Archive, BlockDecoder, Password};

use super::{Contents, Entry, FileType, MAX_DECOMPRESSED_SIZE, Reader, Storage, Tree, read_exactly};

pub const SIGNATURE: &[u8] = b"7z\xbc\xaf\x27\x1c";

/// The most memory for the list of files, in KiB.
const MAX_HEADER_SIZE: usize = 64 << 10;
/// How many bytes of a block's files are kept, since each would take unpacking the block again.
const KEPT_SIZE: u64 = 64 << 20;

struct SevenZip {
    storage: Arc<Storage>,
    archive: Archive,
    /// The index of a file, and the contents of those from it on.
    kept: Mutex<(usize, Vec<Vec<u8>>)>,
}

pub fn open(storage: &Arc<Storage>, tree: &mut Tree) -> Result<Box<dyn Contents>> {
    /// Times count tenths of a microsecond from 1601.
    const SECONDS_TO_1970: u64 = 11_644_473_600;
    let archive = Archive::read_with_memory_limit(&mut storage.reader(0), &Password::empty(), MAX_HEADER_SIZE);
    let archive = archive.map_err(describe)?;
    for (index, file) in archive.files.iter().enumerate() {
        let kind = if file.is_directory { FileType::Directory } else { FileType::File };
        let modified = (u64::from(file.last_modified_date) / 10_000_000).checked_sub(SECONDS_TO_1970);
        tree.add(index, Entry { name: &file.name, kind, size: file.size, modified })?;
    }
    Ok(Box::new(SevenZip { storage: storage.clone(), archive, kept: Mutex::default() }))
}

fn describe(error: sevenz_rust2::Error) -> anyhow::Error {
    anyhow!("the archive is damaged, has a password or is not compressed with LZMA ({error})")
}

impl SevenZip {
    /// The file, and as many of its neighbours in the block as may be kept.
    fn neighbours(&self, index: usize, block: Range<usize>) -> Range<usize> {
        let mut total = self.archive.files[index].size;
        let mut fits = |file: &usize| {
            total = total.saturating_add(self.archive.files[*file].size);
            total <= KEPT_SIZE
        };
        let after = (index + 1..block.end).take_while(&mut fits).count();
        index - (block.start..index).rev().take_while(fits).count()..index + 1 + after
    }

    fn unpack_neighbours(&self, index: usize) -> Result<(usize, Vec<Vec<u8>>)> {
        let block = self.archive.stream_map.file_block_index[index].context("the archive is damaged")?;
        let (password, mut reader) = (Password::empty(), self.storage.reader(0));
        let memory = MAX_DECOMPRESSED_SIZE >> 10;
        let decoder = BlockDecoder::new_with_memory_limit(1, memory, block, &self.archive, &password, &mut reader);
        let mut next = self.archive.stream_map.block_first_file_index[block];
        let wanted = self.neighbours(index, next..next + decoder.entry_count());
        let skipped = self.archive.files[next..wanted.start].iter().map(|file| file.size).fold(0, u64::saturating_add);
        let limit = MAX_DECOMPRESSED_SIZE as u64;
        ensure!(skipped <= limit, "it comes after {skipped} bytes that must be unpacked, and the limit is {limit}");

        let mut files = Vec::new();
        let outcome = decoder.for_each_entries(&mut |file, content: &mut dyn Read| {
            if wanted.contains(&next) {
                files.push(read_exactly(content, crate::buffer::to_size(file.size)).map_err(io::Error::other)?);
            } else {
                io::copy(content, &mut io::sink())?;
            }
            next += 1;
            Ok(next < wanted.end)
        });
        if next <= index {
            return Err(outcome.map_or_else(describe, |_| anyhow!("the archive is damaged")));
        }
        Ok((wanted.start, files))
    }

    fn unpack(&self, index: usize) -> Result<Vec<u8>> {
        let mut kept = self.kept.lock();
        if let Some(file) = kept.1.get(index.wrapping_sub(kept.0)) {
            return Ok(file.clone());
        }
        let (first, mut files) = self.unpack_neighbours(index)?;
        if files.len() == 1 {
            return Ok(files.remove(0));
        }
        *kept = (first, files);
        Ok(kept.1[index - first].clone())
    }
}

impl Contents for SevenZip {
    fn open(&self, index: usize, size: u64) -> Result<Reader> {
        Ok(Reader::Memory(if size == 0 { Vec::new() } else { self.unpack(index)? }))
    }
}
