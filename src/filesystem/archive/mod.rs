//! Zip archives, on the disk or in memory. Other bytes, such as an executable, may come first.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;
use zip::read::{ZipArchiveMetadata, ZipFileEntry};
use zip::{DateTime, ZipArchive, ZipReadOptions};

use super::{FileType, GamePath, Info};
use crate::buffer::{self, Buffer};

/// The most files and folders in one archive.
pub const MAX_ENTRIES: usize = 250_000;
/// The most bytes that one file in an archive may unpack to.
pub const MAX_DECOMPRESSED_SIZE: usize = 1 << 30;
/// The longest path in an archive, in bytes.
pub const MAX_PATH: usize = 1024;
/// The longest chain of symbolic links.
const MAX_LINKS: usize = 16;
/// Where macOS puts the attributes of the files that it zips.
const MACOS_ATTRIBUTES: &str = "__MACOSX";

pub struct Archive {
    storage: Storage,
    entries: Arc<ZipArchiveMetadata>,
    nodes: HashMap<String, Node>,
    /// Whether a name is in the code page of the machine that made the archive, which zip does not record.
    pub has_legacy_names: bool,
}

enum Storage {
    Disk(Mutex<std::fs::File>),
    Memory(Buffer),
}

struct Node {
    info: Info,
    /// `None` for a folder that has no entry of its own.
    entry: Option<usize>,
    children: Vec<String>,
}

impl Node {
    fn folder() -> Self {
        let info = Info { kind: FileType::Directory, size: Some(0), modified: Some(0) };
        Self { info, entry: None, children: Vec::new() }
    }
}

impl Archive {
    pub fn on_disk(path: &Path) -> Result<Self> {
        Self::new(Storage::Disk(super::reader::open_plain_file(path)?.into()))
    }

    pub fn in_memory(buffer: Buffer) -> Result<Self> {
        Self::new(Storage::Memory(buffer))
    }

    fn new(storage: Storage) -> Result<Self> {
        let entries = ZipArchive::new(storage.cursor())?.metadata();
        let nodes = [(String::new(), Node::folder())].into();
        let mut archive = Self { storage, entries: entries.clone(), nodes, has_legacy_names: false };
        for index in 0..entries.len() {
            archive.add(index, &entries.entry(index)?)?;
            let count = archive.nodes.len().max(entries.len());
            ensure!(count <= MAX_ENTRIES, "it holds more than {MAX_ENTRIES} files and folders");
        }
        Ok(archive)
    }

    fn add(&mut self, index: usize, entry: &ZipFileEntry) -> Result<()> {
        // macOS writes UTF-8 without saying so, and some Windows tools write backslashes.
        let unicode = str::from_utf8(entry.name_raw());
        self.has_legacy_names |= unicode.is_err();
        let name = unicode.map(Cow::from).or_else(|_| entry.name())?.replace('\\', "/");
        ensure!(name.len() <= MAX_PATH, "it holds a path of more than {MAX_PATH} bytes");
        let path = GamePath::new(&composed(name.strip_prefix("./").unwrap_or(&name)));
        let Some(path) = path.filter(|path| path.as_str().split('/').next() != Some(MACOS_ATTRIBUTES)) else {
            return Ok(());
        };
        let (kind, size) = match () {
            () if name.ends_with('/') || path.is_root() => (FileType::Directory, 0),
            () if entry.is_symlink() => (FileType::Symlink, 0),
            () => (FileType::File, entry.size()),
        };
        let node = self.node_for(path.as_str());
        node.info = Info { kind, size: Some(size), modified: entry.last_modified().map(unix_time) };
        node.entry = Some(index);
        Ok(())
    }

    /// The node at `path`, made with its parents if it is new.
    fn node_for(&mut self, path: &str) -> &mut Node {
        if !self.nodes.contains_key(path) {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            self.node_for(parent).children.push(name.into());
        }
        self.nodes.entry(path.into()).or_insert_with(Node::folder)
    }

