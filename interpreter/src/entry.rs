//! Where C enters Lua, and where errors land. These are the `lj_vm_*` functions that LuaJIT's C expects.
//!
//! LuaJIT unwinds its own stack, and then names the C frame at which the error ends. Rust's unwinding takes it to the
//! entry that runs that frame.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use mlua_sys::{LUA_ERRERR, LUA_ERRRUN, LUA_OK, lua_CFunction, lua_State, lua_insert, lua_newuserdata};

use crate::Preemption;
use crate::facts::{link, state};
use crate::luajit;
use crate::machine::{Machine, Step};
use crate::memory::{Frame, FrameData, Link, Slot, Thread};

/// How many entries may lie inside each other. A browser does not tell how much of its stack is left.
const MAX_DEPTH: u32 = 250;
/// A message handler may go this much deeper.
const HANDLER_DEPTH: u32 = 25;

thread_local! {
    /// It belongs to the native stack, which all states on a thread share.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

struct Unwinding {
    frame: Frame,
    goal: Goal,
}

#[derive(Clone, Copy)]
enum Goal {
    /// A `pcall` in Lua takes the error.
    Pcall,
    /// The frame ends, with this status.
    End(c_int),
    /// The error has not been unwound yet, and its message handler is on top of the stack.
    Handler,
}

// SAFETY: it is caught on the thread that threw it.
unsafe impl Send for Unwinding {}

/// Whether something that `catch_unwind` has caught is a Lua error on its way, which must go on with `resume_unwind`.
pub fn is_lua_error(payload: &(dyn Any + Send)) -> bool {
    payload.is::<Unwinding>()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_unwind_ff(frame: Frame) -> ! {
    resume_unwind(Box::new(Unwinding { frame, goal: Goal::Pcall }))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_unwind_c(frame: Frame, status: c_int) -> ! {
    resume_unwind(Box::new(Unwinding { frame, goal: Goal::End(status) }))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_call(thread: Thread, callee: Slot, wanted: c_int) {
    with_frame(thread, wanted, 0, |machine| machine.call_from_c(callee, link::C));
}

/// Calls a message handler. The native frames that have raised the error will never go on, so where they are all that
/// keeps the state from pausing, they are unwound first.
#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_call_handler(thread: Thread, callee: Slot) {
    unsafe extern "C-unwind" fn go_on_unwinding(state: *mut lua_State) -> c_int {
        // SAFETY: the interpreter passes the running thread, with the handler's result on top.
        luajit::lj_err_throw(unsafe { Thread::new(state) }, LUA_ERRRUN)
    }

    if !thread.frame().is_pausable {
        return lj_vm_call(thread, callee, 2);
    }
    // SAFETY: LuaJIT has made room, and the stack ends in the handler, its link and the message. The userdata stays
    // under them for as long as the thread links to the frame.
    let frame = unsafe {
        let frame = Frame::at(lua_newuserdata(thread.as_ptr(), size_of::<FrameData>()).cast());
        lua_insert(thread.as_ptr(), -4);
        frame
    };
    frame.push(FrameData::of_continuation(thread, 2, go_on_unwinding));
    resume_unwind(Box::new(Unwinding { frame, goal: Goal::Handler }))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_pcall(thread: Thread, callee: Slot, wanted: c_int, handler: isize) -> c_int {
    with_frame(thread, wanted, handler as i32, |machine| machine.call_from_c(callee, link::PROTECTED_C))
}

/// It may give the base of a call to make under the same protection.
type Protected = extern "C-unwind" fn(Thread, Option<lua_CFunction>, *mut c_void) -> Option<Slot>;

#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_cpcall(
    thread: Thread,
    function: Option<lua_CFunction>,
    data: *mut c_void,
    body: Protected,
) -> c_int {
    // A negative number tells LuaJIT that no Lua frame goes with this one, and where to cut the stack.
    with_frame(thread, -(thread.top_offset() as i32), 0, |machine| match body(thread, function, data) {
        Some(callee) => machine.call_from_c(callee, link::PROTECTED_C),
        None => {
            thread.set_frame_link(thread.frame().previous);
            Step::Leave(LUA_OK)
        }
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn lj_vm_resume(thread: Thread, first: Slot, _wanted: c_int, _handler: isize) -> c_int {
    resume(thread, first, None).expect("it cannot pause")
}

/// Returns `None` for a pause.
pub fn resume(thread: Thread, first: Slot, preemption: Option<Preemption>) -> Option<c_int> {
    let frame = thread.own_frame();
    frame.push(FrameData::of_entry(thread, frame, 0, 0, preemption.is_some()));
    drive(frame, Machine::new(thread, preemption), |machine| {
        let step = machine.wake(first);
        machine.check_depth(matches!(step, Step::Call));
        step
    })
}

#[inline(always)]
fn with_frame(thread: Thread, wanted: c_int, handler: i32, start: impl FnOnce(&mut Machine) -> Step) -> c_int {
    let mut place = MaybeUninit::uninit();
    // SAFETY: the thread drops its link to the frame before this function is left, by a return or an error.
    let frame = unsafe { Frame::at(place.as_mut_ptr()) };
    frame.push(FrameData::of_entry(thread, frame, wanted, handler, false));
    thread.global().set_activity(state::INTERPRETING as u32);
    drive(frame, Machine::new(thread, None), start).expect("it cannot pause")
}

/// Runs the machine until the entry with this frame ends, or pauses, which gives `None`.
#[inline(always)]
pub fn drive(entry: Frame, mut machine: Machine, start: impl FnOnce(&mut Machine) -> Step) -> Option<c_int> {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let attempt = catch_unwind(AssertUnwindSafe(|| {
        let step = start(&mut machine);
        machine.run(step)
    }));
    let status = attempt.or_else(|payload| recover(entry, &mut machine, payload));
    DEPTH.set(depth);
    status.unwrap_or_else(|payload| resume_unwind(payload))
}

/// Gives back what is meant for an outer entry, and any panic.
#[cold]
fn recover(
    entry: Frame,
    machine: &mut Machine,
    mut payload: Box<dyn Any + Send>,
) -> Result<Option<c_int>, Box<dyn Any + Send>> {
    loop {
        let Some(&Unwinding { frame, goal }) = payload.downcast_ref() else { return Err(payload) };
        if frame.entry != entry {
            return Err(payload);
        }
        frame.request.set(None);
        machine.thread = frame.thread();
        let step = match goal {
            Goal::Pcall => machine.fail_pcall(),
            Goal::End(status) if frame == machine.thread.own_frame() => Step::Suspend(status),
            Goal::End(status) => Step::Leave(status),
            Goal::Handler => {
                let callee = machine.thread.top() - 1;
                machine.call(callee, 1, Link::new(link::C, callee, machine.thread.base()))
            }
        };
        match catch_unwind(AssertUnwindSafe(|| machine.run(step))) {
            Ok(status) => return Ok(status),
            Err(next) => payload = next,
        }
    }
}

impl Machine {
    #[inline(always)]
    fn call_from_c(&mut self, callee: Slot, kind: usize) -> Step {
        let step = self.call(callee, self.thread.top().above(callee), Link::new(kind, callee, self.thread.base()));
        self.check_depth(true);
        step
    }

    #[inline(always)]
    fn check_depth(&self, has_new_frame: bool) {
        let (thread, depth) = (self.thread, DEPTH.get());
        if depth > MAX_DEPTH && (thread.status() != LUA_ERRERR || depth > MAX_DEPTH + HANDLER_DEPTH) {
            if has_new_frame {
                // The function has not begun. LuaJIT passes over a frame with the thread in its place.
                (thread.base() - 2).set(thread);
            }
            luajit::lj_err_stkov(thread);
        }
    }
}
