//! Gets what was appended to saves, and the names of replaced ones, from the system's cache onto the disk. Nothing
//! is damaged by a power cut before that, so it has a thread of its own and no frame waits.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::host::{fs, thread};

/// The pause between rounds, which spares the disk of a game that saves every frame.
const REST: Duration = Duration::from_secs(1);
/// How long quitting waits for the disk. The system writes what is left in its own time.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Settler {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: BTreeSet<PathBuf>,
    is_working: bool,
    is_finishing: bool,
}

impl Settler {
    /// To be called once a file has been written.
    pub fn note(self: &Arc<Self>, path: PathBuf) {
        self.note_with(path, settle);
    }

    fn note_with(self: &Arc<Self>, path: PathBuf, settle: impl Fn(BTreeSet<PathBuf>) + Send + 'static) {
        let mut state = self.state.lock();
        state.waiting.insert(path);
        if !state.is_working {
            let settler = self.clone();
            state.is_working = thread::spawn("saves", move || settler.work(settle)).is_ok();
        }
    }

    fn work(&self, settle: impl Fn(BTreeSet<PathBuf>)) {
        let mut state = self.state.lock();
        while !state.waiting.is_empty() {
            let paths = std::mem::take(&mut state.waiting);
            MutexGuard::unlocked(&mut state, || settle(paths));
            self.changed.wait_while_for(&mut state, |state| !state.is_finishing, REST);
        }
        state.is_working = false;
        self.changed.notify_all();
    }

    /// Waits for what has been written so far.
    pub fn finish(&self) {
        let mut state = self.state.lock();
        state.is_finishing = true;
        if !state.is_working {
            // Anything that is waiting has been refused a thread.
            return settle(std::mem::take(&mut state.waiting));
        }
        self.changed.notify_all();
        self.changed.wait_while_for(&mut state, |state| state.is_working, PATIENCE);
    }
}

/// Errors mean that a file is gone again, or that its file system has no such request.
fn settle(files: BTreeSet<PathBuf>) {
    // A file's name is part of its folder.
    let folders: BTreeSet<_> = files.iter().filter_map(|file| file.parent()).collect();
    for path in files.iter().map(PathBuf::as_path).chain(folders) {
        let _ = fs::sync(path);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn writes_never_wait_for_a_slow_disk_and_share_its_next_round() {
        let (settler, (started, rounds), (release, disk)) = (Arc::<Settler>::default(), channel(), channel::<()>());
        settler.note_with("first".into(), move |paths| {
            started.send(Vec::from_iter(paths)).unwrap();
            let _ = disk.recv();
        });
        assert_eq!(rounds.recv().unwrap(), [Path::new("first")]);
        for name in ["a", "b"].repeat(100) {
            settler.note(name.into());
        }
        drop(release);
        settler.finish();
        assert_eq!(Vec::from_iter(rounds), [["a", "b"].map(Path::new)]);
    }
}
