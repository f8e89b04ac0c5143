//! When the game may begin its next frame, with vsync.
//!
//! *In step*, it waits until its frame has been presented and the window has a picture free for the next, as LÖVE waits
//! in its swap. Input then reaches the screen soonest, but the game and the renderer take turns. Where the two do not
//! fit into one refresh, the game runs one frame *ahead* instead, which costs one refresh of delay and keeps the rate.
//!
//! No driver tells the length of a refresh, so it is measured, ahead at first.

use std::time::Duration;

/// Frames are judged in rounds of this many.
const ROUND: usize = 8;
/// The share of a refresh that the work may take in step.
const FULL: f64 = 0.97;
/// Below this share, one long frame in a round is taken for a hitch that running ahead would not have hidden.
const ROOMY: f64 = 0.75;
/// The refreshes that a round in step may lose, beside such a hitch.
const TOLERANCE: f64 = 0.7;
/// Being in step can fail for reasons that are not measured, such as the GPU's work. Each failure doubles the rounds
/// until the next try, up to this.
const LONGEST_PAUSE: u32 = 512;

#[derive(Default)]
pub(super) struct Pacing {
    /// The length of a refresh, while in step.
    refresh: Option<Duration>,
    /// The frame that falls in step waits for two, and says nothing.
    is_falling_in: bool,
    is_roomy: bool,
    intervals: Vec<Duration>,
    work: Vec<Duration>,
    pause: u32,
    rounds_to_wait: u32,
}

impl Pacing {
    pub fn is_in_step(&self) -> bool {
        self.refresh.is_some()
    }

    /// `work` is what the game and the renderer spent on the frame, and `interval` includes the waiting too.
    pub fn count_frame(&mut self, interval: Duration, work: Duration) {
        if std::mem::take(&mut self.is_falling_in) {
            return;
        }
        self.intervals.push(interval);
        self.work.push(work);
        self.intervals.sort();
        if self.refresh.is_some_and(|refresh| self.loses_refreshes(refresh)) {
            self.pause = (self.pause * 2).clamp(1, LONGEST_PAUSE);
            (self.refresh, self.rounds_to_wait) = (None, self.pause - 1);
        } else if self.intervals.len() == ROUND {
            self.end_round();
        } else {
            return;
        }
        self.intervals.clear();
        self.work.clear();
    }

    fn loses_refreshes(&self, refresh: Duration) -> bool {
        let counted = &self.intervals[..self.intervals.len() - usize::from(self.is_roomy)];
        counted.iter().sum::<Duration>() > refresh.mul_f64(counted.len() as f64 + TOLERANCE)
    }

    fn end_round(&mut self) {
        self.work.sort();
        let (interval, work) = (self.intervals[ROUND / 2], self.work[ROUND / 2]);
        let refresh = self.refresh.map_or(interval, |known| known.min(interval));
        let was_in_step = self.is_in_step();
        self.refresh = (work < refresh.mul_f64(FULL) && self.rounds_to_wait == 0).then_some(refresh);
        self.is_roomy = work < refresh.mul_f64(ROOMY);
        self.is_falling_in = self.is_in_step() && !was_in_step;
        self.rounds_to_wait = self.rounds_to_wait.saturating_sub(1);
        self.pause = self.pause.saturating_sub(was_in_step.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays frames on a display with two pictures that refreshes once a second. Each frame is the time that the game,
    /// the renderer and the GPU take. Returns the mean interval, and the share of frames that were in step.
    fn play(pacing: &mut Pacing, frames: u32, cost: impl Fn(u32) -> [f64; 3]) -> (f64, f64) {
        let (mut seconds, mut in_step) = (0.0, 0.0);
        for [game, renderer, gpu] in (0..frames).map(cost) {
            let interval = if pacing.is_in_step() { game + renderer + gpu } else { game.max(renderer + gpu) }.ceil();
            (seconds, in_step) = (seconds + interval, in_step + f64::from(pacing.is_in_step()));
            pacing.count_frame(Duration::from_secs_f64(interval), Duration::from_secs_f64(game + renderer));
        }
        (seconds / f64::from(frames), in_step / f64::from(frames))
    }

    fn settled(cost: [f64; 3]) -> Pacing {
        let mut pacing = Pacing::default();
        play(&mut pacing, 20, |_| cost);
        pacing
    }

    #[test]
    fn work_that_fits_a_refresh_is_in_step() {
        for cost in [[0.1, 0.05, 0.1], [0.85, 0.1, 0.0]] {
            assert_eq!(play(&mut settled(cost), 1000, |_| cost), (1.0, 1.0));
        }
    }

    #[test]
    fn work_that_fits_only_side_by_side_runs_ahead() {
        assert_eq!(play(&mut Pacing::default(), 1000, |_| [0.9, 0.3, 0.0]), (1.0, 0.0));
    }

    #[test]
    fn a_hitch_does_not_break_step() {
        let cost = |frame| [if frame % 50 == 0 { 5.0 } else { 0.2 }, 0.1, 0.0];
        assert_eq!(play(&mut settled([0.2, 0.1, 0.0]), 1000, cost).1, 1.0);
    }

    #[test]
    fn work_that_now_and_then_just_misses_runs_ahead() {
        let cost = |frame| [if frame % 10 == 0 { 0.95 } else { 0.8 }, 0.1, 0.0];
        assert!(play(&mut Pacing::default(), 2000, cost).0 < 1.01);
    }

    #[test]
    fn a_heavy_scene_loses_few_refreshes_and_a_light_one_falls_in_again() {
        let (light, heavy) = ([0.2, 0.1, 0.0], [0.9, 0.3, 0.0]);
        let mut pacing = settled(light);
        assert!(play(&mut pacing, 100, |_| heavy).0 <= 1.03);
        assert!(play(&mut pacing, 100, |_| light).1 > 0.8);
    }

    #[test]
    fn failures_that_the_work_does_not_explain_grow_rare() {
        let (mut pacing, cost) = (Pacing::default(), |_| [0.6, 0.1, 0.6]);
        assert!(play(&mut pacing, 1000, cost).0 < 1.03);
        assert!(play(&mut pacing, 10_000, cost).0 < 1.002);
    }
}
