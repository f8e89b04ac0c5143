//! Lets the speakers' thread run before the game's others, where the system allows that.

use std::time::{Duration, Instant};

/// How much sound a device takes before it is judged.
const TRIAL: Duration = Duration::from_millis(500);

/// Finds out whether a device takes sound at the pace that it is heard. One that never waits, such as ALSA's `null`,
/// would keep a whole core from every other program.
#[derive(Default)]
pub struct Trial {
    started: Option<Instant>,
    taken: Duration,
}

impl Trial {
    /// Notes that the device takes `sound` more. Returns true once, when it has shown that it waits.
    pub fn passes(&mut self, sound: Duration, now: impl Fn() -> Instant) -> bool {
        if self.taken >= TRIAL {
            return false;
        }
        let started = *self.started.get_or_insert_with(&now);
        self.taken += sound;
        self.taken >= TRIAL && now() - started >= TRIAL / 2
    }
}

/// Asks for real time, or else for a lower nice value. Both depend on the user's limits.
#[cfg(target_os = "linux")]
pub fn raise_this_thread() {
    /// What sound servers take for themselves.
    const NICE: i32 = -11;
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointers are to live values of the right types, and all zeros is a valid `sched_param`.
    unsafe {
        // Under this limit, a real-time thread that falls behind has the whole process killed.
        let is_safe = libc::getrlimit(libc::RLIMIT_RTTIME, &mut limit) == 0 && limit.rlim_cur == libc::RLIM_INFINITY;
        let mut lowest: libc::sched_param = std::mem::zeroed();
        lowest.sched_priority = 1;
        let policy = libc::SCHED_RR | libc::SCHED_RESET_ON_FORK;
        if !is_safe || libc::pthread_setschedparam(libc::pthread_self(), policy, &lowest) != 0 {
            // On Linux this reaches only the calling thread.
            _ = (NICE..0).any(|nice| libc::setpriority(libc::PRIO_PROCESS, 0, nice) == 0);
        }
    }
}

/// Joins the multimedia scheduler's class for sound, or else takes the highest ordinary priority.
#[cfg(windows)]
pub fn raise_this_thread() {
    use windows_sys::Win32::System::Threading::{
        AvSetMmThreadCharacteristicsW, GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_TIME_CRITICAL,
    };
    // SAFETY: the name ends in a zero, the index is a live number, and a thread's own handle is always valid.
    unsafe {
        if AvSetMmThreadCharacteristicsW(windows_sys::w!("Audio"), &mut 0).is_null() {
            SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
        }
    }
}

/// Core Audio's thread runs in real time already.
#[cfg(not(any(target_os = "linux", windows)))]
pub fn raise_this_thread() {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_device_that_waits_passes_and_only_once() {
        let (start, block) = (Instant::now(), TRIAL / 10);
        let passes = |pause: Duration| {
            let mut trial = Trial::default();
            (0..100).filter(|&index| trial.passes(block, || start + pause * index)).collect::<Vec<_>>()
        };
        assert_eq!(passes(block), [9]);
        assert!(passes(block / 20).is_empty());
    }
}
