//! The files that a game sees: its source, its save folder and what it mounts, as one tree.

mod anywhere;
pub mod archive;
mod disk;
mod file;
mod folder;
mod identity;
mod journal;
mod libraries;
mod locate;
mod mount;
mod observer;
mod open_file;
mod packed;
mod path;
mod reader;
mod save;
pub mod script;
mod settle;
mod spelling;
mod usage;
mod writer;
mod writing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use anyhow::{Context, Result, anyhow, bail, ensure};
use parking_lot::{Mutex, RwLock};

use archive::Archive;
use disk::Disk;
pub use file::{File, Mode};
pub use journal::Journal;
pub use locate::locate_game;
use mount::{Mount, Source};
pub use observer::Observer;
pub use packed::Packed;
pub use path::{GamePath, extension, portable_text};
use reader::Reader;
use save::SaveFolder;
use spelling::Spellings;
pub use usage::{Reach, Usage};

use crate::buffer::Buffer;
use crate::host::platform::PLATFORM;
use crate::named::named_enum;

pub struct FileData {
    pub name: String,
    pub buffer: Buffer,
}

named_enum! {
    pub enum FileType("file type") { File = "file", Directory = "directory", Symlink = "symlink", Other = "other" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Info {
    pub kind: FileType,
    pub size: Option<u64>,
    /// Seconds since 1970.
    pub modified: Option<u64>,
}

pub struct Filesystem {
    /// Every save folder lies in here.
    app_data: PathBuf,
    /// In the order in which they are searched. Replaced whole, so that no read holds the lock.
    mounts: RwLock<Arc<Vec<Arc<Mount>>>>,
    source: OnceLock<String>,
    save: RwLock<Option<Arc<SaveFolder>>>,
    other_write_folder: RwLock<Option<Arc<SaveFolder>>>,
    fused: OnceLock<bool>,
    follows_symlinks: AtomicBool,
    /// Paths outside the game that the player has offered to it.
    offered: Mutex<BTreeSet<String>>,
    /// Files that may hold bytes which are not on the disk yet.
    buffered: Mutex<Vec<Weak<File>>>,
    disk: Arc<Disk>,
    spellings: Mutex<Spellings>,
    /// Present while a recording needs to know which saves the game looks at.
    usage: OnceLock<Arc<Usage>>,
    pub journal: Arc<Journal>,
}

impl Filesystem {
    pub fn new(app_data: PathBuf) -> Self {
        Self {
            app_data,
            mounts: RwLock::default(),
            source: OnceLock::new(),
            save: RwLock::default(),
            other_write_folder: RwLock::default(),
            fused: OnceLock::new(),
            follows_symlinks: AtomicBool::new(true),
            offered: Mutex::default(),
            buffered: Mutex::default(),
            disk: Arc::default(),
            spellings: Mutex::default(),
            usage: OnceLock::new(),
            journal: Arc::default(),
        }
    }

    /// A game's own files, with no save folder.
    pub fn of_game(source: &str) -> Result<Self> {
        let files = Self::new(PathBuf::new());
        files.set_source(source).map(|()| files)
    }

    pub fn app_data(&self) -> &Path {
        &self.app_data
    }

    /// Where the runtime keeps what it knows about games.
    pub fn records(&self, kind: &str) -> PathBuf {
        self.app_data.join(PLATFORM.saves_folder).join(format!(".runtime-{kind}"))
    }

    /// Only the first call counts.
    pub fn set_fused(&self, fused: bool) {
        self.fused.get_or_init(|| fused);
    }

    pub fn is_fused(&self) -> bool {
        self.fused.get() == Some(&true)
    }

    pub fn set_follows_symlinks(&self, follows: bool) {
        self.follows_symlinks.store(follows, Ordering::Relaxed);
    }

    pub fn follows_symlinks(&self) -> bool {
        self.follows_symlinks.load(Ordering::Relaxed)
    }

    pub fn set_source(&self, source: &str) -> Result<()> {
        let mount = Mount::new(source, GamePath::ROOT, Source::at(source.as_ref(), None)?);
        ensure!(self.source.set(source.into()).is_ok(), "It is already set");
        self.attach(mount, true);
        Ok(())
    }

    /// The same files to read, but for the saves.
    pub fn without_saves(&self) -> Self {
        let saves = Some(self.save_directory()).filter(|saves| saves != self.source());
        let mounts = self.mounts().iter().filter(|mount| Some(&mount.origin) != saves.as_ref()).cloned().collect();
        Self { mounts: RwLock::new(Arc::new(mounts)), ..Self::new(PathBuf::new()) }
    }

    pub fn source(&self) -> &str {
        self.source.get().map_or("", String::as_str)
    }

    /// The folder that the game's folder or archive is in.
    pub fn source_base(&self) -> String {
        Path::new(self.source()).parent().map(portable_text).unwrap_or_default()
    }

    /// The folder that holds the game's save folder.
    fn saves_parent(&self) -> PathBuf {
        self.games_in(&self.app_data)
    }

    fn games_in(&self, parent: &Path) -> PathBuf {
        if self.is_fused() { parent.into() } else { parent.join(PLATFORM.saves_folder) }
    }

    /// Chooses the save folder, and searches it last if `append` is set, otherwise first.
    pub fn set_identity(&self, identity: &str, append: bool) -> Result<()> {
        let folder = Arc::new(SaveFolder::new(&self.saves_parent(), identity)?);
        self.other_write_folder.write().take();
        let mut save = self.save.write();
        if let Some(old) = save.replace(folder.clone()) {
            // A game may be run from its own save folder.
            self.detach(|mount| mount.origin == old.location() && mount.origin != self.source());
        }
        if !identity.is_empty() {
            let location = folder.location();
            let source = Source::folder(location.as_ref(), Some(self.disk.clone()));
            self.attach(Mount { is_writable: true, ..Mount::new(location, GamePath::ROOT, source) }, append);
        }
        Ok(())
    }

    pub fn identity(&self) -> String {
        self.save.read().as_ref().map(|save| save.identity().into()).unwrap_or_default()
    }

    pub fn save_directory(&self) -> String {
        self.save.read().as_ref().map(|save| save.location().into()).unwrap_or_default()
    }

    pub fn save_directory_of(&self, identity: &str) -> Result<String> {
        Ok(SaveFolder::new(&self.saves_parent(), identity)?.location().into())
    }

    /// Lets the game mount a file or folder that the player has dropped on it.
    pub fn offer(&self, path: &Path) {
        self.offered.lock().insert(portable_text(path));
    }

    /// Mounts an archive or folder from the save folder, or one that was offered.
    pub fn mount(&self, name: &str, point: &str, append: bool) -> Option<()> {
        self.mount_path(&self.mountable(name)?, point, append).ok()
    }

    pub fn mount_buffer(&self, archive: Buffer, name: &str, point: &str, append: bool) -> Option<()> {
        self.attach(
            Mount::new(name, GamePath::new(point)?, Source::Archive(Archive::in_memory(archive).ok()?)),
            append,
        );
        Some(())
    }

    pub fn unmount(&self, name: &str) -> bool {
        self.detach(|mount| mount.origin == name && mount.source.buffer().is_some())
            || self.mountable(name).is_some_and(|origin| self.unmount_path(&origin))
    }

    pub fn unmount_buffer(&self, archive: &Buffer) -> bool {
        self.detach(|mount| mount.source.buffer().is_some_and(|buffer| buffer.address() == archive.address()))
    }

    /// Where `name` is on the disk, if the game may mount it.
    fn mountable(&self, name: &str) -> Option<String> {
        if self.offered.lock().contains(name) || (self.is_fused() && name == self.source_base()) {
            return Some(name.into());
        }
        let path = GamePath::new(name).filter(|path| !path.is_root())?;
        let (mount, _) = self.find(&path)?;
        // This could not work once the game is zipped.
        (mount.origin != self.source()).then(|| self.disk_path(name))?.as_deref().map(portable_text)
    }

    /// Mounting the same thing again changes nothing.
    fn attach(&self, mount: Mount, append: bool) {
        *self.spellings.lock() = Spellings::default();
        let mut mounts = self.mounts.write();
        if mounts.iter().all(|known| known.origin != mount.origin) {
            let index = if append { mounts.len() } else { 0 };
            Arc::make_mut(&mut mounts).insert(index, Arc::new(mount));
        }
    }

    fn detach(&self, matches: impl Fn(&Mount) -> bool) -> bool {
        let mut mounts = self.mounts.write();
        let index = mounts.iter().position(|mount| matches(mount));
        index.map(|index| Arc::make_mut(&mut mounts).remove(index)).is_some()
    }

    fn mounts(&self) -> Arc<Vec<Arc<Mount>>> {
        self.mounts.read().clone()
    }

    fn find(&self, path: &GamePath) -> Option<(Arc<Mount>, Info)> {
        let follows = self.follows_symlinks();
        self.note_use(Reach::Entry, || self.save_path(path));
        self.mounts().iter().find_map(|mount| mount.info(path, follows).map(|info| (mount.clone(), info)))
    }

    pub fn info(&self, name: &str) -> Option<Info> {
        self.find(&GamePath::new(name)?).map(|(_, info)| info)
    }

    /// Whether the name stands for something other than a folder.
    pub fn has_file(&self, name: &str) -> bool {
        self.info(name).is_some_and(|info| info.kind != FileType::Directory)
    }

    /// The folder or archive that provides `name`.
    pub fn origin_of(&self, name: &str) -> Option<String> {
        self.find(&GamePath::new(name)?).map(|(mount, _)| mount.origin.clone())
    }

    /// Where `name` is on the disk, unless it comes from an archive.
    pub fn disk_path(&self, name: &str) -> Option<PathBuf> {
        let path = GamePath::new(name)?;
        let found = self.find(&path)?.0.disk_path(&path)?;
        self.note_use(Reach::Tree, || Some(found.clone()));
        self.disk.conclude(&found);
        Some(found)
    }

    /// The names in a folder, from all mounts, sorted.
    pub fn list(&self, name: &str) -> BTreeSet<String> {
        let Some(path) = GamePath::new(name) else { return BTreeSet::new() };
        self.mounts().iter().flat_map(|mount| mount.list(&path, self.follows_symlinks())).collect()
    }

    /// Every read of a game's file starts here.
    fn open(&self, name: &str) -> Result<Reader> {
        let Some((path, (mount, _))) = GamePath::new(name).and_then(|path| self.find(&path).map(|found| (path, found)))
        else {
            bail!("Could not open file {name}. Does not exist.{}", self.spelling_hint(name));
        };
        self.note_read(path.as_str(), || mount.disk_path(&path));
        mount.open(&path).map_err(|cause| open_error(name, cause))
    }

    /// Reads a file, or its first `limit` bytes.
    pub fn read(&self, name: &str, limit: Option<u64>) -> Result<Vec<u8>> {
        self.open(name)?.into_bytes(limit).with_context(|| format!("Could not read file {name}"))
    }

    /// From now on, tells `usage` what the game looks at in its save folder.
    pub fn report_to(&self, usage: Arc<Usage>) {
        self.usage.get_or_init(|| usage);
    }

    pub fn note_use(&self, reach: Reach, path: impl FnOnce() -> Option<PathBuf>) {
        if let Some(usage) = self.usage.get() {
            path().into_iter().for_each(|path| usage.note(path, reach));
        }
    }

    pub fn save_path(&self, path: &GamePath) -> Option<PathBuf> {
        self.save.read().as_ref()?.resolve(path, true)
    }
}

fn open_error(name: &str, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("Could not open file {name} ({cause:#})")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_dropped_can_be_reached_outside_the_game() {
        let outside = tempfile::tempdir().unwrap();
        let files = Arc::new(Filesystem::new(PathBuf::new()));
        let file = File::dropped(files.clone(), outside.path().join("map.txt"));
        assert!(file.open(Mode::Write).unwrap() && file.write(b"level").is_ok() && file.close());
        assert_eq!(file.read(None).unwrap(), b"level");

        let folder = portable_text(outside.path());
        assert!(files.mount(&folder, "dropped", false).is_none());
        files.offer(outside.path());
        files.mount(&folder, "dropped", false).unwrap();
        assert_eq!(files.read("dropped/map.txt", None).unwrap(), b"level");
        assert!(files.unmount(&folder) && files.info("dropped").is_none());
    }
}
