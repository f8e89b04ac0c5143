//! What stands in for threads on a host that has none: tasks that take turns.
//!
//! A task that has to wait ends its turn. Code that cannot, such as a binding with native frames under it, gives way
//! instead: it runs the others on top of its own stack.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Instant;

use parking_lot::{Condvar, MutexGuard};

use super::{thread, time};

/// Takes a turn, and returns whether it needs another.
type Task = Box<dyn FnMut() -> bool>;

thread_local! {
    /// A task is taken out for its turn.
    static TASKS: RefCell<VecDeque<Task>> = const { RefCell::new(VecDeque::new()) };
    static IDLE_UNTIL: Cell<Option<Option<Instant>>> = const { Cell::new(None) };
}

pub fn start(task: impl FnMut() -> bool + 'static) {
    TASKS.with_borrow_mut(|tasks| tasks.push_back(Box::new(task)));
}

/// Says that the task whose turn is ending has found nothing to do, and will not before `until` unless another does.
pub fn note_idle(until: Option<Instant>) {
    IDLE_UNTIL.set(Some(until));
}

#[cfg(web)]
pub fn are_any() -> bool {
    TASKS.with_borrow(|tasks| !tasks.is_empty())
}

/// Gives each task a turn, or as many as begin before `limit`. Returns when one of them needs its next.
pub fn round(limit: Option<Instant>) -> Option<Instant> {
    let mut due = None;
    for turn in 0..TASKS.with_borrow(VecDeque::len) {
        if turn > 0 && time::is_past(limit) {
            return limit;
        }
        let Some(mut task) = TASKS.with_borrow_mut(VecDeque::pop_front) else { break };
        let goes_on = task();
        // One that has got further may have let others do so too.
        due = earlier(due, IDLE_UNTIL.take().unwrap_or_else(|| Some(Instant::now())));
        if goes_on {
            TASKS.with_borrow_mut(|tasks| tasks.push_back(task));
        }
    }
    due
}

pub fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}

/// Gives the tasks a round. If none moves, sleeps until one may, but not past `deadline`. Returns false if nothing
/// more can ever happen while the caller waits.
pub fn give_way(deadline: Option<Instant>) -> bool {
    let due = earlier(round(deadline), deadline);
    due.inspect(|due| time::sleep(due.saturating_duration_since(Instant::now()))).is_some()
}

/// A condition variable that gives way where there are no threads.
#[derive(Default)]
pub struct Signal(Condvar);

impl Signal {
    pub fn notify_all(&self) {
        self.0.notify_all();
    }

    /// It may return early. Returns false if waiting is known to be in vain.
    pub fn wait<T>(&self, guard: &mut MutexGuard<T>, deadline: Option<Instant>) -> bool {
        match deadline {
            _ if !thread::are_available() => return MutexGuard::unlocked(guard, || give_way(deadline)),
            Some(deadline) => _ = self.0.wait_until(guard, deadline),
            None => self.0.wait(guard),
        }
        true
    }

    /// Also returns if waiting is in vain.
    pub fn wait_while<T>(&self, guard: &mut MutexGuard<T>, deadline: Option<Instant>, holds: impl Fn(&T) -> bool) {
        while holds(guard) && !time::is_past(deadline) && self.wait(guard, deadline) {}
    }
}
