//! Archives, on the disk or in memory: the tree of their files, whatever their kind.

mod seven_zip;
mod storage;
mod stored;
mod stream;
mod zipped;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use self::storage::Storage;
pub use self::stream::Stream;
use self::stream::{Extent, Packing};
use super::{FileType, GamePath, Info, Reader};
use crate::buffer::{self, Buffer};

/// The most files and folders in one archive.
pub const MAX_ENTRIES: usize = 250_000;
/// The most bytes that one file in an archive may unpack to.
pub const MAX_DECOMPRESSED_SIZE: usize = 1 << 30;
/// The longest path in an archive, in bytes.
pub const MAX_PATH: usize = 1024;
/// A file up to this size is unpacked when it is opened.
const SMALL_FILE: u64 = 64 << 10;
/// The longest chain of symbolic links.
const MAX_LINKS: usize = 16;
/// Where macOS puts the attributes of the files that it zips.
const MACOS_ATTRIBUTES: &str = "__MACOSX";

pub struct Archive {
    storage: Arc<Storage>,
    tree: Tree,
    contents: Box<dyn Contents>,
}

/// One kind of archive.
trait Contents: Send + Sync {
    /// `index` and `size` are those with which the file was added to the [`Tree`].
    fn open(&self, index: usize, size: u64) -> Result<Reader>;
}

struct Entry<'a> {
    name: &'a str,
    kind: FileType,
    size: u64,
    modified: Option<u64>,
}

struct Tree {
    nodes: HashMap<String, Node>,
    has_legacy_names: bool,
}

struct Node {
    info: Info,
    /// `None` for a folder that has no entry of its own; else its index and its size.
    entry: Option<(usize, u64)>,
    children: Vec<String>,
}

impl Node {
    fn folder() -> Self {
        let info = Info { kind: FileType::Directory, size: Some(0), modified: Some(0) };
        Self { info, entry: None, children: Vec::new() }
    }
}

impl Tree {
    fn add(&mut self, index: usize, entry: Entry) -> Result<()> {
        self.insert(index, entry)?;
        ensure!(self.nodes.len().max(index + 1) <= MAX_ENTRIES, "it holds more than {MAX_ENTRIES} files and folders");
        Ok(())
    }

    fn insert(&mut self, index: usize, entry: Entry) -> Result<()> {
        // Some Windows tools write backslashes.
        let name = entry.name.replace('\\', "/");
        ensure!(name.len() <= MAX_PATH, "it holds a path of more than {MAX_PATH} bytes");
        let path = GamePath::new(&composed(name.strip_prefix("./").unwrap_or(&name)));
        let Some(path) = path.filter(|path| path.as_str().split('/').next() != Some(MACOS_ATTRIBUTES)) else {
            return Ok(());
        };
        let kind = if name.ends_with('/') || path.is_root() { FileType::Directory } else { entry.kind };
        let size = if kind == FileType::File { entry.size } else { 0 };
        let node = self.node_for(path.as_str());
        node.info = Info { kind, size: Some(size), modified: entry.modified };
        node.entry = Some((index, entry.size));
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
}

impl Archive {
    pub fn on_disk(path: &Path) -> Result<Self> {
        Self::new(Storage::Disk(super::reader::open_plain_file(path)?.into()))
    }

    pub fn in_memory(buffer: Buffer) -> Result<Self> {
        Self::new(Storage::Memory(buffer))
    }

    fn new(storage: Storage) -> Result<Self> {
        let storage = Arc::new(storage);
        let header = storage.bytes_at(0).unwrap_or_default();
        let mut tree = Tree { nodes: [(String::new(), Node::folder())].into(), has_legacy_names: false };
        let contents = match stored::open(&storage, &header, &mut tree) {
            Some(contents) => contents,
            None if header.starts_with(seven_zip::SIGNATURE) => seven_zip::open(&storage, &mut tree),
            None => zipped::open(&storage, &mut tree),
        }?;
        Ok(Self { storage, tree, contents })
    }

    fn node(&self, path: &str) -> Option<&Node> {
        self.tree.nodes.get(&*composed(path))
    }

    /// Whether a name is in the code page of the machine that made the archive, which zip does not record.
    pub fn has_legacy_names(&self) -> bool {
        self.tree.has_legacy_names
    }

    pub fn buffer(&self) -> Option<&Buffer> {
        match &*self.storage {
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

    /// The paths of all that is not a folder, in no order.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.tree.nodes.iter().filter(|(_, node)| node.info.kind != FileType::Directory).map(|(path, _)| &**path)
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.open(path)?.into_bytes(None)
    }

    pub fn open(&self, path: &str) -> Result<Reader> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let node = self.node(&path).context("a symbolic link leads out of the archive")?;
            match (node.info.kind, node.entry) {
                (FileType::File, Some(entry)) => return self.open_entry(entry, MAX_DECOMPRESSED_SIZE),
                (FileType::Symlink, Some(entry)) => {
                    let target = self.open_entry(entry, MAX_PATH)?.into_bytes(None)?;
                    path = link_target(&path, &String::from_utf8_lossy(&target));
                }
                _ => bail!("not a file"),
            }
        }
        bail!("symbolic links form a loop")
    }

    fn open_entry(&self, (index, size): (usize, u64), limit: usize) -> Result<Reader> {
        ensure!(size <= limit as u64, "it unpacks to {size} bytes, and the limit is {limit}");
        self.contents.open(index, size)
    }
}

impl Extent {
    fn open(self) -> Result<Reader> {
        Ok(if self.size <= SMALL_FILE {
            Reader::Memory(self.unpack()?)
        } else {
            Reader::Archived(Stream::new(self).into())
        })
    }
}

fn read_exactly(reader: impl Read, size: usize) -> Result<Vec<u8>> {
    let mut bytes = buffer::reserve(size)?;
    // A reader may test its checksum at its end, which takes a read past the last byte.
    reader.take(size as u64 + 1).read_to_end(&mut bytes).context("the archive is damaged")?;
    ensure!(bytes.len() == size, "the archive is damaged: the file has the wrong size");
    Ok(bytes)
}

/// macOS stores Korean syllables and accented letters in pieces; scripts spell them whole.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { crate::host::text::compose(name).into() }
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

#[cfg(test)]
mod tests;
