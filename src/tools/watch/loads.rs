//! The files that a game has loaded, and which of them have changed since.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHasher};

use super::writes::{Stamp, Writes};
use crate::context;
use crate::filesystem::Observer;
use crate::host::fs;
use crate::host::time::Instant;

/// A file that is found changed must stay as it is for this long.
const QUIET: Duration = Duration::from_millis(50);
/// Saving may begin by removing or emptying the file.
const PATIENCE: Duration = Duration::from_secs(1);
/// A larger file counts as changed whenever it is saved.
const LARGEST_COMPARED: u64 = 64 << 20;
/// What these hold changes by itself.
const NOT_ON_A_DISK: [&str; 3] = ["/dev", "/proc", "/sys"];

/// A file's place in the order of first reads.
pub type Id = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Same,
    New,
    Gone,
}

pub struct Change {
    pub id: Id,
    pub contents: Contents,
    /// Whether the game has made this change itself.
    pub is_own: bool,
    /// Whether the game has written the file at any time.
    pub is_written: bool,
    pub may_be_by_program: bool,
    pub is_read_by_thread: bool,
}

struct Loaded {
    name: String,
    path: PathBuf,
    /// As last seen, and as last reported.
    seen: Option<Stamp>,
    reported: Option<Stamp>,
    digest: Option<u64>,
    is_read_by_thread: bool,
    is_recent: bool,
}

/// Files that are looked at in turn, so that a frame costs the same however many there are.
#[derive(Default)]
struct Round {
    files: Vec<Id>,
    next: usize,
    began: Option<Instant>,
}

impl Round {
    const SHORTEST: Duration = Duration::from_millis(100);

    fn take(&mut self, count: usize) -> &[Id] {
        if self.next == self.files.len() && self.began.is_none_or(|began| began.elapsed() >= Self::SHORTEST) {
            (self.next, self.began) = (0, Some(Instant::now()));
        }
        let first = self.next;
        self.next = self.files.len().min(first + count);
        &self.files[first..self.next]
    }
}

#[derive(Default)]
struct State {
    files: Vec<Loaded>,
    ids: FxHashMap<PathBuf, Id>,
    by_real_path: BTreeSet<(PathBuf, Id)>,
    /// What the main thread has read since it last asked.
    recent: Vec<Id>,
    /// The system tells of changes to these, unless it is on a disk that cannot.
    announced: Round,
    /// Those that lie outside the game's folder or behind a link.
    unannounced: Round,
    /// When to compare each file that seems to have changed.
    due: BTreeMap<Id, Instant>,
}

pub struct Loads {
    /// The game's folder, as it is named and with its links resolved.
    source: PathBuf,
    real_source: PathBuf,
    main_thread: context::Id,
    state: Mutex<State>,
    writes: Mutex<Writes>,
}

impl Loads {
    pub fn new(source: &Path, main_thread: context::Id) -> Self {
        let real_source = fs::resolved(source);
        Self { source: source.into(), real_source, main_thread, state: Mutex::default(), writes: Mutex::default() }
    }

    pub fn name_and_path(&self, id: Id) -> Option<(String, PathBuf)> {
        self.state.lock().files.get(id).map(|file| (file.name.clone(), file.path.clone()))
    }

    pub fn is_written(&self, real_path: &Path) -> bool {
        self.writes.lock().has(real_path)
    }

    /// The files that the main thread has read since the last call.
    pub fn take_reads(&self) -> Vec<Id> {
        let mut state = self.state.lock();
        let recent = std::mem::take(&mut state.recent);
        recent.iter().for_each(|&id| state.files[id].is_recent = false);
        recent
    }

    /// `announced` are the files and folders where the system has seen something happen, which is now over.
    pub fn take_changes(&self, announced: &[PathBuf]) -> Vec<Change> {
        let state = &mut *self.state.lock();
        let in_turn = [state.unannounced.take(16), state.announced.take(2)].concat();
        for id in in_turn {
            state.look_at(id);
        }
        for path in announced {
            let within = state.by_real_path.range((path.clone(), 0)..).take_while(|(file, _)| file.starts_with(path));
            for id in Vec::from_iter(within.map(|(_, id)| *id)) {
                state.expect(id, Stamp::of(&state.files[id].path), Duration::ZERO);
            }
        }
        let now = Instant::now();
        let due = Vec::from_iter(state.due.extract_if(.., |_, due| *due <= now).map(|(id, _)| id));
        due.into_iter().filter_map(|id| if state.look_at(id) { None } else { self.compare(id, state) }).collect()
    }

