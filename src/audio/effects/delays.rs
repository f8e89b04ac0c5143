//! Effects made of delayed copies: echo, chorus and flanger.

use super::{Effect, Frame, Parameter, Processor, mono};
use crate::audio::Waveform;
use crate::audio::biquad::{Biquad, NOISE_FLOOR, Shape};
use crate::audio::filter::HIGH_FREQUENCY;

pub struct DelayLine {
    samples: Vec<f32>,
    next: usize,
}

impl DelayLine {
    pub fn new(longest: f32) -> Self {
        Self { samples: vec![0.0; (longest as usize + 3).next_power_of_two()], next: 0 }
    }

    #[inline]
    pub fn push(&mut self, sample: f32) {
        self.samples[self.next] = sample + NOISE_FLOOR;
        self.next = (self.next + 1) & (self.samples.len() - 1);
    }

    /// The sample pushed `age` pushes ago, where 1 is the last.
    #[inline]
    pub fn tap(&self, age: usize) -> f32 {
        self.samples[self.next.wrapping_sub(age.max(1)) & (self.samples.len() - 1)]
    }

    fn tap_between(&self, age: f32) -> f32 {
        let (newer, older) = (self.tap(age as usize), self.tap(age as usize + 1));
        newer + (older - newer) * age.fract()
    }
}

pub const ECHO: &[Parameter] = &[
    Parameter::number("delay", 0.1, 0.0, 0.207),
    Parameter::number("tapdelay", 0.1, 0.0, 0.404),
    Parameter::number("damping", 0.5, 0.0, 0.99),
    Parameter::fraction("feedback", 0.5),
    Parameter::number("spread", -1.0, -1.0, 1.0),
];

/// Two taps on opposite sides, of which the second feeds back.
pub struct Echo {
    line: DelayLine,
    damper: Biquad,
}

impl Echo {
    pub fn new(rate: f32) -> Self {
        Self { line: DelayLine::new(0.62 * rate), damper: Biquad::default() }
    }
}

impl Processor for Echo {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let first = (effect.value("delay") * rate).round() as usize;
        let second = first + (effect.value("tapdelay") * rate).round() as usize;
        let (feedback, spread) = (effect.value("feedback"), effect.value("spread"));
        let side = Frame::new(1.0 + spread, 1.0 - spread) / 2.0;
        self.damper.tune(Shape::HighShelf { gain: 1.0 - effect.value("damping") }, HIGH_FREQUENCY, rate);
        for frame in frames {
            let (early, late) = (self.line.tap(first), self.line.tap(second));
            self.line.push(mono(*frame) + self.damper.process(Frame::splat(late)).x * feedback);
            *frame = side * early + (1.0 - side) * late;
        }
    }
}

pub const CHORUS: &[Parameter] = &[
    Parameter::waveform(Waveform::Triangle),
    Parameter::number("phase", 90.0, -180.0, 180.0),
    Parameter::number("rate", 1.1, 0.0, 10.0),
    Parameter::fraction("depth", 0.1),
    Parameter::number("feedback", 0.25, -1.0, 1.0),
    Parameter::number("delay", 0.016, 0.0, 0.016),
];

pub const FLANGER: &[Parameter] = &[
    Parameter::waveform(Waveform::Triangle),
    Parameter::number("phase", 0.0, -180.0, 180.0),
    Parameter::number("rate", 0.27, 0.0, 10.0),
    Parameter::fraction("depth", 1.0),
    Parameter::number("feedback", -0.5, -1.0, 1.0),
    Parameter::number("delay", 0.002, 0.0, 0.004),
];

/// A copy whose delay sways. A flanger is the same with a shorter delay.
pub struct Chorus {
    line: DelayLine,
    phase: f32,
}

impl Chorus {
    pub fn new(rate: f32) -> Self {
        Self { line: DelayLine::new(0.032 * rate), phase: 0.0 }
    }
}

impl Processor for Chorus {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let is_sine = Waveform::from_index(effect.value("waveform")) == Waveform::Sine;
        let waveform = if is_sine { Waveform::Sine } else { Waveform::Triangle };
        let (delay, depth, feedback) = (effect.value("delay") * rate, effect.value("depth"), effect.value("feedback"));
        let (step, right_lead) = (effect.value("rate") / rate, effect.value("phase") / 360.0);
        for frame in frames {
            let tap = |phase| self.line.tap_between(delay * (1.0 + depth * waveform.at(phase)));
            let wet = Frame::new(tap(self.phase), tap(self.phase + right_lead));
            self.line.push(mono(*frame) + self.line.tap_between(delay) * feedback);
            self.phase = (self.phase + step).fract();
            *frame = wet;
        }
    }
}
