//! The game's clock, and the frame times measured on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use crate::host::time::Instant;
use crate::thread::is_worker;

/// What can stand in for real time. All times are in seconds.
pub trait Clock: Send + Sync {
    fn now(&self) -> f64;

    /// The time for the runtime's own use, since a clock may count the game's readings.
    fn peek(&self) -> f64;

    fn sleep(&self, duration: Duration);

    /// How long the game has slept in this frame.
    fn slept(&self) -> f64;

    /// The length of every frame, if it is not to be measured.
    fn fixed_step(&self) -> Option<f64>;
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
    clock: Option<Arc<dyn Clock>>,
    started: Instant,
    /// The nanoseconds of real time that do not count.
    left_out: AtomicU64,
    frames: Mutex<FrameTimes>,
}

impl Timer {
    /// With no `clock`, time is real and counts from here.
    pub fn new(clock: Option<Arc<dyn Clock>>) -> Self {
        let timer = Self { clock, started: Instant::now(), left_out: 0.into(), frames: Mutex::default() };
        let now = timer.now();
        Self { frames: Mutex::new(FrameTimes { frame_start: now, second_start: now, ..Default::default() }), ..timer }
    }

    /// Other threads do not keep step with the main one, so they get real time.
    pub fn clock(&self) -> Option<&dyn Clock> {
        self.clock.as_deref().filter(|_| !is_worker())
    }

    pub fn now(&self) -> f64 {
        let real =
            || self.started.elapsed().saturating_sub(Duration::from_nanos(self.left_out.load(Ordering::Relaxed)));
        self.clock().map_or_else(|| real().as_secs_f64(), Clock::now)
    }

    /// Takes back real time that has just passed.
    pub fn leave_out(&self, time: Duration) {
        self.left_out.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    /// Starts a frame, and returns how long the last one took.
    pub fn step(&self) -> f64 {
        let mut frames = self.frames.lock();
        match self.clock.as_deref().and_then(Clock::fixed_step) {
            Some(step) => (frames.delta, frames.average_delta) = (step, step),
            None => frames.start_frame(self.now()),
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
