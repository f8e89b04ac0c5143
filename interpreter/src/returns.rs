//! Returns to any caller: Lua, `pcall`, an instruction that called a metamethod, or C.

use mlua_sys::LUA_OK;

use crate::facts::{continuation, link};
use crate::frames::settle_results;
use crate::machine::{Machine, Results, Step};
use crate::memory::{Slot, Value};

impl Machine {
    #[inline(always)]
    pub fn return_from_frame(&mut self, results: Results) -> Step {
        let Results { link, first, count } = results;
        let (base, caller) = (self.thread.base(), self.thread.base().caller(link));
        self.thread.set_base(caller);
        if let Some(pc) = link.pc() {
            (base - 2).copy_from(first, count);
            settle_results(pc.previous(), base - 2, count, &mut self.multiple);
            self.pc = pc;
            return Step::Execute;
        }
        match link.kind() {
            link::CONTINUATION => self.finish_instruction(base, if count == 0 { Value::NIL } else { first.get() }),
            link::PCALL | link::PCALL_IN_HOOK => {
                let link = caller.link();
                (first - 1).set(true);
                Step::Return(Results { link, first: first - 1, count: count + 1 })
            }
            _ => self.return_to_c(base - 2, first, count),
        }
    }

    /// An error has unwound to the `pcall` at the thread's base, and is its only value.
    pub fn fail_pcall(&self) -> Step {
        let (base, link) = (self.thread.base(), self.thread.base().link());
        (base - 1).set(false);
        Step::Return(Results { link, first: base - 1, count: 2 })
    }

    /// Below a metamethod's frame lie what to do with its result, and where to go on.
    #[inline(always)]
    fn finish_instruction(&mut self, callee: Slot, result: Value) -> Step {
        let (base, task) = (self.thread.base(), callee - 4);
        if task.word() == continuation::TAIL_CALL {
            return self.call_replacement(base, task.above(base));
        }
        self.pc = (callee - 2).link().as_pc();
        match task.word() {
            continuation::STORE => (base + self.pc.previous().a()).set(result),
            continuation::DISCARD => {}
            continuation::JUMP_IF_TRUE => return self.branch(result.is_truthy()),
            continuation::JUMP_IF_FALSE => return self.branch(!result.is_truthy()),
            continuation::CONCATENATE => {
                task.set(result);
                self.thread.frame().save(self.pc);
                return self.concatenate(task, self.pc.previous());
            }
            // A hook in C has yielded.
            _ => {
                self.multiple = (task - 1).word().saturating_sub(1);
                return Step::ExecuteHooked;
            }
        }
        Step::Execute
    }

    #[inline(always)]
    fn return_to_c(&mut self, function: Slot, first: Slot, count: usize) -> Step {
        let (thread, frame, is_coroutine) = (self.thread, self.thread.frame(), self.thread.can_yield());
        let (wanted, continuation, previous) = (frame.wanted.get(), frame.continuation, frame.previous);
        // The frame of a continuation is a userdata below the function.
        let destination = function - usize::from(continuation.is_some());
        let wanted = if wanted == 0 { count } else { wanted as usize - 1 };
        let given = count.min(wanted);
        destination.copy_from(first, given);
        thread.set_top(destination + given);
        thread.set_frame_link(previous);
        if given < wanted {
            thread.reserve(wanted - given);
            thread.top().clear(0..wanted - given);
            thread.set_top(thread.top() + (wanted - given));
        }
        match continuation {
            Some(continuation) => self.continue_native(continuation),
            None if is_coroutine => Step::Suspend(LUA_OK),
            None => Step::Leave(LUA_OK),
        }
    }

    #[cold]
    fn continue_native(&mut self, continuation: mlua_sys::lua_CFunction) -> Step {
        self.run_native(continuation)
    }
}
