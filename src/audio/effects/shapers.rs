//! Effects without a delay: distortion, ring modulator, compressor and equalizer.

use std::f32::consts::FRAC_PI_2;

use super::{Effect, Frame, Parameter, Processor, mono};
use crate::audio::Waveform;
use crate::audio::biquad::{Biquad, Shape};

pub const DISTORTION: &[Parameter] = &[
    Parameter::number("gain", 0.05, 0.01, 1.0),
    Parameter::fraction("edge", 0.2),
    Parameter::number("lowcut", 8000.0, 80.0, 24000.0),
    Parameter::number("center", 3600.0, 80.0, 24000.0),
    Parameter::number("bandwidth", 3600.0, 80.0, 24000.0),
];

/// A soft clipper between a low-pass and a band-pass filter.
#[derive(Default)]
pub struct Distortion {
    before: Biquad,
    after: Biquad,
}

impl Processor for Distortion {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let edge = (effect.value("edge") * FRAC_PI_2).sin().min(0.99);
        let drive = ((1.0 + edge) / (1.0 - edge)).powi(3);
        let (gain, center) = (effect.value("gain"), effect.value("center"));
        self.before.tune(Shape::LowPass, effect.value("lowcut"), rate);
        self.after.tune(Shape::BandPass { octaves: 1.5 * effect.value("bandwidth") / center }, center, rate);
        for frame in frames {
            let clean = self.before.process(Frame::splat(mono(*frame)));
            let clipped = clean * drive / (1.0 + clean.abs() * (drive - 1.0));
            *frame = self.after.process(clipped) * gain * 0.7;
        }
    }
}

pub const RING_MODULATOR: &[Parameter] = &[
    Parameter::waveform(Waveform::Sine),
    Parameter::number("frequency", 440.0, 0.0, 8000.0),
    Parameter::number("highcut", 800.0, 0.0, 24000.0),
];

#[derive(Default)]
pub struct RingModulator {
    filter: Biquad,
    phase: f32,
}

impl Processor for RingModulator {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let (waveform, step) = (Waveform::from_index(effect.value("waveform")), effect.value("frequency") / rate);
        self.filter.tune(Shape::HighPass { octaves: 0.75 }, effect.value("highcut"), rate);
        for frame in frames {
            *frame = self.filter.process(*frame) * if step > 0.0 { waveform.at(self.phase) } else { 1.0 };
            self.phase = (self.phase + step).fract();
        }
    }
}

pub const COMPRESSOR: &[Parameter] = &[Parameter::switch("enable", true)];

/// Evens out loudness, by up to a factor of two either way.
#[derive(Default)]
pub struct Compressor {
    /// The base-2 logarithm of the recent level.
    level: f32,
}

impl Processor for Compressor {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let (attack, release, enabled) = (20.0 / rate, 10.0 / rate, effect.value("enable") > 0.0);
        for frame in frames {
            let target = if enabled { mono(*frame).abs().clamp(0.5, 2.0).log2() } else { 0.0 };
            self.level += (target - self.level).clamp(-release, attack);
            *frame /= self.level.exp2();
        }
    }
}

const fn band_gain(name: &'static str) -> Parameter {
    Parameter::number(name, 1.0, 0.126, 7.943)
}

pub const EQUALIZER: &[Parameter] = &[
    band_gain("lowgain"),
    Parameter::number("lowcut", 200.0, 50.0, 800.0),
    band_gain("lowmidgain"),
    Parameter::number("lowmidfrequency", 500.0, 200.0, 3000.0),
    Parameter::number("lowmidbandwidth", 1.0, 0.01, 1.0),
    band_gain("highmidgain"),
    Parameter::number("highmidfrequency", 3000.0, 1000.0, 8000.0),
    Parameter::number("highmidbandwidth", 1.0, 0.01, 1.0),
    band_gain("highgain"),
    Parameter::number("highcut", 6000.0, 4000.0, 16000.0),
];

#[derive(Default)]
pub struct Equalizer([Biquad; 4]);

impl Processor for Equalizer {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let gain = |name| effect.value(name).sqrt();
        let peak = |name, width| Shape::Peak { gain: gain(name), octaves: effect.value(width) };
        let bands = [
            (Shape::LowShelf { gain: gain("lowgain") }, "lowcut"),
            (peak("lowmidgain", "lowmidbandwidth"), "lowmidfrequency"),
            (peak("highmidgain", "highmidbandwidth"), "highmidfrequency"),
            (Shape::HighShelf { gain: gain("highgain") }, "highcut"),
        ];
        for (filter, (shape, frequency)) in self.0.iter_mut().zip(bands) {
            filter.tune(shape, effect.value(frequency), rate);
            frames.iter_mut().for_each(|frame| *frame = filter.process(*frame));
        }
    }
}