    fn node(&self, path: &str) -> Option<&Node> {
        self.nodes.get(&*composed(path))
    }

    pub fn buffer(&self) -> Option<&Buffer> {
        match &self.storage {
            Storage::Disk(_) => None,
            Storage::Memory(buffer) => Some(buffer),
        }
    }

    pub fn info(&self, path: &str, follows_symlinks: bool) -> Option<Info> {
        self.node(path).map(|node| node.info).filter(|info| follows_symlinks || info.kind != FileType::Symlink)
    }

    pub fn list(&self, path: &str, follows_symlinks: bool) -> Vec<String> {
        let is_visible = |name: &str| self.info(format!("{path}/{name}").trim_start_matches('/'), false).is_some();
        let names = self.node(path).into_iter().flat_map(|node| &node.children);
        names.filter(|name| follows_symlinks || is_visible(name)).cloned().collect()
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let node = self.node(&path).context("a symbolic link leads out of the archive")?;
            match (node.info.kind, node.entry) {
                (FileType::File, Some(index)) => return self.decompress(index, MAX_DECOMPRESSED_SIZE),
                (FileType::Symlink, Some(index)) => {
                    path = link_target(&path, &String::from_utf8_lossy(&self.decompress(index, MAX_PATH)?));
                }
                _ => bail!("not a file"),
            }
        }
        bail!("symbolic links form a loop")
    }

    fn decompress(&self, index: usize, limit: usize) -> Result<Vec<u8>> {
        let (entry, mut cursor) = (self.entries.entry(index)?, self.storage.cursor());
        let size = entry.size();
        ensure!(size <= limit as u64, "it unpacks to {size} bytes, and the limit is {limit}");
        let mut bytes = buffer::reserve(size as usize)?;
        // The checksum is tested at the end of the entry, which takes a read past its last byte.
        let mut reader = entry.with_reader(&mut cursor, ZipReadOptions::new())?.take(size + 1);
        reader.read_to_end(&mut bytes).context("the archive is damaged")?;
        ensure!(bytes.len() as u64 == size, "the archive is damaged: the file has the wrong size");
        Ok(bytes)
    }
}

/// macOS stores Korean syllables and accented letters in pieces; scripts spell them whole.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// Steps above the root are kept, so that the result names nothing.
fn link_target(link: &str, target: &str) -> String {
    let mut parts: Vec<_> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

/// Zip records no time zone, so the time counts as UTC.
fn unix_time(time: DateTime) -> u64 {
    const DAYS_TO_1970: u64 = 719_468;
    // With years that start in March, leap days come last.
    let (year, month) = (u64::from(time.year()) - u64::from(time.month() < 3), (u64::from(time.month()) + 9) % 12);
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + u64::from(time.day()) - 1;
    let hours = (days - DAYS_TO_1970) * 24 + u64::from(time.hour());
    (hours * 60 + u64::from(time.minute())) * 60 + u64::from(time.second())
}

/// A position of its own in a shared [`Storage`], so that threads unpack side by side.
struct Cursor<'a> {
    storage: &'a Storage,
    position: u64,
}

impl Storage {
    fn cursor(&self) -> BufReader<Cursor<'_>> {
        BufReader::new(Cursor { storage: self, position: 0 })
    }

    fn len(&self) -> io::Result<u64> {
        Ok(match self {
            Self::Disk(file) => file.lock().metadata()?.len(),
            Self::Memory(buffer) => buffer.len() as u64,
        })
    }
}

impl Read for Cursor<'_> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let count = match self.storage {
            Storage::Disk(file) => {
                let mut file = file.lock();
                file.seek(SeekFrom::Start(self.position))?;
                file.read(target)?
            }
            Storage::Memory(buffer) => buffer.read().get(self.position as usize..).unwrap_or_default().read(target)?,
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.storage.len()?.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

#[cfg(test)]
mod tests;
