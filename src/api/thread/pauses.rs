//! Waiting on a host that has no threads, where Lua states take turns.
//!
//! A binding pauses its state if it can. If native frames are in the way, it blocks, which runs the others meanwhile.

use std::cell::Cell;
use std::time::Duration;

use crate::context::Slot;
use crate::host::program::{self, Rest};
use crate::host::time::{self, Instant};
use crate::host::turns;
use crate::script::Call;
use crate::thread::is_worker;

/// `love.run` sleeps for a millisecond after each frame, to spare the processor. Waiting for the display has done that.
const LONGEST_WAIVED_SLEEP: Duration = Duration::from_millis(2);
/// A main thread that asks this often in one frame is waiting for a worker.
const POLLS_IN_A_SPIN: u32 = 64;

/// Why a wait that blocks can be in vain although threads are running.
pub const DEADLOCK: &str = "threads take turns here and no other can go on. One cannot give up its turn inside a \
    function that C has called, such as that of performAtomic or table.sort";

static WAITING: Slot<Cell<Option<Waiting>>> = Slot::new();
static HAS_JUST_PRESENTED: Slot<Cell<bool>> = Slot::new();
static POLLS: Slot<Cell<u32>> = Slot::new();

/// A worker's wait. After a pause its binding is called again, with the same arguments, and finds this.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub deadline: Option<Instant>,
    /// The number of the message that `supply` has pushed.
    pub message: Option<u64>,
    is_resumed: bool,
}

impl Waiting {
    pub fn begin_or_resume(seconds: f64) -> Self {
        WAITING.with(Cell::take).unwrap_or_else(|| Self {
            deadline: time::after(seconds),
            message: None,
            is_resumed: false,
        })
    }

    pub fn is_over(self) -> bool {
        time::is_past(self.deadline)
    }

    /// Ends the worker's turn once the binding returns. Its results are dropped.
    pub fn pause(self, call: &Call) {
        if self.is_resumed {
            turns::note_idle(self.deadline);
        }
        WAITING.set(Some(Self { is_resumed: true, ..self }));
        call.pause_and_repeat();
    }
}

/// The main thread has nothing to gain from a pause while it waits for a worker.
pub fn should_pause(call: &Call) -> bool {
    call.can_pause() && is_worker()
}

/// For a question that has left the caller with nothing to do.
pub fn note_poll(call: &Call) {
    if should_pause(call) {
        call.pause_after();
    } else if call.can_pause() && POLLS.with(|polls| polls.replace(polls.get().saturating_add(1))) >= POLLS_IN_A_SPIN {
        turns::round(None);
    }
}

pub fn note_present(call: &Call) {
    if call.can_pause() {
        HAS_JUST_PRESENTED.set(true);
        POLLS.set(0);
        program::ask_for(Rest::Refresh);
        call.pause_after();
    }
}

pub fn sleep_on_main_thread(call: &Call, duration: Duration) {
    if !call.can_pause() {
        time::sleep(duration);
    } else if !HAS_JUST_PRESENTED.with(Cell::take) || duration > LONGEST_WAIVED_SLEEP {
        rest(duration);
        call.pause_after();
    }
}

/// Waits a moment. Returns true if the binding must return, to be called again afterwards.
pub fn wait_to_repeat(call: &Call, duration: Duration) -> bool {
    if !call.can_pause() {
        time::sleep(duration);
        return false;
    }
    if !is_worker() {
        rest(duration);
    }
    call.pause_and_repeat();
    true
}

fn rest(duration: Duration) {
    const FOR_EVER: Duration = Duration::from_secs(1 << 31);
    program::ask_for(Rest::Until(Instant::now() + duration.min(FOR_EVER)));
}
