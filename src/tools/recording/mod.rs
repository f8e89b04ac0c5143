//! The file that `--record` writes and `--replay` reads. docs/recording-format.md describes it.

mod files;
mod inputs;
mod read;
#[cfg(test)]
mod tests;
mod words;
mod write;

use std::collections::VecDeque;

pub use files::{StoredFile, collect_files};
pub use words::{Datum, MAX_DEPTH};
pub use write::Writer;

use super::output::RECORDING_START as SIGNATURE;
use crate::host::input::Input;
use crate::named::named_enum;
use crate::version::Api;

/// Goes up with any change that an older runtime could not read. Every older version must stay readable.
pub const VERSION: u64 = 2;
const MAX_BYTES: u64 = 1 << 30;

named_enum! {
    pub enum Ending("ending") {
        /// The game was still running, so its process must have died.
        Running = "running",
        /// `--frames` was reached.
        Stopped = "stopped",
        Quit = "quit",
        Error = "error",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The version of the format.
    pub version: u64,
    /// When the game's clock showed 0, in seconds since 1970.
    pub start: f64,
    /// Whether the clock was that of `--deterministic`. Its readings are not stored.
    pub is_virtual: bool,
    /// What `--love-version` asked for.
    pub api: Option<Api>,
    /// What followed GAME on the command line.
    pub arguments: Vec<String>,
}

/// What reached the game in one frame.
#[derive(Debug, Default, PartialEq)]
pub struct Frame {
    /// What the clock showed, and for how many readings in a row.
    pub times: VecDeque<(f64, u64)>,
    /// Each input, after which of the frame's polls brought it, counted from 1.
    pub inputs: VecDeque<(u64, Input)>,
    pub answers: Vec<Answer>,
    /// `None` if the game ended within the frame.
    pub end: Option<FrameEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameEnd {
    pub time: f64,
    /// A checksum of what the game drew.
    pub digest: u32,
}

/// What a question about the player's system gives from now on.
#[derive(Debug, PartialEq)]
pub struct Answer {
    pub question: String,
    /// Which time in its frame the question was asked, counted from 1.
    pub occasion: u64,
    pub values: Vec<Datum>,
}

#[derive(Debug, PartialEq)]
pub struct Recording {
    pub header: Header,
    /// The files of the save folders, each after its identity.
    pub saves: Vec<(String, StoredFile)>,
    /// The files that [`Input::Dropped`] refers to.
    pub dropped: Vec<StoredFile>,
    /// The last one has no end.
    pub frames: VecDeque<Frame>,
    pub ending: Ending,
}
