//! When a joystick's motors must be told what to do.

use std::time::{Duration, Instant};

/// Motors run this long unless told again, so that they stop when a game hangs.
pub const LEASE: Duration = Duration::from_secs(1);

/// What the motors were last told, and when.
pub struct Vibration([f32; 2], Instant);

impl Vibration {
    pub fn still() -> Self {
        Self([0.0; 2], Instant::now())
    }

    /// Returns whether the motors must be told these strengths now.
    pub fn renew(&mut self, strengths: [f32; 2]) -> bool {
        let is_due = strengths != self.0 || strengths != [0.0; 2] && self.1.elapsed() > LEASE / 2;
        if is_due {
            *self = Self(strengths, Instant::now());
        }
        is_due
    }
}