    fn compare(&self, id: Id, state: &mut State) -> Option<Change> {
        let (file, writes) = (&mut state.files[id], self.writes.lock());
        let real_path = fs::resolved(&file.path);
        let is_touched = std::mem::replace(&mut file.reported, file.seen.clone()) != file.seen;
        let contents = match &file.seen {
            None => Contents::Gone,
            Some(stamp) => {
                // A log may grow in every frame.
                let digest = if writes.is_open(&real_path) { None } else { digest(stamp) };
                let before = std::mem::replace(&mut file.digest, digest);
                if before == digest && (digest.is_some() || !is_touched) { Contents::Same } else { Contents::New }
            }
        };
        (is_touched || contents == Contents::New).then(|| Change {
            id,
            contents,
            is_own: writes.explain(&real_path, file.seen.as_ref()),
            is_written: writes.has(&real_path),
            may_be_by_program: file.seen.as_ref().is_some_and(|stamp| writes.had_program(stamp)),
            is_read_by_thread: file.is_read_by_thread,
        })
    }

    fn add(&self, name: &str, path: &Path) -> Option<Id> {
        let stamp = Stamp::of(path).filter(|stamp| !NOT_ON_A_DISK.iter().any(|top| stamp.path.starts_with(top)))?;
        let digest = digest(&stamp);
        let direct = path.strip_prefix(&self.source).map_or(path.into(), |inner| self.real_source.join(inner));
        let state = &mut *self.state.lock();
        let id = *state.ids.entry(path.into()).or_insert(state.files.len());
        // Another thread may have been quicker.
        if id == state.files.len() {
            let is_announced = stamp.path == direct && direct.starts_with(&self.real_source);
            if is_announced { &mut state.announced } else { &mut state.unannounced }.files.push(id);
            state.by_real_path.insert((stamp.path.clone(), id));
            let (name, path, seen) = (name.into(), path.into(), Some(stamp));
            let reported = seen.clone();
            state.files.push(Loaded { name, path, seen, reported, digest, is_read_by_thread: false, is_recent: false });
        }
        Some(id)
    }
}

impl State {
    /// Returns whether the file has changed since the last look.
    fn look_at(&mut self, id: Id) -> bool {
        let stamp = Stamp::of(&self.files[id].path);
        let has_changed = stamp != self.files[id].seen;
        if has_changed {
            self.expect(id, stamp, QUIET);
        }
        has_changed
    }

    fn expect(&mut self, id: Id, stamp: Option<Stamp>, wait: Duration) {
        let wait = if stamp.as_ref().is_none_or(|stamp| stamp.size == 0) { PATIENCE } else { wait };
        self.files[id].seen = stamp;
        self.due.insert(id, Instant::now() + wait);
    }
}

impl Observer for Loads {
    fn read(&self, name: &str, path: &Path) {
        let known = self.state.lock().ids.get(path).copied();
        let Some(id) = known.or_else(|| self.add(name, path)) else { return };
        let state = &mut *self.state.lock();
        if context::id() != self.main_thread {
            state.files[id].is_read_by_thread = true;
        } else if !std::mem::replace(&mut state.files[id].is_recent, true) {
            state.recent.push(id);
        }
    }

    fn begin_write(&self, path: &Path) {
        self.writes.lock().begin(path);
    }

    fn end_write(&self, path: &Path) {
        self.writes.lock().end(path);
    }

    fn begin_program(&self) {
        self.writes.lock().begin_program();
    }

    fn end_program(&self) {
        self.writes.lock().end_program();
    }
}

fn digest(stamp: &Stamp) -> Option<u64> {
    const PIECE: u64 = 1 << 16;
    (stamp.size <= LARGEST_COMPARED).then_some(())?;
    let mut file = fs::File::open(&stamp.path).ok()?.take(stamp.size);
    let (mut hasher, mut piece) = (FxHasher::default(), Vec::with_capacity(stamp.size.min(PIECE) as usize));
    while file.by_ref().take(PIECE).read_to_end(&mut piece).ok()? > 0 {
        hasher.write(&piece);
        piece.clear();
    }
    Some(hasher.finish())
}
