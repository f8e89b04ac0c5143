//! Memory outside Lua's heap, which its collector cannot see and so has to be told of.

use std::cell::Cell;

use crate::context::Slot;

/// Less than this is not worth a step of the collector.
const LEAST_REPORT: usize = 256 << 10;

/// What a file or a socket counts as, so that forgotten ones are closed before the system's handles run out.
pub const HANDLE_SIZE: usize = 16 << 10;

static UNREPORTED: Slot<Cell<usize>> = Slot::new();

/// Counts `bytes` that an object of this state has newly taken.
pub fn note_growth(bytes: usize) {
    UNREPORTED.with(|count| count.set(count.get().saturating_add(bytes)));
}

/// The bytes counted since this last gave any.
pub fn take_growth() -> Option<usize> {
    (UNREPORTED.get() >= LEAST_REPORT).then(|| UNREPORTED.with(Cell::take))
}
