//! The loop that runs one entry into Lua. Calls, returns and resumes are its steps, so they need no native stack.

use std::ffi::c_int;

use crate::Preemption;
use crate::execute::{Stop, execute};
use crate::memory::{Link, Pc, Resumption, Slot, Thread};

/// How many jumps and calls an entry that cannot pause runs at a time.
const SLICE: u32 = 10_000;

pub struct Machine {
    /// The running coroutine.
    pub thread: Thread,
    pub pc: Pc,
    /// The number of values that the last call or `...` gave.
    pub multiple: usize,
    /// The jumps and calls that are left until [`Step::Poll`].
    pub budget: u32,
    pub preemption: Option<Preemption>,
}

pub enum Step {
    /// Go on at the machine's `pc`, in the Lua function at the thread's base.
    Execute,
    /// Like `Execute`, for an instruction whose hook has run.
    ExecuteHooked,
    /// Like `Execute`, once the embedder has had its chance to pause.
    Poll,
    /// Call the function at the thread's base, with the arguments up to its top.
    Call,
    /// Like `Call`, without the hook.
    Enter,
    Return(Results),
    /// The thread has yielded, returned or failed with this status.
    Suspend(c_int),
    Pause(Resumption),
    /// Return this status to C.
    Leave(c_int),
}

/// What the frame at the thread's base gives back. They may have overwritten its function and its link.
#[derive(Clone, Copy)]
pub struct Results {
    pub link: Link,
    pub first: Slot,
    pub count: usize,
}

impl Machine {
    pub fn new(thread: Thread, preemption: Option<Preemption>) -> Self {
        let mut machine = Self { thread, pc: Pc::NONE, multiple: 0, budget: 0, preemption };
        machine.renew_budget();
        machine
    }

    pub fn renew_budget(&mut self) {
        // wasm-opt inlines whatever has one caller, unless its address is taken.
        std::hint::black_box(execute::<false> as fn(&mut Self) -> Stop);
        self.budget = self.preemption.map_or(SLICE, |preemption| preemption.interval.get());
    }

    /// Returns `None` for a pause.
    #[inline(always)]
    pub fn run(&mut self, mut step: Step) -> Option<c_int> {
        loop {
            step = match self.run_slice(step) {
                Step::Leave(status) => return Some(status),
                Step::Pause(resumption) => break self.pause(resumption),
                _ => self.poll(),
            }
        }
        None
    }

    /// V8 swaps in optimised code only when a function is entered, so this returns at each poll.
    #[inline(never)]
    fn run_slice(&mut self, mut step: Step) -> Step {
        // The steps are asked for in their usual order, which is quicker than a jump through a table for each.
        loop {
            if let Step::Execute | Step::ExecuteHooked = step {
                let stop = match step {
                    Step::Execute if !self.has_hooks() => execute::<false>(self),
                    _ => self.execute_with_hooks(matches!(step, Step::Execute)),
                };
                step = match stop {
                    Stop::Declined => self.perform(),
                    Stop::OutOfBudget => return Step::Poll,
                    Stop::Stepped => Step::Execute,
                };
            }
            if let Step::Call = step {
                step = self.call_with_hook();
            }
            if let Step::Enter = step {
                step = self.enter();
            }
            if let Step::Suspend(status) = step {
                step = self.leave_coroutine(status);
            }
            if let Step::Return(results) = step {
                step = self.return_from_frame(results);
            }
            if let Step::Poll | Step::Pause(_) | Step::Leave(_) = step {
                return step;
            }
        }
    }

    /// Goes on at `pc`, which counts against the budget.
    #[inline(always)]
    pub fn go_to(&mut self, pc: Pc) -> Step {
        self.pc = pc;
        self.budget -= 1;
        if self.budget == 0 { Step::Poll } else { Step::Execute }
    }
}
