//! A game's threads, and the channels between them. `T` is the type of a message.

mod channel;
mod ending;
mod worker;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use anyhow::{Context as _, Result, ensure};
use parking_lot::{Condvar, Mutex};

pub use channel::Channel;
use ending::Census;
pub use ending::{Activity, Phase, Wait, is_worker};
pub use worker::Worker;

use crate::context::{Context, Id};
use crate::host::thread::{LARGE_STACK, spawn_with_stack};

/// The most threads that a game may run at once.
const MAX_THREADS: usize = 1024;

/// The threads and channels of one run of a game.
pub struct Threads<T: 'static> {
    status: Mutex<Status>,
    thread_ended: Condvar,
    phase_changed: Condvar,
    channels: Mutex<Vec<Weak<Channel<T>>>>,
    named: Mutex<HashMap<Vec<u8>, Arc<Channel<T>>>>,
}

#[derive(Default)]
struct Status {
    phase: Phase,
    running: usize,
    census: Census,
    last_failure: Option<String>,
}

impl<T: Clone + Send> Threads<T> {
    pub fn new() -> Self {
        Self {
            status: Mutex::default(),
            thread_ended: Condvar::new(),
            phase_changed: Condvar::new(),
            channels: Mutex::default(),
            named: Mutex::default(),
        }
    }

    pub fn new_channel(&self) -> Arc<Channel<T>> {
        let (channel, mut channels) = (Arc::new(Channel::new()), self.channels.lock());
        if channels.len() == channels.capacity() {
            channels.retain(|channel| channel.strong_count() > 0);
            let living = channels.len();
            channels.reserve(living);
        }
        channels.push(Arc::downgrade(&channel));
        channel
    }

    pub fn named_channel(&self, name: &[u8]) -> Arc<Channel<T>> {
        let mut named = self.named.lock();
        named.get(name).cloned().unwrap_or_else(|| named.entry(name.into()).or_insert(self.new_channel()).clone())
    }

    pub fn phase(&self) -> Phase {
        self.status.lock().phase
    }

    pub fn is_any_running(&self) -> bool {
        self.status.lock().running > 0
    }

    /// The error of the thread that failed most recently.
    pub fn last_failure(&self) -> Option<String> {
        self.status.lock().last_failure.clone()
    }

    /// Runs `body` as `worker`, with a new context, unless that is running already. `report` gets its error before the
    /// worker counts as ended, so that waiting for a worker also waits for the report.
    pub fn start(
        self: &Arc<Self>,
        worker: &Arc<Worker>,
        body: impl FnOnce(Context) -> Result<()> + Send + 'static,
        report: impl FnOnce(&str) + Send + 'static,
    ) -> Result<bool> {
        let mut status = self.status.lock();
        ensure!(status.running < MAX_THREADS, "Could not start a thread: {MAX_THREADS} are running already");
        let (threads, this, id) = (self.clone(), worker.clone(), Id::unique());
        let run = move || {
            let mut context = Context::new(id);
            context.enter(ending::begin_work);
            if let Some(failure) = this.attempt(|| body(context)) {
                report(&failure);
                threads.status.lock().last_failure = Some(failure);
            }
            threads.note_end(&this);
        };
        // Lua's parser and pattern matcher recurse on the stack.
        let spawn = || spawn_with_stack(&worker.name.replace('\0', ""), LARGE_STACK, run);
        let started = worker.begin(id, spawn).context("Could not start a thread")?;
        status.running += usize::from(started);
        Ok(started)
    }

    fn note_end(&self, worker: &Worker) {
        let mut status = self.status.lock();
        status.running -= 1;
        worker.end();
        self.thread_ended.notify_all();
        let was_last = status.running == 0;
        drop(status);
        if was_last {
            self.for_each_channel(Channel::wake);
        }
    }

    fn for_each_channel(&self, visit: fn(&Channel<T>)) {
        let channels = self.channels.lock().clone();
        channels.iter().filter_map(Weak::upgrade).for_each(|channel| visit(&channel));
    }
}
