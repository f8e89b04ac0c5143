//! Real time. A game's own clock is in `timer`.

use std::time::Duration;
pub use std::time::{Instant, SystemTime, UNIX_EPOCH};

pub fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}

/// The moment that many seconds from now. None for a negative time, and for one too long to count.
pub fn after(seconds: f64) -> Option<Instant> {
    Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?)
}

/// Never, without a deadline.
pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

pub fn since_1970() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}
