//! Something that can be run on a thread, again and again.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, ensure};
use parking_lot::{Condvar, Mutex};

use crate::context;

pub struct Worker {
    pub name: String,
    state: Mutex<State>,
    ended: Condvar,
}

#[derive(Default)]
struct State {
    running_as: Option<context::Id>,
    error: Option<String>,
}

impl Worker {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), state: Mutex::default(), ended: Condvar::new() }
    }

    pub fn is_running(&self) -> bool {
        self.state.lock().running_as.is_some()
    }

    /// Why the latest run failed.
    pub fn error(&self) -> Option<String> {
        self.state.lock().error.clone()
    }

    pub fn wait(&self) -> Result<()> {
        let mut state = self.state.lock();
        ensure!(state.running_as != Some(context::id()), "A thread cannot wait for itself");
        self.ended.wait_while(&mut state, |state| state.running_as.is_some());
        Ok(())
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
    pub(super) fn attempt(&self, body: impl FnOnce() -> Result<()>) -> Option<String> {
        let error = match catch_unwind(AssertUnwindSafe(body)) {
            Ok(result) => result.err().map(|error| format!("{error:#}")),
            Err(_) => Some("Internal error in the runtime: the thread panicked".into()),
        };
        self.state.lock().error.clone_from(&error);
        error
    }

    pub(super) fn end(&self) {
        self.state.lock().running_as = None;
        self.ended.notify_all();
    }
}
