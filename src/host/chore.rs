//! Work that comes round again and again, on a thread of its own if there is one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{thread, time};

/// Does one round, and gives the pause before the next, or `None` after the last.
type Round = Box<dyn FnMut() -> Option<Duration> + Send>;

struct Task {
    round: Round,
    due: Instant,
}

/// Holds the task only if no thread has taken it.
pub struct Chore(Option<Arc<Mutex<Option<Task>>>>);

impl Chore {
    pub fn start(name: &str, round: impl FnMut() -> Option<Duration> + Send + 'static) -> Self {
        let kept = Arc::new(Mutex::new(Some(Task { round: Box::new(round), due: Instant::now() })));
        let offered = kept.clone();
        let work = move || {
            let Some(mut task) = offered.lock().take() else { return };
            std::iter::from_fn(&mut task.round).for_each(time::sleep);
        };
        Self(thread::spawn(name, work).is_err().then_some(kept))
    }

    /// Without a thread, does a round if one is due.
    pub fn tend(&self) {
        let Some(kept) = &self.0 else { return };
        let mut kept = kept.lock();
        let Some(task) = kept.as_mut().filter(|task| task.due <= Instant::now()) else { return };
        match (task.round)() {
            Some(pause) => task.due = Instant::now() + pause,
            None => *kept = None,
        }
    }
}
