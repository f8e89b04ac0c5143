//! Which files of a folder have been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

use crate::filesystem::portable_text;
use crate::host::time::Instant;
use crate::host::{fs, platform};

/// Saving takes several steps, so a file counts as saved once it has been left alone for this long.
const QUIET: Duration = Duration::from_millis(25);

pub struct Changes {
    folder: PathBuf,
    /// When each path last changed.
    pending: Arc<Mutex<BTreeMap<PathBuf, Instant>>>,
    _watcher: RecommendedWatcher,
}

impl Changes {
    pub fn watch(folder: &Path) -> Result<Self> {
        // Some systems report paths with their links resolved.
        let folder = fs::canonicalize(folder)?;
        let pending = Arc::<Mutex<BTreeMap<_, _>>>::default();
        let noted = pending.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) => noted.lock().extend(event.paths.into_iter().map(|path| (path, Instant::now()))),
            Err(error) => eprintln!("warning: a change may be missed: {error}"),
        })?;
        watcher
            .watch(&folder, RecursiveMode::Recursive)
            .with_context(|| format!("Cannot watch {}", folder.display()))?;
        if platform::MAY_WATCH_ONLY_OPENED_FOLDERS {
            ignore::WalkBuilder::new(&folder).standard_filters(false).hidden(true).build().for_each(drop);
        }
        Ok(Self { folder, pending, _watcher: watcher })
    }

    /// The files and folders where something has happened since the last call, and is now over.
    pub fn take(&self) -> Vec<PathBuf> {
        self.pending.lock().extract_if(.., |_, changed| changed.elapsed() >= QUIET).map(|(path, _)| path).collect()
    }

    /// The names, within the folder, of the files at `paths` that `counts`.
    pub fn names_at(&self, paths: &[PathBuf], counts: impl Fn(&Path) -> bool) -> Vec<String> {
        // A folder that is moved in brings files that no event names.
        let found = paths.iter().flat_map(|path| ignore::WalkBuilder::new(path).standard_filters(false).build());
        let files = found.flatten().filter(|entry| fs::is_file(entry.path()) && counts(entry.path()));
        let mut names: Vec<_> = files.filter_map(|entry| self.name_of(entry.path())).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Whether anything that may be packed has been saved, moved or removed. It waits until all of that is over.
    pub fn take_any(&self) -> bool {
        let is_rules = |path: &Path| path.ends_with(".packignore") || path.ends_with(".gitignore");
        let mut pending = self.pending.lock();
        pending.retain(|path, _| is_rules(path) || self.name_of(path).is_some());
        pending.values().all(|changed| changed.elapsed() >= QUIET) && !std::mem::take(&mut *pending).is_empty()
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        let name = portable_text(path.strip_prefix(&self.folder).ok()?);
        // Editors and version control keep their own files under hidden names.
        (!name.split('/').any(|part| part.starts_with('.'))).then_some(name)
    }
}
