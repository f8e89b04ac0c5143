//! The filters that a game puts on a Source, or between a Source and an effect.

use super::Frame;
use super::biquad::{Biquad, Shape};
use super::settings::{Parameter, Settings, SettingsKind};
use crate::named::named_enum;

/// Where, in hertz, `lowgain` and `highgain` are measured.
const LOW_FREQUENCY: f32 = 250.0;
pub const HIGH_FREQUENCY: f32 = 5000.0;

named_enum! {
    pub enum FilterType("filter type") { Low = "lowpass", High = "highpass", Band = "bandpass" }
}

pub type Filter = Settings<FilterType>;

impl SettingsKind for FilterType {
    const NOUN: &'static str = "Filter";

    fn own_parameters(self) -> &'static [Parameter] {
        static BOTH: [Parameter; 2] = [Parameter::fraction("lowgain", 1.0), Parameter::fraction("highgain", 1.0)];
        match self {
            Self::Low => &BOTH[1..],
            Self::High => &BOTH[..1],
            Self::Band => &BOTH,
        }
    }
}

/// The way from a voice to the speakers or to an effect.
#[derive(Clone, Copy, Default)]
pub struct Path {
    low: Biquad,
    high: Biquad,
    /// The gains that the last block ended with.
    gains: Option<Frame>,
}

impl Path {
    /// Adds `input` to `output`. Gains glide over the block, since a jump would click.
    pub fn mix(&mut self, input: &[Frame], output: &mut [Frame], tone: Tone, rate: f32) {
        let mut gains = self.gains.replace(tone.gains).unwrap_or(tone.gains);
        let glide = (tone.gains - gains) / input.len() as f32;
        let mut add = |output: &mut Frame, frame: Frame| {
            gains += glide;
            *output += frame * gains;
        };
        if tone.low == 1.0 && tone.high == 1.0 {
            (self.low, self.high) = Default::default();
            output.iter_mut().zip(input).for_each(|(output, &frame)| add(output, frame));
        } else {
            self.low.tune(Shape::LowShelf { gain: tone.low }, LOW_FREQUENCY, rate);
            self.high.tune(Shape::HighShelf { gain: tone.high }, HIGH_FREQUENCY, rate);
            for (output, &frame) in output.iter_mut().zip(input) {
                add(output, self.high.process(self.low.process(frame)));
            }
        }
    }
}

/// What a [`Path`] lets through.
#[derive(Clone, Copy)]
pub struct Tone {
    pub gains: Frame,
    pub low: f32,
    pub high: f32,
}

impl Tone {
    pub fn through(self, filter: Option<&Filter>) -> Self {
        let gain = |name| filter.and_then(|filter| filter.get(name)).unwrap_or(1.0);
        Self { gains: self.gains * gain("volume"), low: self.low * gain("lowgain"), high: self.high * gain("highgain") }
    }
}
