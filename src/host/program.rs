//! The loop. A browser cannot be kept waiting, so it is the host that asks for each frame.

use std::cell::Cell;
use std::time::Instant;

use anyhow::Result;

#[cfg(web)]
pub use super::page::program::run;

/// Something that has started, and moves on only when it is told to.
pub trait Program {
    /// Runs a frame, or until it has asked for a [`Rest`] or had its time. After the last, gives the exit code.
    fn step(&mut self) -> Result<Option<u8>>;

    /// Ends it, whether or not it has come to its last frame.
    fn finish(self);
}

/// What a program that takes turns waits for before its next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rest {
    /// It has shown a picture, and the next is for the display's next refresh.
    Refresh,
    Until(Instant),
}

thread_local!(static REST: Cell<Option<Rest>> = const { Cell::new(None) });

pub fn ask_for(rest: Rest) {
    REST.set(Some(rest));
}

pub(super) fn take_rest() -> Option<Rest> {
    REST.take()
}

#[cfg(not(web))]
pub fn run(mut program: impl Program) -> Result<u8> {
    let outcome = loop {
        if let Some(outcome) = program.step().transpose() {
            break outcome;
        }
        super::turns::round(None);
        // Presenting has waited for the display already.
        if let Some(Rest::Until(end)) = take_rest() {
            while Instant::now() < end {
                super::turns::give_way(Some(end));
            }
        }
    };
    program.finish();
    outcome
}
