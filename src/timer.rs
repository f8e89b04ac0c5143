//! The game's clock, and the frame times measured on it.

use parking_lot::Mutex;

use crate::host::time::Instant;

/// Where a game's time comes from. All times are in seconds.
pub trait Clock: Send + Sync {
    fn now(&self) -> f64;

    /// The length of every frame, if it is not to be measured.
    fn fixed_step(&self) -> Option<f64> {
        None
    }
}

/// Real time since the given instant.
pub struct RealClock(pub Instant);

impl Clock for RealClock {
    fn now(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}

#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    pub delta: f64,
    /// The mean of `delta` over the last whole second, or 0 until one has passed.
    pub average_delta: f64,
    frame_start: f64,
    second_start: f64,
    frames_in_second: u32,
}

impl FrameTimes {
    pub fn per_second(self) -> f64 {
        if self.average_delta > 0.0 { self.average_delta.recip().round() } else { 0.0 }
    }

    fn start_frame(&mut self, now: f64) {
        self.delta = now - self.frame_start;
        self.frame_start = now;
        self.frames_in_second += 1;
        if now - self.second_start > 1.0 {
            self.average_delta = (now - self.second_start) / f64::from(self.frames_in_second);
            (self.second_start, self.frames_in_second) = (now, 0);
        }
    }
}

pub struct Timer {
    pub clock: Box<dyn Clock>,
    frames: Mutex<FrameTimes>,
}

impl Timer {
    pub fn new(clock: Box<dyn Clock>) -> Self {
        let now = clock.now();
        Self { clock, frames: Mutex::new(FrameTimes { frame_start: now, second_start: now, ..Default::default() }) }
    }

    /// Starts a frame, and returns how long the last one took.
    pub fn step(&self) -> f64 {
        let mut frames = self.frames.lock();
        match self.clock.fixed_step() {
            Some(step) => (frames.delta, frames.average_delta) = (step, step),
            None => frames.start_frame(self.clock.now()),
        }
        frames.delta
    }

    pub fn frames(&self) -> FrameTimes {
        *self.frames.lock()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_that_of_the_last_whole_second() {
        let mut frames = FrameTimes::default();
        (1..=32).for_each(|frame| frames.start_frame(f64::from(frame) / 32.0));
        assert_eq!((frames.delta, frames.per_second()), (1.0 / 32.0, 0.0));
        frames.start_frame(33.0 / 32.0);
        assert_eq!((frames.average_delta, frames.per_second()), (1.0 / 32.0, 32.0));
        (1..=5).for_each(|frame| frames.start_frame(33.0 / 32.0 + f64::from(frame) / 4.0));
        assert_eq!((frames.delta, frames.per_second()), (0.25, 4.0));
    }
}
