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
        if let Err(error) = respecting_nohup(|| ctrlc::set_handler(handler)) {
            eprintln!("warning: Ctrl+C will not run love.quit: {error}");
        }
    });
}

/// ctrlc takes SIGHUP too, even where `nohup` has asked for it to be ignored.
fn respecting_nohup<R>(install: impl FnOnce() -> R) -> R {
    cfg_select! {
        unix => {
            // SAFETY: ignoring a signal has no preconditions.
            let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
            let (before, result) = (ignore(), install());
            if before == libc::SIG_IGN {
                ignore();
            }
            result
        }
        _ => install(),
    }
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed)
}

/// Whether a signal has come since the last call.
pub fn take() -> bool {
    PENDING.swap(false, Ordering::Relaxed)
}
