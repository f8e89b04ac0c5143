//! Pausing a whole state, unseen by its Lua code. Only the portable interpreter can, and does so only where the host has no
//! threads. A binding's request takes effect when it returns.

use std::ffi::c_int;
use std::time::Duration;

use mlua_sys as ffi;

use super::Call;

/// Whether states give way to each other and to the host.
pub fn states_take_turns() -> bool {
    cfg!(portable_lua) && !crate::host::thread::are_available()
}

/// Why the main thread of a state has stopped running.
pub enum Step<R> {
    Yielded,
    #[cfg_attr(not(portable_lua), allow(dead_code))]
    Paused,
    Ended(R),
}

impl Call {
    /// False also while a native frame lies under this binding, as in a callback.
    pub fn can_pause(&self) -> bool {
        cfg_select! {
            // SAFETY: the state is the one that the running binding got.
            portable_lua => states_take_turns() && unsafe { lua_interpreter::can_pause(self.state) },
            _ => false,
        }
    }

    /// The caller gets the binding's results after the pause. Ask [`Call::can_pause`] first.
    pub fn pause_after(&self) {
        #[cfg(portable_lua)]
        portable::request(self, lua_interpreter::Pause::AfterReturning);
    }

    /// Like [`Call::pause_after`], but the results are dropped and the binding is called again.
    pub fn pause_and_repeat(&self) {
        #[cfg(portable_lua)]
        portable::request(self, lua_interpreter::Pause::AndCallAgain);
    }
}

#[cfg(portable_lua)]
pub(super) use portable::{is_paused, run};

/// # Safety
/// `state` must be alive.
#[cfg(not(portable_lua))]
pub(super) unsafe fn is_paused(_state: *mut ffi::lua_State) -> bool {
    false
}

/// Starts a thread, or goes on after a yield or a pause. Where states take turns, it pauses after `turn`.
///
/// # Safety
/// As for `lua_resume`.
#[cfg(not(portable_lua))]
pub(super) unsafe fn run(state: *mut ffi::lua_State, arguments: c_int, _turn: Duration) -> Step<()> {
    // SAFETY: the caller vouches for it.
    if unsafe { ffi::lua_resume_(state, arguments) } == ffi::LUA_YIELD { Step::Yielded } else { Step::Ended(()) }
}

#[cfg(portable_lua)]
mod portable {
    use std::cell::Cell;

    pub(in crate::script) use lua_interpreter::is_paused;
    use lua_interpreter::{Outcome, Pause, Preemption};

    use super::*;
    use crate::context::Slot;
    use crate::host::time::{Instant, is_past};

    static TURN_END: Slot<Cell<Option<Instant>>> = Slot::new();

    pub fn request(call: &Call, pause: Pause) {
        // SAFETY: the state is the one that the running binding got.
        assert!(unsafe { lua_interpreter::request_pause(call.state, pause) }, "the state cannot pause here");
    }

    /// # Safety
    /// As for `lua_resume`.
    pub(in crate::script) unsafe fn run(state: *mut ffi::lua_State, arguments: c_int, turn: Duration) -> Step<()> {
        TURN_END.set(states_take_turns().then(|| Instant::now() + turn));
        let preemption = Preemption::when(|| is_past(TURN_END.get()));
        // SAFETY: the caller vouches for it.
        let outcome = unsafe {
            match is_paused(state) {
                true => lua_interpreter::proceed(state, preemption),
                false => lua_interpreter::resume(state, arguments, preemption),
            }
        };
        match outcome {
            Outcome::Yielded => Step::Yielded,
            Outcome::Paused => Step::Paused,
            Outcome::Returned | Outcome::Failed(_) => Step::Ended(()),
        }
    }
}
