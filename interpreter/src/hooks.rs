//! Debug hooks and the profiler. While any is set, the machine runs one instruction at a time.

use crate::execute::{Stop, execute};
use crate::facts::{flag, op};
use crate::luajit;
use crate::machine::{Machine, Step};
use crate::memory::Pc;

const PER_INSTRUCTION: u8 = flag::LINE_HOOK | flag::COUNT_HOOK;

impl Machine {
    #[inline(always)]
    pub fn has_hooks(&self) -> bool {
        self.thread.global().hooks() & (PER_INSTRUCTION | flag::CALL_HOOK | flag::RETURN_HOOK | flag::PROFILER_HOOK)
            != 0
    }

    /// Runs one instruction.
    #[cold]
    pub fn execute_with_hooks(&mut self, are_hooks_due: bool) -> Stop {
        if are_hooks_due {
            self.run_instruction_hooks();
        }
        execute::<true>(self)
    }

    /// For the instruction at the `pc`.
    fn run_instruction_hooks(&self) {
        let (thread, global, after) = (self.thread, self.thread.global(), self.pc.offset(1));
        thread.frame().multiple.set(self.multiple as u32 + 1);
        #[cfg(not(target_os = "emscripten"))]
        if global.hooks() & flag::PROFILER_HOOK != 0 {
            luajit::lj_dispatch_profile(thread, after);
        }
        let hooks = global.hooks();
        if hooks & flag::IN_HOOK != 0 {
            return;
        }
        let is_due = if hooks & PER_INSTRUCTION != 0 {
            global.set_hook_count(global.hook_count().wrapping_sub(1));
            hooks & flag::LINE_HOOK != 0 || global.hook_count() == 0
        } else {
            hooks & flag::RETURN_HOOK != 0 && (op::RETM..=op::RET1).contains(&self.pc.next().op())
        };
        if is_due {
            luajit::lj_dispatch_ins(thread, after);
        }
    }

    #[inline(always)]
    pub fn call_with_hook(&mut self) -> Step {
        if self.thread.global().hooks() & flag::CALL_HOOK != 0 {
            let start = self.thread.base().function().header().offset(1);
            self.thread.frame().save(start);
            luajit::lj_dispatch_call(self.thread, start);
            // So the line hook takes the first line for a new one.
            self.thread.frame().save(Pc::NONE);
        }
        Step::Enter
    }
}
