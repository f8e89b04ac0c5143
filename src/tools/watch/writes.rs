//! Tells the changes that a game makes to files from those of its author.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::host::fs;
use crate::host::time::SystemTime;

/// A file's time comes from a coarser clock.
const CLOCK_SLACK: Duration = Duration::from_millis(20);
/// How long a program that the game does not wait for is taken to run.
const PROGRAM_TIME: Duration = Duration::from_secs(1);
const KEPT_PROGRAMS: usize = 256;

/// Differs once a file has been saved, or a link leads to another.
#[derive(Clone, PartialEq)]
pub struct Stamp {
    /// With its links resolved.
    pub path: PathBuf,
    pub size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` unless there is a plain file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { path: fs::resolved(path), size: metadata.len(), modified: metadata.modified().ok() })
    }
}

#[derive(Default)]
struct Written {
    writers: usize,
    /// As the last writer left it.
    stamp: Option<Stamp>,
}

/// Its questions take paths with their links resolved.
#[derive(Default)]
pub struct Writes {
    files: FxHashMap<PathBuf, Written>,
    programs: VecDeque<Range<SystemTime>>,
}

impl Writes {
    pub fn begin(&mut self, path: &Path) {
        self.files.entry(fs::resolved(path)).or_default().writers += 1;
    }

    pub fn end(&mut self, path: &Path) {
        let file = self.files.entry(fs::resolved(path)).or_default();
        *file = Written { writers: file.writers.saturating_sub(1), stamp: Stamp::of(path) };
    }

    pub fn begin_program(&mut self) {
        if self.programs.len() == KEPT_PROGRAMS {
            self.programs.pop_front();
        }
        let now = SystemTime::now();
        self.programs.push_back(now - CLOCK_SLACK..now + PROGRAM_TIME);
    }

    pub fn end_program(&mut self) {
        if let Some(span) = self.programs.back_mut() {
            span.end = SystemTime::now() + CLOCK_SLACK;
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.files.get(path).is_some_and(|file| file.writers > 0)
    }

    /// Whether it is the game's doing that the file is as `stamp` says.
    pub fn explain(&self, path: &Path, stamp: Option<&Stamp>) -> bool {
        self.files.get(path).is_some_and(|file| file.writers > 0 || file.stamp.as_ref() == stamp)
    }

    /// Whether the file was saved while a program of the game's ran.
    pub fn had_program(&self, stamp: &Stamp) -> bool {
        stamp.modified.is_some_and(|time| self.programs.iter().any(|span| span.contains(&time)))
    }
}
