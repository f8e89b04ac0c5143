//! A game's threads, and the channels between them. `T` is the type of a message.

mod channel;
mod ending;
mod worker;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use anyhow::{Context as _, Result, ensure};
use parking_lot::Mutex;

pub use channel::Channel;
use ending::Census;
pub use ending::{Activity, Phase, Wait, is_worker};
pub use worker::Worker;

use crate::context::{Context, Id};
use crate::host::thread::{LARGE_STACK, spawn_with_stack};
use crate::host::turns::{self, Signal};

/// The most threads that a game may run at once.
const MAX_THREADS: usize = 1024;

/// The threads and channels of one run of a game.
pub struct Threads<T: 'static> {
    status: Mutex<Status>,
    thread_ended: Signal,
    phase_changed: Signal,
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
            thread_ended: Signal::default(),
            phase_changed: Signal::default(),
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

    /// Runs a script as `worker`, unless that is running already. `load` makes it, with a new context, and each call of
    /// it is a turn, which returns whether it needs another. With `takes_turns` it gets no thread of its own.
    ///
    /// `report` gets its error before the worker counts as ended, so that waiting for a worker also waits for the report.
    pub fn start<Script: FnMut() -> Result<bool> + 'static>(
        self: &Arc<Self>,
        worker: &Arc<Worker>,
        takes_turns: bool,
        load: impl FnOnce(Context) -> Result<Script> + Send + 'static,
        report: impl Fn(&str) + Send + 'static,
    ) -> Result<bool> {
        let mut status = self.status.lock();
        ensure!(status.running < MAX_THREADS, "Could not start a thread: {MAX_THREADS} are running already");
        let (threads, this, id) = (self.clone(), worker.clone(), Id::unique());
        let prepare = move || {
            let mut context = Context::new(id);
            context.enter(ending::begin_work);
            let (mut load, mut script) = (Some(|| load(context)), None);
            move || {
                let outcome = this.attempt(|| {
                    // Held here, it is closed before the worker counts as ended.
                    let mut running = match load.take() {
                        Some(load) => load()?,
                        None => script.take().expect("only a script that goes on gets another turn"),
                    };
                    // A stuck thread has to be left behind, but one that takes turns can be dropped.
                    let goes_on = running()? && threads.phase() < Phase::Over;
                    script = goes_on.then_some(running);
                    Ok(goes_on)
                });
                threads.end_turn(&this, outcome.inspect_err(|failure| report(failure)))
            }
        };
        let spawn = || {
            if takes_turns {
                turns::start(prepare());
                return Ok(());
            }
            // Lua's parser and pattern matcher recurse on the stack.
            spawn_with_stack(&worker.name.replace('\0', ""), LARGE_STACK, || _ = prepare()()).map(drop)
        };
        let started = worker.begin(id, spawn).context("Could not start a thread")?;
        status.running += usize::from(started);
        Ok(started)
    }

    /// Returns whether the worker goes on.
    fn end_turn(&self, worker: &Worker, outcome: Result<bool, String>) -> bool {
        match outcome {
            Ok(true) => return true,
            Ok(false) => {}
            Err(failure) => self.status.lock().last_failure = Some(failure),
        }
        self.note_end(worker);
        false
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
