//! Second-order filters, with the formulas of Robert Bristow-Johnson's Audio EQ Cookbook.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, TAU};

use super::Frame;

/// Added inside feedback loops, whose tails would otherwise decay into slow subnormal numbers.
pub const NOISE_FLOOR: f32 = 1e-20;

#[derive(Clone, Copy)]
pub enum Shape {
    LowPass,
    HighPass {
        octaves: f32,
    },
    BandPass {
        octaves: f32,
    },
    /// `gain` is reached at the filter's frequency, and its square far beyond, as in OpenAL.
    LowShelf {
        gain: f32,
    },
    HighShelf {
        gain: f32,
    },
    /// The square of `gain` is reached at the filter's frequency.
    Peak {
        gain: f32,
        octaves: f32,
    },
}

#[derive(Clone, Copy, Default)]
pub struct Biquad {
    forward: [f32; 3],
    back: [f32; 2],
    state: [Frame; 2],
}

impl Biquad {
    /// Changes the response and keeps the signal.
    pub fn tune(&mut self, shape: Shape, frequency: f32, rate: f32) {
        let angle = TAU * (frequency / rate).clamp(2e-4, 0.45);
        let (sin, cos) = angle.sin_cos();
        let flat = sin * FRAC_1_SQRT_2;
        let width = |octaves: f32| sin * (LN_2 / 2.0 * octaves.min(4.0) * angle / sin).sinh();
        let poles = |alpha: f32| [1.0 + alpha, -2.0 * cos, 1.0 - alpha];
        // A high shelf is a low shelf mirrored around a quarter of the sample rate.
        let shelf = |gain: f32, side: f32| {
            let (sum, difference, slope, cos) = (gain + 1.0, gain - 1.0, 2.0 * gain.sqrt() * flat, cos * side);
            let (zero, pole) = (sum - difference * cos, sum + difference * cos);
            let forward = [zero + slope, side * 2.0 * (difference - sum * cos), zero - slope].map(|b| b * gain);
            (forward, [pole + slope, side * -2.0 * (difference + sum * cos), pole - slope])
        };
        let (forward, back) = match shape {
            Shape::LowPass => ([0.5, 1.0, 0.5].map(|b| b * (1.0 - cos)), poles(flat)),
            Shape::HighPass { octaves } => ([0.5, -1.0, 0.5].map(|b| b * (1.0 + cos)), poles(width(octaves))),
            Shape::BandPass { octaves } => ([width(octaves), 0.0, -width(octaves)], poles(width(octaves))),
            Shape::LowShelf { gain } => shelf(gain.max(0.001), 1.0),
            Shape::HighShelf { gain } => shelf(gain.max(0.001), -1.0),
            Shape::Peak { gain, octaves } => (poles(width(octaves) * gain), poles(width(octaves) / gain)),
        };
        self.forward = forward.map(|b| b / back[0]);
        self.back = [back[1] / back[0], back[2] / back[0]];
    }

    #[inline]
    pub fn process(&mut self, input: Frame) -> Frame {
        let input = input + NOISE_FLOOR;
        let output = input * self.forward[0] + self.state[0];
        self.state = [
            input * self.forward[1] - output * self.back[0] + self.state[1],
            input * self.forward[2] - output * self.back[1],
        ];
        output
    }
}
