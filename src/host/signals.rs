//! Ctrl+C and the signals that ask a process to end.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

/// Tools such as `timeout` send one request twice, to the process and to its group.
const SAME_REQUEST: Duration = Duration::from_millis(100);
/// A game that has neither ended nor refused this long after a request is stuck. Until then it may be saving.
const STUCK_AFTER: Duration = Duration::from_secs(3);
const INTERRUPTED: i32 = 130;

static PENDING: AtomicBool = AtomicBool::new(false);
/// When the oldest request came that the game has not answered.
static UNANSWERED: Mutex<Option<Instant>> = Mutex::new(None);
static ANSWERED: Condvar = Condvar::new();

/// From now on a signal waits for [`take`]. A second one ends the process if the first gets no answer.
pub fn catch() {
    #[cfg(not(web))]
    install_handler();
}

#[cfg(not(web))]
fn install_handler() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut latest = None::<Instant>;
        let handler = move || {
            if latest.is_none_or(|latest| latest.elapsed() > SAME_REQUEST) {
                latest = Some(Instant::now());
                request();
            }
        };
        if let Err(error) = respecting_nohup(|| ctrlc::set_handler(handler)) {
            eprintln!("warning: Ctrl+C will not run love.quit: {error}");
        }
    });
}

/// Runs on a thread of its own.
fn request() {
    let mut unanswered = UNANSWERED.lock();
    PENDING.store(true, Ordering::Relaxed);
    let Some(first) = *unanswered else { return *unanswered = Some(Instant::now()) };
    ANSWERED.wait_while_until(&mut unanswered, |since| since.is_some(), first + STUCK_AFTER);
    if unanswered.is_some() {
        super::process::exit_at_once(INTERRUPTED)
    }
}

/// To be called when the game has read all its events and goes on.
pub fn note_answer() {
    let mut unanswered = UNANSWERED.lock();
    if !is_pending() && unanswered.take().is_some() {
        ANSWERED.notify_all();
    }
}

/// Passes a request on to the next run of a game that has restarted before it could answer.
pub fn repeat_unanswered() {
    PENDING.fetch_or(UNANSWERED.lock().is_some(), Ordering::Relaxed);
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
