//! One of a game's tests, from inside the process that plays it.

pub mod bindings;
mod picture;

use std::path::PathBuf;

use anyhow::Result;

use crate::host::fs;

/// The file in the scratch folder that says why the test failed. It is empty if the test passed.
pub const VERDICT: &str = "verdict";
pub const HOME: &str = "home";

/// The test that this process plays.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The file's name in `tests`.
    pub file: String,
    pub scratch: PathBuf,
    pub updates: bool,
}

impl Trial {
    pub fn home(&self) -> PathBuf {
        self.scratch.join(HOME)
    }

    pub fn conclude(&self, failure: Option<&[u8]>) -> Result<()> {
        let text = failure.map(|text| if text.is_empty() { b"failed" } else { text });
        Ok(fs::write(self.scratch.join(VERDICT), text.unwrap_or_default())?)
    }
}

/// A test's name, which is its file's without `.lua`.
pub fn name_of(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(name, _)| name)
}
