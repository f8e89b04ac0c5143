//! The loop that runs one entry into Lua. Calls, returns and resumes are its steps, so they need no native stack.

use std::ffi::c_int;

use crate::Preemption;
use crate::execute::{Stop, execute};
use crate::memory::{Link, Pc, Resumption, Slot, Thread};

/// How many jumps and calls an entry that cannot pause runs at a time. V8 swaps in optimised code only between them.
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
        self.budget = self.preemption.map_or(SLICE, |preemption| preemption.interval.get());
    }

    /// Returns `None` for a pause.
    #[inline(never)]
    pub fn run(&mut self, mut step: Step) -> Option<c_int> {
        loop {
            step = match step {
                Step::Execute if self.has_hooks() => self.run_instruction_hooks(),
                Step::Execute | Step::ExecuteHooked => {
                    let is_hooked = matches!(step, Step::ExecuteHooked);
                    match if is_hooked { execute::<true>(self) } else { execute::<false>(self) } {
                        Stop::Declined => self.perform(),
                        Stop::OutOfBudget => Step::Poll,
                        Stop::Stepped => Step::Execute,
                    }
                }
                Step::Poll => self.poll(),
                Step::Call => self.call_with_hook(),
                Step::Enter => self.enter(),
                Step::Return(results) => self.return_from_frame(results),
                Step::Suspend(status) => self.leave_coroutine(status),
                Step::Pause(resumption) => break self.pause(resumption),
                Step::Leave(status) => return Some(status),
            }
        }
        None
    }

    /// Goes on at `pc`, which counts against the budget.
    #[inline(always)]
    pub fn go_to(&mut self, pc: Pc) -> Step {
        self.pc = pc;
        self.budget -= 1;
        if self.budget == 0 { Step::Poll } else { Step::Execute }
    }
}
