//! The loop. A browser cannot be kept waiting, so it is the host that asks for each frame.

use anyhow::Result;

/// Something that has started, and moves on only when it is told to.
pub trait Program {
    /// Runs a frame. After the last, gives the exit code.
    fn step(&mut self) -> Result<Option<u8>>;

    /// Ends it, whether or not it has come to its last frame.
    fn finish(self);
}

pub fn run(mut program: impl Program) -> Result<u8> {
    let outcome = loop {
        if let Some(outcome) = program.step().transpose() {
            break outcome;
        }
    };
    program.finish();
    outcome
}
