//! Moves a mixer along by the game's frames. What a game learns about its Sources is then the same
//! in every play, with or without a device, at the price of a short delay.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Frame, Mixer};

const RATE: u32 = 48_000;
/// The frames that gather before the device plays them, to bridge the gaps between the game's frames.
const RESERVE: usize = RATE as usize / 20;
const MOST_WAITING: usize = RESERVE * 5;
/// A longer step, which is a sleep, is not heard.
const LONGEST_STEP: f64 = 1.0;

#[derive(Default)]
pub struct Stepper {
    /// The part of a frame that the last step left over.
    remainder: Mutex<f64>,
    pub(super) backlog: Arc<Mutex<Backlog>>,
}

impl Stepper {
    pub fn step(&self, mixer: &Mixer, seconds: f64, is_heard: bool) {
        if seconds > LONGEST_STEP {
            return mixer.skip(seconds);
        }
        let mut remainder = self.remainder.lock();
        let exact = *remainder + seconds * f64::from(RATE);
        *remainder = exact - exact.round();
        let mut mixed = vec![Frame::ZERO; exact.round() as usize];
        mixer.render(RATE, &mut mixed);
        if is_heard {
            self.backlog.lock().add(mixed);
        }
    }
}

/// What has been mixed and not yet heard.
#[derive(Default)]
pub(super) struct Backlog {
    frames: VecDeque<Frame>,
    /// How far the device has got between the first two.
    fraction: f32,
    is_flowing: bool,
}

impl Backlog {
    fn add(&mut self, frames: Vec<Frame>) {
        self.frames.extend(frames);
        if self.frames.len() > MOST_WAITING {
            self.frames.drain(..self.frames.len() - RESERVE);
        }
    }

    /// Fills `output` at the device's `rate`, with silence if too little has been mixed.
    pub fn play(&mut self, rate: u32, output: &mut [Frame]) {
        for frame in output {
            self.is_flowing = self.frames.len() >= if self.is_flowing { 2 } else { RESERVE };
            *frame = Frame::ZERO;
            if self.is_flowing {
                *frame = self.frames[0].lerp(self.frames[1], self.fraction);
                self.fraction += RATE as f32 / rate as f32;
                self.frames.drain(..(self.fraction as usize).min(self.frames.len()));
                self.fraction = self.fraction.fract();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_device_waits_for_a_reserve_and_plays_it_at_its_own_rate() {
        let (mut backlog, mut output) = (Backlog::default(), [Frame::ONE; 4]);
        backlog.add((1..RESERVE).map(|index| Frame::splat(index as f32)).collect());
        backlog.play(RATE, &mut output);
        assert_eq!(output, [Frame::ZERO; 4]);
        backlog.add(vec![Frame::ZERO]);
        backlog.play(RATE * 2, &mut output);
        assert_eq!(output.map(|frame| frame.x), [1.0, 1.5, 2.0, 2.5]);
        backlog.play(RATE / 2, &mut output);
        assert_eq!(output.map(|frame| frame.x), [3.0, 5.0, 7.0, 9.0]);
    }
}
