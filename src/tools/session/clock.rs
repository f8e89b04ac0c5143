//! The clocks of a session.

use std::time::Duration;

use crate::host::time::Instant;

const FRAMES_PER_SECOND: f64 = 60.0;
pub const FRAME_SECONDS: f64 = 1.0 / FRAMES_PER_SECOND;
/// Each reading takes this long, so that a loop which waits for the clock ends.
pub const READING_SECONDS: f64 = 1e-6;
/// A window that has fallen further behind does not hurry to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(50);
/// A recorded frame's further readings move in coarse steps, so that any number of them takes a few lines.
const EXACT_READINGS: u64 = 16;
const COARSE_STEP: f64 = 0.0005;

/// The clock of `--deterministic`, which moves only by what the game does.
#[derive(Default)]
pub struct VirtualClock {
    now: f64,
    /// The sixtieth of a second at which the frame began.
    tick: f64,
}

impl VirtualClock {
    pub fn read(&mut self) -> f64 {
        let now = self.now;
        self.now += READING_SECONDS;
        now
    }

    pub fn sleep(&mut self, seconds: f64) {
        self.now += seconds;
    }

    /// Moves on to the next tick, or to the nearest one if the game has waited for longer.
    pub fn end_frame(&mut self) -> f64 {
        self.tick = (self.now * FRAMES_PER_SECOND).round().max(self.tick + 1.0);
        self.now = self.now.max(self.tick / FRAMES_PER_SECOND);
        self.now
    }
}

/// Real time in whole microseconds, for recording.
pub struct SampledClock {
    start: Instant,
    now: f64,
    readings: u64,
}

impl SampledClock {
    pub fn new() -> Self {
        Self { start: Instant::now(), now: 0.0, readings: 0 }
    }

    pub fn read(&mut self) -> f64 {
        let real = (self.start.elapsed().as_micros() as f64 / 1e6).max(self.now);
        self.readings += 1;
        if self.readings <= EXACT_READINGS || real - self.now >= COARSE_STEP {
            self.now = real;
        }
        self.now
    }

    pub fn leave_out(&mut self, time: Duration) {
        self.start += time;
    }

    pub fn end_frame(&mut self) -> f64 {
        self.readings = 0;
        self.read()
    }
}

/// Holds a game in a window to the speed of its clock.
pub struct Pace(Instant);

impl Pace {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    /// How long to wait, now that `seconds` more of the game's time have passed.
    pub fn wait_for(&mut self, seconds: f64) -> Duration {
        let (now, passed) = (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or_default());
        let due = self.0.checked_add(passed).unwrap_or(now);
        self.0 = if now.duration_since(due) > LONGEST_LAG { now } else { due };
        due.duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_and_short_sleeps_do_not_add_up_over_frames() {
        let mut clock = VirtualClock::default();
        for frame in 1..=6000 {
            assert!(clock.read() < clock.read());
            clock.sleep(0.001);
            assert_eq!(clock.end_frame(), f64::from(frame) / 60.0);
        }
    }

    #[test]
    fn frames_go_on_from_the_end_of_a_long_sleep() {
        let mut clock = VirtualClock::default();
        clock.sleep(2.001);
        assert_eq!([clock.end_frame(), clock.end_frame()], [2.001, 121.0 / 60.0]);
    }
}
