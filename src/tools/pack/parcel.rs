//! The files that a player of the game receives, as a folder or as a zip to download.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::write::DeflateEncoder;
use flate2::{Compression, CrcReader};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::progress::check_interruption;
use crate::host::fs::draft::Access;
use crate::host::fs::{self, File};
use crate::tools::output::DOWNLOAD_COMMENT;

/// The start of 1980, which is the earliest time that a zip can hold.
const NO_TIME: i64 = 315_532_800;

pub struct Item {
    /// With slashes.
    pub name: String,
    pub access: Access,
    pub content: Content,
}

pub enum Content {
    Bytes(Vec<u8>),
    /// A scratch file that ends in the game's archive, after `start` bytes of anything else.
    Game {
        path: PathBuf,
        start: u64,
    },
}

impl Item {
    pub fn data(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), access: Access::Anyone, content: Content::Bytes(bytes.into()) }
    }

    pub fn inside(self, folder: &str) -> Self {
        Self { name: format!("{folder}/{}", self.name), ..self }
    }
}

impl Content {
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(&bytes[..]),
            Self::Game { path, .. } => Box::new(File::open(path)?),
        })
    }
}

/// Calls `take` for each block, unless Ctrl+C comes first.
pub fn for_each_block(mut reader: impl Read, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> Result<()> {
    let mut block = [0; 1 << 16];
    while let count @ 1.. = reader.read(&mut block)? {
        check_interruption()?;
        take(&block[..count])?;
    }
    Ok(())
}

/// The scratch files must be on the folder's disk, since they are moved.
pub fn write_folder(folder: &Path, items: &[Item]) -> Result<()> {
    for item in items {
        let path = folder.join(&item.name);
        fs::create_dir_all(path.with_file_name(""))?;
        match &item.content {
            Content::Bytes(bytes) => item.access.options().create_new(true).open(&path)?.write_all(bytes)?,
            Content::Game { path: scratch, .. } => fs::rename(scratch, &path)?,
        }
    }
    Ok(())
}

pub fn write_file(mut file: &File, item: &Item) -> Result<()> {
    for_each_block(item.content.open()?, |block| file.write_all(block))
}

pub fn write_zip(file: &File, items: &[Item]) -> Result<()> {
    let mut zip = ZipArchiveWriter::new(BufWriter::new(file));
    for item in items {
        let mode = if item.access == Access::Program { 0o100755 } else { 0o100644 };
        let entry = zip.new_file(item.name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, _) = entry.unix_permissions(mode).last_modified(UtcDateTime::from_unix(NO_TIME)).start()?;
        let summary = deflate(&item.content, &mut entry)?;
        entry.finish(summary)?;
    }
    zip.set_comment(DOWNLOAD_COMMENT);
    Ok(zip.finish()?.flush()?)
}

/// The game is compressed already, so it follows the player in the same stream as blocks that are only stored.
fn deflate(content: &Content, output: &mut impl Write) -> Result<DataDescriptorOutput> {
    let (start, size) = match content {
        Content::Bytes(bytes) => (bytes.len() as u64, bytes.len() as u64),
        Content::Game { path, start } => (*start, fs::metadata(path)?.len()),
    };
    let mut reader = CrcReader::new(content.open()?);
    let mut first = DeflateEncoder::new(Vec::new(), Compression::default());
    for_each_block(reader.by_ref().take(start), |block| first.write_all(block))?;
    // This ends on a whole byte, and leaves the stream open.
    output.write_all(&first.flush_finish()?)?;
    let mut rest = DeflateEncoder::new(output, Compression::none());
    for_each_block(&mut reader, |block| rest.write_all(block))?;
    rest.finish()?;
    Ok(DataDescriptorOutput::new(reader.crc().sum(), size))
}
