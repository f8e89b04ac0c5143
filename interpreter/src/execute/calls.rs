//! Calls and returns in the inner loop: those between Lua functions, and those of the quickest built-in functions.

use super::Stop::Declined;
use super::{Flow, Registers, require};
use crate::builtin::quick;
use crate::facts::{builtin, continuation, link, op};
use crate::frames::{self, open_frame, settle_results};
use crate::memory::{Function, Instruction, Slot, Value};

impl Registers<'_> {
    #[inline(always)]
    pub(super) fn call(&mut self, now: Instruction) -> Flow {
        let callee = self.base + now.a() + 2;
        let count = if now.op() == op::CALL { now.c() - 1 } else { now.c() + *self.multiple };
        let function = (callee - 2).get().function().ok_or(Declined)?;
        if function.is_lua() {
            callee.set_link(self.pc.into());
            return self.enter(function, callee, count);
        }
        let results = quick::call(self.thread, function, callee, count).ok_or(Declined)?;
        settle_results(now, callee - 2, results, self.multiple);
        Ok(())
    }

    #[inline(always)]
    fn enter(&mut self, function: Function, callee: Slot, count: usize) -> Flow {
        self.base = open_frame(function, callee, count, self.thread.limit()).ok_or(Declined)?;
        self.constants = function.constants();
        self.go_to(function.header().offset(1))
    }

    #[inline(always)]
    pub(super) fn tail_call(&mut self, now: Instruction) -> Flow {
        let arguments = self.base + now.a() + 2;
        let count = if now.op() == op::CALLT { now.d() - 1 } else { now.d() + *self.multiple };
        let function = (arguments - 2).get().function().ok_or(Declined)?;
        let (base, link) = self.base.as_called();
        // Once the arguments have moved, it is too late to decline.
        if !function.is_lua() {
            require(link.pc().is_some() || gives_operand(base))?;
            let results = quick::call(self.thread, function, arguments, count).ok_or(Declined)?;
            return self.leave(arguments - 2, results);
        }
        require(arguments + count + function.frame_size() <= self.thread.limit())?;
        (base - 2).set(function);
        base.copy_from(arguments, count);
        self.enter(function, base, count)
    }

    #[inline(always)]
    pub(super) fn call_iterator(&mut self, now: Instruction) -> Flow {
        let key = self.base + now.a();
        let function = (key - 3).get().function().ok_or(Declined)?;
        if function.id() == builtin::IPAIRS_AUX {
            let results = quick::next_listed(key - 2, key).ok_or(Declined)?;
            settle_results(now, key, results, self.multiple);
            // This does the work of the `ITERL` that follows.
            if results != 0 {
                (key - 1).set(key.get());
            }
            return self.branch(results != 0);
        }
        require(function.is_lua())?;
        let callee = frames::prepare_iterator(key);
        callee.set_link(self.pc.into());
        self.enter(function, callee, 2)
    }

    #[inline(always)]
    pub(super) fn copy_varargs(&mut self, now: Instruction) -> Flow {
        require(frames::copy_varargs(now, self.base, self.thread.limit(), self.multiple))
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, first: Slot, count: usize) -> Flow {
        let (base, link) = self.base.as_called();
        if let Some(pc) = link.pc() {
            let call = pc.previous();
            (base - 2).copy_from(first, count);
            settle_results(call, base - 2, count, self.multiple);
            (self.pc, self.base) = (pc, base - 2 - call.a());
        } else {
            require(gives_operand(base))?;
            (self.pc, self.base) = ((base - 2).link().as_pc(), base.caller(link));
            (self.base + self.pc.previous().a()).set(if count == 0 { Value::NIL } else { first.get() });
        }
        self.constants = self.base.function().constants();
        Ok(())
    }
}

/// Whether the frame is that of a metamethod whose result is only stored, such as `__add` or `__index`.
#[inline(always)]
fn gives_operand(base: Slot) -> bool {
    base.link().kind() == link::CONTINUATION && (base - 4).word() == continuation::STORE
}
