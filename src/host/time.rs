//! Real time. A game's own clock is in `timer`.

use std::time::Duration;
pub use std::time::Instant;

pub fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}
