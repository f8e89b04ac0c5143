//! How a test wants its game to be started.

use std::path::Path;

use anyhow::Result;

use crate::host::fs;

#[derive(Default)]
pub struct Plan {
    /// Whether `test.start` has made it.
    pub is_requested: bool,
    pub arguments: Vec<String>,
    /// The files to put in the save folder, by their paths.
    pub saves: Vec<(String, Vec<u8>)>,
    /// The identity that the game has only until it names its own. That folder gets no saves.
    pub passing_identity: Option<String>,
    /// The numbers of those that are plugged in.
    pub gamepads: Vec<usize>,
    /// The Lua code that gives the rest of a test after a restart.
    pub sequel: Option<Vec<u8>>,
    /// The seconds that the game has been played for in earlier processes.
    pub elapsed: f64,
}

impl Plan {
    /// A test's first process has no such file.
    pub fn read(path: &Path) -> Result<Self> {
        if !fs::exists(path) {
            return Ok(Self::default());
        }
        let (is_requested, arguments, saves, passing_identity, gamepads, sequel, elapsed) =
            serde_json::from_slice(&fs::read(path)?)?;
        Ok(Self { is_requested, arguments, saves, passing_identity, gamepads, sequel, elapsed })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let Self { is_requested, arguments, saves, passing_identity, gamepads, sequel, elapsed } = self;
        let fields = (is_requested, arguments, saves, passing_identity, gamepads, sequel, elapsed);
        Ok(fs::write(path, serde_json::to_vec(&fields)?)?)
    }
}
