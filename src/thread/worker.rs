//! Something that can be run on a thread, again and again.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use crate::context;
use crate::host::turns::Signal;

pub struct Worker {
    pub name: String,
    state: Mutex<State>,
    ended: Signal,
}

#[derive(Default)]
struct State {
    running_as: Option<context::Id>,
    error: Option<String>,
}

impl Worker {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), state: Mutex::default(), ended: Signal::default() }
    }

    pub fn is_running(&self) -> bool {
        self.state.lock().running_as.is_some()
    }

    /// Why the latest run failed.
    pub fn error(&self) -> Option<String> {
        self.state.lock().error.clone()
    }

    /// Returns whether it has ended. With `is_asking`, that is all that this does.
    pub fn wait(&self, is_asking: bool) -> Result<bool> {
        let mut state = self.state.lock();
        ensure!(state.running_as != Some(context::id()), "A thread cannot wait for itself");
        self.ended.wait_while(&mut state, None, |state| state.running_as.is_some() && !is_asking);
        Ok(state.running_as.is_none())
    }

    /// False if the worker is running already.
    pub(super) fn begin<T>(&self, id: context::Id, spawn: impl FnOnce() -> io::Result<T>) -> io::Result<bool> {
        let mut state = self.state.lock();
        if state.running_as.is_some() {
            return Ok(false);
        }
        spawn()?;
        *state = State { running_as: Some(id), error: None };
        Ok(true)
    }

    /// Runs `body`, and notes and returns its error.
    pub(super) fn attempt<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R, String> {
        let result = match catch_unwind(AssertUnwindSafe(body)) {
            Ok(result) => result.map_err(|error| format!("{error:#}")),
            Err(_) => Err("Internal error in the runtime: the thread panicked".into()),
        };
        result.inspect_err(|error| self.state.lock().error = Some(error.clone()))
    }

    pub(super) fn end(&self) {
        self.state.lock().running_as = None;
        self.ended.notify_all();
    }
}
