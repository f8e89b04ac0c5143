//! Reverb: a few early reflections, then a feedback delay network.

use super::delays::DelayLine;
use super::{Effect, Frame, Parameter, Processor, mono};
use crate::audio::biquad::{Biquad, Shape};
use crate::audio::filter::HIGH_FREQUENCY;
use crate::audio::spatial::{AIR_HIGH_GAIN, SPEED_OF_SOUND};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::fraction("gain", 0.32),
    Parameter::fraction("highgain", 0.89),
    Parameter::fraction("density", 1.0),
    Parameter::fraction("diffusion", 1.0),
    Parameter::number("decaytime", 1.49, 0.1, 20.0),
    Parameter::number("decayhighratio", 0.83, 0.1, 2.0),
    Parameter::number("earlygain", 0.05, 0.0, 3.16),
    Parameter::number("earlydelay", 0.007, 0.0, 0.3),
    Parameter::number("lategain", 1.26, 0.0, 10.0),
    Parameter::number("latedelay", 0.011, 0.0, 0.1),
    Parameter::number("roomrolloff", 0.0, 0.0, 10.0),
    Parameter::number("airabsorption", AIR_HIGH_GAIN, 0.892, 1.0),
    Parameter::switch("highlimit", false),
];

// Times in seconds, with no simple ratios between them so that their echoes do not pile up.
const REFLECTIONS: [f32; 4] = [0.0, 0.0043, 0.0107, 0.0179];
const DIFFUSERS: [f32; 4] = [0.0047, 0.0036, 0.0127, 0.0093];
const LOOPS: [f32; 8] = [0.0313, 0.0379, 0.0419, 0.0487, 0.0563, 0.0641, 0.0727, 0.0839];

pub struct Reverb {
    tone: Biquad,
    input: DelayLine,
    diffusers: [DelayLine; 4],
    loops: [DelayLine; 8],
    /// The low frequencies in each loop, which decay at a rate of their own.
    lows: [f32; 8],
}

impl Reverb {
    pub fn new(rate: f32) -> Self {
        let line = |seconds: f32| DelayLine::new(seconds * rate);
        Self {
            tone: Biquad::default(),
            input: line(0.42),
            diffusers: DIFFUSERS.map(line),
            loops: LOOPS.map(line),
            lows: [0.0; 8],
        }
    }
}

impl Processor for Reverb {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]) {
        let age = |seconds: f32| (seconds * rate) as usize;
        let reflections = REFLECTIONS.map(|seconds| age(effect.value("earlydelay") + seconds));
        let late_start = age(effect.value("earlydelay") + effect.value("latedelay"));
        let (diffusers, diffusion) = (DIFFUSERS.map(age), 0.7 * effect.value("diffusion"));
        let lengths = LOOPS.map(|seconds| seconds * (0.2 + 0.8 * effect.value("density").cbrt()));

        // A decay time is how long the sound takes to fall by 60 dB.
        let decay = effect.value("decaytime");
        let mut high_decay = decay * effect.value("decayhighratio");
        if effect.value("highlimit") > 0.0 {
            high_decay = high_decay.min(3.0 / (effect.value("airabsorption").log10().abs() * SPEED_OF_SOUND));
        }
        let gains = |decay: f32| lengths.map(|length| 0.001_f32.powf(length / decay));
        let (low_gains, high_gains, lengths) = (gains(decay), gains(high_decay), lengths.map(age));
        let crossover = 1.0 - (-std::f32::consts::PI * HIGH_FREQUENCY / rate).exp();

        // The tail has the same energy whatever its length.
        let early_gain = effect.value("gain") * effect.value("earlygain") * 0.5;
        let late_gain = effect.value("gain") * effect.value("lategain") * (1.0 - low_gains[4].powi(2)).sqrt() * 0.18;
        self.tone.tune(Shape::HighShelf { gain: effect.value("highgain") }, HIGH_FREQUENCY, rate);
        for frame in frames {
            self.input.push(mono(self.tone.process(*frame)));
            let early = reflections.map(|age| self.input.tap(age));
            let mut late = self.input.tap(late_start);
            for (line, age) in self.diffusers.iter_mut().zip(diffusers) {
                let delayed = line.tap(age);
                let stored = late + delayed * diffusion;
                line.push(stored);
                late = delayed - stored * diffusion;
            }
            let taps: [f32; 8] = std::array::from_fn(|index| self.loops[index].tap(lengths[index]));
            let decayed = std::array::from_fn(|index| {
                let low = &mut self.lows[index];
                *low += (taps[index] - *low) * crossover;
                *low * low_gains[index] + (taps[index] - *low) * high_gains[index]
            });
            self.loops.iter_mut().zip(hadamard(decayed)).for_each(|(line, sample)| line.push(sample + late));
            let tail = Frame::new(taps[0] - taps[2] + taps[4] - taps[6], taps[1] - taps[3] + taps[5] - taps[7]);
            *frame = Frame::new(early[0] - early[3], early[1] + early[2]) * early_gain + tail * late_gain;
        }
    }
}

/// Spreads each value over all eight, keeping their energy.
fn hadamard(mut values: [f32; 8]) -> [f32; 8] {
    for stride in [1, 2, 4] {
        values = std::array::from_fn(|index| {
            let (own, other) = (values[index], values[index ^ stride]);
            (other + if index & stride == 0 { own } else { -own }) * std::f32::consts::FRAC_1_SQRT_2
        });
    }
    values
}
