//! The beat of a profiler that listens for `SIGPROF`.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use super::thread::{self, Thread};

/// Whether there can be a [`Ticker`].
pub const HAS_SIGNALS: bool = cfg!(all(unix, not(web)));

/// Signals the thread that started it. That thread must drop it before it ends or removes the signal's handler.
pub struct Ticker(Option<(Sender<()>, Thread<()>)>);

impl Ticker {
    /// Signals after each interval at whose end `is_wanted`.
    pub fn start(interval: Duration, is_wanted: fn() -> bool) -> io::Result<Self> {
        let (signal, (alive, stopped)) = (signal_for_this_thread(), mpsc::channel());
        let thread = thread::spawn("profile", move || {
            while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                is_wanted().then(&signal);
            }
        })?;
        Ok(Self(Some((alive, thread))))
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            // The loop cannot panic.
            let _ = thread.join();
        }
    }
}

#[cfg(unix)]
fn signal_for_this_thread() -> impl Fn() + Send {
    // While the profiler's own timer is set, Linux counts the process's time, and so `os.clock`, in steps of milliseconds.
    // SAFETY: zeros are a valid time, which stops the timer, and the old one is not asked for.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &std::mem::zeroed(), std::ptr::null_mut()) };
    // SAFETY: has no preconditions.
    let target = unsafe { libc::pthread_self() } as usize;
    // SAFETY: the target outlives its ticker.
    move || _ = unsafe { libc::pthread_kill(target as libc::pthread_t, libc::SIGPROF) }
}

#[cfg(not(unix))]
fn signal_for_this_thread() -> impl Fn() + Send {
    || ()
}
