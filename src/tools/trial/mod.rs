//! One of a game's tests, from inside the process that plays it.

pub mod bindings;
mod gamepad;
mod parts;
mod picture;
mod plan;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

use crate::host::fs;
pub use plan::Plan;

/// The file in the scratch folder that says why the test failed. It is empty if the test passed.
pub const VERDICT: &str = "verdict";
pub const HOME: &str = "home";
/// The [`Plan`] that this process has been given.
pub const PLAN: &str = "plan";
/// A process leaves a plan under one of these names for the next one, which starts with no saves or with its saves.
pub const START: &str = "start";
pub const RESTART: &str = "restart";

/// The test that this process plays.
#[derive(Clone)]
pub struct Trial {
    /// The file's name in `tests`.
    pub file: String,
    pub scratch: PathBuf,
    pub updates: bool,
    /// It lasts through the game's restarts.
    pub plan: Arc<Mutex<Plan>>,
}

impl Trial {
    pub fn new(file: String, scratch: PathBuf, updates: bool) -> Result<Self> {
        let plan = Arc::new(Plan::read(&scratch.join(PLAN))?.into());
        Ok(Self { file, scratch, updates, plan })
    }

    pub fn home(&self) -> PathBuf {
        self.scratch.join(HOME)
    }

    pub fn conclude(&self, failure: Option<&[u8]>) -> Result<()> {
        let text = failure.map(|text| if text.is_empty() { b"failed" } else { text });
        Ok(fs::write(self.scratch.join(VERDICT), text.unwrap_or_default())?)
    }
}
