//! Keeps the display on, which a game played with a gamepad would not do by itself.

use std::time::{Duration, Instant};

/// Shorter than the shortest idle time that systems offer.
const INTERVAL: Duration = Duration::from_secs(30);

pub struct Awake(Instant);

impl Awake {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    /// Call it every frame.
    pub fn keep(&mut self) {
        if self.0.elapsed() > INTERVAL {
            self.0 = Instant::now();
            // At worst the display dims, which is not worth a late frame or an error.
            let _ = crate::host::thread::spawn("awake", reset_idle_time);
        }
    }
}

fn reset_idle_time() {
    cfg_select! {
        target_os = "linux" => {
            let _ = super::x11::reset_screen_saver();
        }
        target_os = "windows" => {
            const ES_DISPLAY_REQUIRED: u32 = 2;
            // SAFETY: this is the function's signature, and it accepts any flags.
            #[link(name = "kernel32")]
            unsafe extern "system" {
                safe fn SetThreadExecutionState(flags: u32) -> u32;
            }
            SetThreadExecutionState(ES_DISPLAY_REQUIRED);
        }
        _ => {
            let _ = std::process::Command::new("caffeinate").args(["-u", "-t", "1"]).status();
        }
    }
}
