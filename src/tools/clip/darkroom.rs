//! Does the slow work on a clip's pictures, on a thread of its own if there is one.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::file::ClipFile;
use super::recent::Recent;
use super::{Picture, Ticks};
use crate::host::thread::{self, Thread};
use crate::tools::console::Notice;
use crate::tools::output::Output;

/// How many jobs may wait. Each may hold a picture.
const QUEUE: usize = 4;

type Job = Box<dyn FnOnce(&mut Bench) + Send>;

/// What the jobs work on.
struct Bench {
    file: Option<ClipFile>,
    recent: Option<Recent>,
    /// The thread that saves the last seconds.
    saver: Option<Thread<()>>,
}

pub struct Darkroom {
    bench: Arc<Mutex<Bench>>,
    /// `None` without a thread.
    jobs: Option<SyncSender<Job>>,
    unfinished: Arc<AtomicUsize>,
}

impl Darkroom {
    pub fn open(keeps_recent: bool) -> Self {
        let bench = Arc::new(Mutex::new(Bench { file: None, recent: keeps_recent.then(Recent::default), saver: None }));
        let ((jobs, queue), unfinished) = (mpsc::sync_channel::<Job>(QUEUE), Arc::new(AtomicUsize::new(0)));
        let (shared, count) = (bench.clone(), unfinished.clone());
        let work = move || {
            for job in queue {
                job(&mut shared.lock());
                count.fetch_sub(1, Relaxed);
            }
        };
        Self { bench, jobs: thread::spawn("clip", work).is_ok().then_some(jobs), unfinished }
    }

    /// Waits while the queue is full.
    fn order(&self, job: impl FnOnce(&mut Bench) + Send + 'static) {
        let Some(jobs) = &self.jobs else { return job(&mut self.bench.lock()) };
        self.unfinished.fetch_add(1, Relaxed);
        // `flush` reports a thread that has ended.
        jobs.send(Box::new(job)).ok();
    }

    pub fn has_room(&self) -> bool {
        self.unfinished.load(Relaxed) < QUEUE
    }

    /// Only the first call counts.
    pub fn write_to(&self, output: Output) {
        self.order(|bench| _ = bench.file.get_or_insert_with(|| ClipFile::new(output)));
    }

    pub fn add(&self, picture: Picture) {
        self.order(|bench| {
            bench.recent.iter_mut().for_each(|recent| recent.add(&picture));
            if let Some(file) = &mut bench.file {
                file.add(picture);
            }
        });
    }

    pub fn save_recent(&self, end: Ticks, notice: Notice) {
        self.order(move |bench| {
            // Each save holds on to its pictures, so there is one at a time.
            if bench.saver.as_ref().is_some_and(|saver| !saver.is_finished()) {
                return notice.post("The last clip is still being saved");
            }
            let Some(excerpt) = bench.recent.as_ref().map(|recent| recent.until(end)) else { return };
            notice.show("Saving a clip...");
            let save = move || match excerpt.save() {
                Ok((path, seconds)) => notice.post(&format!("Saved the last {seconds:.1} s as {}", path.display())),
                Err(error) => notice.post(&format!("warning: the clip was not saved: {error:#}")),
            };
            bench.saver = thread::spawn("save clip", save.clone()).map_err(|_| save()).ok();
        });
    }

    /// Waits until all is written, and tells how `--clip` has fared.
    pub fn flush(&self, end: Ticks) -> Result<()> {
        let (answer, answered) = mpsc::channel();
        self.order(move |bench| {
            bench.saver.take().map(Thread::join);
            answer.send(bench.file.as_mut().map_or(Ok(()), |file| file.flush(end))).ok();
        });
        answered.recv().context("Internal error in the runtime: the thread for clips has ended")?
    }
}
