//! Ctrl+C and the signals that ask a process to end.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Tools such as `timeout` send one request twice, to the process and to its group.
const SAME_REQUEST: Duration = Duration::from_millis(100);
const INTERRUPTED: i32 = 130;

static PENDING: AtomicBool = AtomicBool::new(false);

/// From now on the first signal waits for [`take`], and a second one ends the process.
pub fn catch() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut first = None::<Instant>;
        let handler = move || match first {
            None => {
                first = Some(Instant::now());
                PENDING.store(true, Ordering::Relaxed);
            }
            // SAFETY: has no preconditions. `exit` would tear down drivers that the game is using.
            Some(first) if first.elapsed() > SAME_REQUEST => unsafe { libc::_exit(INTERRUPTED) },
            Some(_) => {}
        };
        if let Err(error) = ctrlc::set_handler(handler) {
            eprintln!("warning: Ctrl+C will not run love.quit: {error}");
        }
    });
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed)
}

/// Whether a signal has come since the last call.
pub fn take() -> bool {
    PENDING.swap(false, Ordering::Relaxed)
}
