//! Calls of any function, from any caller.

use std::ffi::c_int;

use mlua_sys::{LUA_YIELD, lua_CFunction};

use crate::Pause;
use crate::facts::{link, op, size, tag};
use crate::frames::open_frame;
use crate::luajit;
use crate::machine::{Machine, Results, Step};
use crate::memory::{Function, Link, Resumption, Slot};

/// A C function returns this less the number of arguments, to have the function on its stack called.
pub const CALL_REQUEST: c_int = -2;
/// How many jumps a call of a C function counts as, so that a loop around slow ones still polls often.
const NATIVE_COST: u32 = 30;

impl Machine {
    /// Calls the value below `callee`. The thread's base is still that of the caller.
    #[inline(always)]
    pub fn call(&mut self, callee: Slot, count: usize, link: Link) -> Step {
        let count = self.resolve(callee, count, link);
        callee.set_link(link);
        self.thread.set_base(callee);
        self.thread.set_top(callee + count);
        Step::Call
    }

    /// A tail call from a Lua function.
    #[inline(always)]
    pub fn call_in_place(&mut self, arguments: Slot, count: usize) -> Step {
        let count = self.resolve(arguments, count, self.pc.into());
        let (base, _) = self.thread.base().as_called();
        (base - 2).set((arguments - 2).get());
        base.copy_from(arguments, count);
        self.thread.set_base(base);
        self.thread.set_top(base + count);
        Step::Call
    }

    /// A tail call from a C function, which has put another value in its own place.
    pub fn call_replacement(&mut self, base: Slot, count: usize) -> Step {
        let link = base.link();
        self.thread.set_base(base.caller(link));
        self.call(base, count, link)
    }

    /// Puts `__call` in the place of what is no function, or raises. Returns the new number of arguments.
    #[inline(always)]
    fn resolve(&self, callee: Slot, count: usize, link: Link) -> usize {
        if (callee - 2).get().is(tag::FUNCTION) {
            return count;
        }
        self.thread.frame().save(link);
        luajit::lj_meta_call(self.thread, callee - 2, callee + count);
        count + 1
    }

    #[inline(always)]
    pub fn enter(&mut self) -> Step {
        let (thread, function) = (self.thread, self.thread.base().function());
        if function.is_lua() {
            return self.enter_lua(function);
        }
        if let Some(step) = self.call_builtin(function) {
            return step;
        }
        if function.header().next().op() != op::FUNCC {
            return self.fall_back(function);
        }
        thread.reserve(size::C_STACK);
        self.run_native(function.native())
    }

    #[inline(always)]
    fn enter_lua(&mut self, function: Function) -> Step {
        let (thread, start) = (self.thread, function.header().offset(1));
        let Some(base) = open_frame(function, thread.base(), thread.count(), thread.limit()) else {
            // An overflow is reported at the function's first instruction.
            thread.frame().save(start.offset(1));
            luajit::lj_state_growstack(thread, function.frame_size() as u32);
            return Step::Enter;
        };
        thread.set_base(base);
        self.go_to(start)
    }

    #[inline(always)]
    pub fn run_native(&mut self, function: lua_CFunction) -> Step {
        let (thread, arguments) = (self.thread, self.thread.count());
        self.budget = self.budget.saturating_sub(NATIVE_COST).max(1);
        let answer = luajit::call_native(thread, function);
        if answer < 0 || thread.frame().request.get().is_some() {
            return self.follow_request(answer, arguments);
        }
        self.return_top(answer as usize)
    }

    /// Returns the values on top of a C function's stack.
    #[inline(always)]
    pub fn return_top(&self, count: usize) -> Step {
        Step::Return(Results { link: self.thread.base().link(), first: self.thread.top() - count, count })
    }

    #[cold]
    fn follow_request(&mut self, answer: c_int, arguments: usize) -> Step {
        let thread = self.thread;
        if answer <= CALL_REQUEST {
            let count = (CALL_REQUEST - answer) as usize;
            let callee = thread.top() - count;
            return self.call(callee, count, Link::new(link::C, callee, thread.base()));
        }
        if answer < 0 {
            return Step::Suspend(LUA_YIELD);
        }
        if thread.frame().request.take() == Some(Pause::AndCallAgain) {
            thread.set_top(thread.base() + arguments);
            return Step::Pause(Resumption::CallAgain);
        }
        Step::Pause(Resumption::Return { count: answer as u32 })
    }

    /// LuaJIT's handler for a built-in function coerces its arguments, raises, or does the work itself.
    #[inline(never)]
    fn fall_back(&mut self, function: Function) -> Step {
        let (thread, link) = (self.thread, self.thread.base().link());
        thread.frame().save(link);
        thread.reserve(size::C_STACK);
        match luajit::call_native(thread, function.native()) {
            0 => Step::Enter,
            ..0 => self.call_replacement(thread.base(), thread.count()),
            count => Step::Return(Results { link, first: thread.base() - 2, count: count as usize - 1 }),
        }
    }
}
