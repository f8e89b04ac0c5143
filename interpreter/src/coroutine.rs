//! Switching between coroutines, which only changes the machine's thread.

use std::ffi::c_int;

use mlua_sys::{LUA_OK, LUA_YIELD};

use crate::facts::{builtin, link};
use crate::luajit;
use crate::machine::{Machine, Results, Step};
use crate::memory::{FrameData, Link, Slot, Thread};

/// How many coroutines may resume each other. An error grows at each as it passes, so more would take gigabytes.
const MAX_NESTING: u16 = 2500;

impl Machine {
    /// Moves the arguments from `first` on to the coroutine. Declines one that cannot be resumed or has no room for them.
    #[inline(always)]
    pub fn resume(&mut self, coroutine: Thread, first: Slot) -> Option<Step> {
        let (resumer, status) = (self.thread, coroutine.status());
        let count = resumer.top().above(first);
        let is_new = status == LUA_OK && coroutine.count() != 0;
        // A new one needs a slot for the link of its function.
        let arguments = coroutine.top() + usize::from(is_new);
        if coroutine.frame_link() != 0 || !(is_new || status == LUA_YIELD) || arguments + count > coroutine.limit() {
            return None;
        }
        if resumer.frame().nesting >= MAX_NESTING {
            luajit::lj_err_stkov(resumer);
        }
        arguments.copy_from(first, count);
        coroutine.set_top(arguments + count);
        resumer.set_top(first);
        coroutine.own_frame().push(FrameData::of_coroutine(coroutine, resumer));
        self.thread = coroutine;
        Some(self.wake(arguments))
    }

    /// Starts the thread's function, or returns from its yield, with the values from `first` on.
    #[inline(always)]
    pub fn wake(&mut self, first: Slot) -> Step {
        let (thread, count) = (self.thread, self.thread.top().above(first));
        if thread.status() == LUA_OK {
            return self.call(first, count, Link::new(link::PROTECTED_C, first, thread.base()));
        }
        thread.set_status(LUA_OK);
        self.return_top(count)
    }

    #[inline(always)]
    pub fn yield_arguments(&mut self) -> Option<Step> {
        self.thread.can_yield().then(|| {
            self.thread.set_frame_link(0);
            self.thread.set_status(LUA_YIELD);
            Step::Suspend(LUA_YIELD)
        })
    }

    /// Hands the thread's values or its error to whoever resumed it.
    #[inline(always)]
    pub fn leave_coroutine(&mut self, status: c_int) -> Step {
        let coroutine = self.thread;
        let Some(resumer) = coroutine.own_frame().resumer else { return Step::Leave(status) };
        self.thread = resumer;
        let (is_wrapped, has_failed) =
            (resumer.base().function().id() != builtin::COROUTINE_RESUME, status > LUA_YIELD);
        if is_wrapped && has_failed {
            luajit::lj_ffh_coroutine_wrap_err(resumer, coroutine);
        }
        // A failed coroutine keeps its frames, for a traceback.
        let count = if has_failed { 1 } else { coroutine.count() };
        resumer.reserve(count);
        coroutine.set_top(coroutine.top() - count);
        resumer.top().copy_from(coroutine.top(), count);
        let (base, link) = (resumer.base(), resumer.base().link());
        if !is_wrapped {
            base.set(!has_failed);
        }
        Step::Return(Results { link, first: base, count: count + usize::from(!is_wrapped) })
    }
}
