//! Pausing a whole state, unseen by its Lua code, so that several can take turns on one thread.

use std::ffi::c_int;
use std::num::NonZeroU32;

use mlua_sys::{self as ffi, lua_CFunction, lua_State};

use crate::call::CALL_REQUEST;
use crate::entry;
use crate::machine::{Machine, Step};
use crate::memory::{Frame, FrameData, Paused, Resumption, Thread};

/// How [`resume`] or [`proceed`] ended. The stack is as after `lua_resume`, except after a pause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Yielded,
    Returned,
    /// With the status of the error.
    Failed(c_int),
    /// Until [`proceed`], leave this thread's stack alone. Other threads of the state may run, and it may be closed.
    Paused,
}

/// When running Lua code gives way.
#[derive(Clone, Copy)]
pub struct Preemption {
    /// It must not use the state.
    pub should_pause: fn() -> bool,
    /// How many jumps and calls pass between two questions. A call of a C function counts as many.
    pub interval: NonZeroU32,
}

impl Preemption {
    /// Only a C function can pause.
    pub const NEVER: Self = Self::when(|| false);

    /// Asks some thousands of times a second.
    pub const fn when(should_pause: fn() -> bool) -> Self {
        Self { should_pause, interval: NonZeroU32::new(10_000).unwrap() }
    }
}

/// What a C function can ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    /// Its results reach its caller after the pause.
    AfterReturning,
    /// Its results are dropped, and it is called with the same arguments after the pause. It must leave them in place.
    AndCallAgain,
}

/// Like `lua_resume`, but the state can pause.
///
/// # Safety
/// As for `lua_resume`. The thread must be kept alive while it is paused.
pub unsafe fn resume(state: *mut lua_State, arguments: c_int, preemption: Preemption) -> Outcome {
    // SAFETY: the caller vouches for the state and its values.
    let thread = unsafe {
        let thread = Thread::new(state);
        if thread.frame_link() != 0 || thread.status() > ffi::LUA_YIELD {
            // It refuses, with LuaJIT's message.
            return outcome(Some(ffi::lua_resume_(state, arguments)));
        }
        if thread.status() == ffi::LUA_OK {
            make_room_for_link(state, arguments);
        }
        thread
    };
    outcome(entry::resume(thread, thread.top() - arguments as usize, Some(preemption)))
}

/// Goes on after [`Outcome::Paused`].
///
/// # Safety
/// `state` must be the thread that [`resume`] got, and still be alive.
///
/// # Panics
/// If it is not paused.
pub unsafe fn proceed(state: *mut lua_State, preemption: Preemption) -> Outcome {
    // SAFETY: the caller vouches for the state.
    let frame = unsafe { Thread::new(state) }.own_frame();
    // SAFETY: as above.
    let paused = unsafe { is_paused(state) }.then(|| frame.paused.take()).flatten();
    let Paused { thread, resumption } = paused.expect("the state is paused");
    outcome(entry::drive(frame, Machine::new(thread, Some(preemption)), |machine| match resumption {
        Resumption::Execute { pc, saved_before } => {
            thread.frame().save(saved_before);
            machine.pc = pc;
            Step::Execute
        }
        Resumption::Return { count } => machine.return_top(count as usize),
        Resumption::CallAgain => Step::Enter,
    }))
}

/// Whether this thread waits for [`proceed`]. Its `lua_status` is that of a running thread.
///
/// # Safety
/// `state` must be alive.
pub unsafe fn is_paused(state: *mut lua_State) -> bool {
    // SAFETY: the caller vouches for the state.
    let thread = unsafe { Thread::new(state) };
    thread.has_been_resumed() && thread.own_frame().paused.get().is_some()
}

/// Whether no native frame lies between the running C function and [`resume`] or [`proceed`].
///
/// # Safety
/// `state` must be the thread that was passed to the innermost running C function.
pub unsafe fn can_pause(state: *mut lua_State) -> bool {
    // SAFETY: the caller vouches for the state.
    let thread = unsafe { Thread::new(state) };
    thread.frame_link() != 0 && thread.frame().is_pausable
}

/// Pauses the state when the running C function returns, unless that raises. Returns whether it can.
///
/// # Safety
/// As for [`can_pause`].
#[must_use]
pub unsafe fn request_pause(state: *mut lua_State, pause: Pause) -> bool {
    // SAFETY: the caller vouches for the state.
    unsafe { can_pause(state).then(|| Thread::new(state).frame().request.set(Some(pause))).is_some() }
}

/// Like `lua_call` followed by `return continuation(state)`, but the state can pause meanwhile. It cannot yield.
///
/// # Safety
/// As for `lua_call`, with two free slots. The running C function must return the result at once.
#[unsafe(export_name = "lj_vm_call_then")]
pub unsafe extern "C-unwind" fn call_then(
    state: *mut lua_State,
    arguments: c_int,
    results: c_int,
    continuation: lua_CFunction,
) -> c_int {
    // SAFETY: the caller vouches for the stack. The userdata stays on it for as long as the thread links to the frame.
    unsafe {
        let frame = Frame::at(ffi::lua_newuserdata(state, size_of::<FrameData>()).cast());
        ffi::lua_insert(state, -arguments - 2);
        make_room_for_link(state, arguments);
        frame.push(FrameData::of_continuation(Thread::new(state), results + 1, continuation));
    }
    CALL_REQUEST - arguments
}

/// # Safety
/// The stack must end in a function and that many arguments.
unsafe fn make_room_for_link(state: *mut lua_State, arguments: c_int) {
    // SAFETY: the caller vouches for the stack, which has spare slots beyond its limit.
    let (thread, count) = (unsafe { Thread::new(state) }, arguments as usize);
    crate::frames::shift_up(thread.top() - count, count);
    thread.set_top(thread.top() + 1);
}

fn outcome(status: Option<c_int>) -> Outcome {
    match status {
        None => Outcome::Paused,
        Some(ffi::LUA_OK) => Outcome::Returned,
        Some(ffi::LUA_YIELD) => Outcome::Yielded,
        Some(status) => Outcome::Failed(status),
    }
}

impl Machine {
    #[cold]
    pub fn poll(&mut self) -> Step {
        self.renew_budget();
        if !self.preemption.is_some_and(|preemption| (preemption.should_pause)()) {
            return Step::Execute;
        }
        // The collector and the debug library may look at the thread meanwhile.
        let (thread, saved_before) = (self.thread, self.thread.frame().saved());
        thread.set_top(thread.base() + thread.base().function().frame_size());
        thread.frame().save(self.pc.offset(1));
        Step::Pause(Resumption::Execute { pc: self.pc, saved_before })
    }

    #[cold]
    pub fn pause(&self, resumption: Resumption) {
        self.thread.frame().entry.paused.set(Some(Paused { thread: self.thread, resumption }));
    }
}
