//! Real time. A game's own clock is in `timer`.

use std::time::Duration;
pub use std::time::{Instant, SystemTime, UNIX_EPOCH};

pub fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}

pub fn since_1970() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}
