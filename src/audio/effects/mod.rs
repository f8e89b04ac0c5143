//! Scene effects. Their parameters, defaults and ranges are those of OpenAL's Effects Extension.

mod delays;
mod reverb;
mod shapers;

use super::Frame;
use super::mixer::BLOCK_FRAMES;
use super::settings::{Parameter, Settings, SettingsKind};
use crate::named::named_enum;

named_enum! {
    pub enum EffectType("effect type") {
        Reverb = "reverb",
        Chorus = "chorus",
        Distortion = "distortion",
        Echo = "echo",
        Flanger = "flanger",
        RingModulator = "ringmodulator",
        Compressor = "compressor",
        Equalizer = "equalizer",
    }
}

pub type Effect = Settings<EffectType>;

impl SettingsKind for EffectType {
    const NOUN: &'static str = "Effect";

    fn own_parameters(self) -> &'static [Parameter] {
        match self {
            Self::Reverb => reverb::PARAMETERS,
            Self::Chorus => delays::CHORUS,
            Self::Distortion => shapers::DISTORTION,
            Self::Echo => delays::ECHO,
            Self::Flanger => delays::FLANGER,
            Self::RingModulator => shapers::RING_MODULATOR,
            Self::Compressor => shapers::COMPRESSOR,
            Self::Equalizer => shapers::EQUALIZER,
        }
    }
}

/// Undoes the panning of a mono Source that is straight ahead.
fn mono(frame: Frame) -> f32 {
    frame.element_sum() * 0.84
}

/// An effect's memory. Settings are read for each block, so they can change while it sounds.
trait Processor: Send {
    fn process(&mut self, effect: &Effect, rate: f32, frames: &mut [Frame]);
}

impl EffectType {
    fn processor(self, rate: f32) -> Box<dyn Processor> {
        match self {
            Self::Reverb => Box::new(reverb::Reverb::new(rate)),
            Self::Chorus | Self::Flanger => Box::new(delays::Chorus::new(rate)),
            Self::Echo => Box::new(delays::Echo::new(rate)),
            Self::Distortion => Box::<shapers::Distortion>::default(),
            Self::RingModulator => Box::<shapers::RingModulator>::default(),
            Self::Compressor => Box::<shapers::Compressor>::default(),
            Self::Equalizer => Box::<shapers::Equalizer>::default(),
        }
    }
}

/// One effect of the scene. Sources add to its input, and its output joins their direct sound.
pub struct Bus {
    effect: Effect,
    pub input: [Frame; BLOCK_FRAMES],
    /// With the sample rate that it was made for.
    processor: Option<(u32, Box<dyn Processor>)>,
}

impl Bus {
    pub fn new(effect: Effect) -> Self {
        Self { effect, input: [Frame::ZERO; BLOCK_FRAMES], processor: None }
    }

    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    pub fn change(&mut self, effect: Effect) {
        self.processor.take_if(|_| effect.kind != self.effect.kind);
        self.effect = effect;
    }

    /// The share that reaches the effect from `remoteness` reference distances away.
    pub fn gain_at(&self, remoteness: f32) -> f32 {
        (1.0 / (1.0 + self.effect.get("roomrolloff").unwrap_or(0.0) * remoteness)).min(1.0)
    }

    pub fn mix(&mut self, rate: u32, output: &mut [Frame]) {
        self.processor.take_if(|(made_for, _)| *made_for != rate);
        let (_, processor) = self.processor.get_or_insert_with(|| (rate, self.effect.kind.processor(rate as f32)));
        processor.process(&self.effect, rate as f32, &mut self.input[..output.len()]);
        let volume = self.effect.value("volume");
        for (output, wet) in output.iter_mut().zip(&mut self.input) {
            *output += std::mem::take(wet) * volume;
        }
    }
}
