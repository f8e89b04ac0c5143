//! The settings of a filter or an effect: a type, and values for some of that type's parameters.

use crate::named::{Named, named_enum};

named_enum! {
    pub enum Waveform("waveform type") {
        Sine = "sine", Triangle = "triangle", Sawtooth = "sawtooth", Square = "square",
    }
}

#[derive(Clone, Copy)]
pub enum Domain {
    Range(f32, f32),
    /// Stored as 0 or 1.
    Switch,
    /// Stored as the index of a [`Waveform`].
    Waveform,
}

pub struct Parameter {
    pub name: &'static str,
    pub domain: Domain,
    default: f32,
}

impl Parameter {
    pub const fn number(name: &'static str, default: f32, least: f32, most: f32) -> Self {
        Self { name, domain: Domain::Range(least, most), default }
    }

    pub const fn fraction(name: &'static str, default: f32) -> Self {
        Self::number(name, default, 0.0, 1.0)
    }

    pub const fn switch(name: &'static str, default: bool) -> Self {
        Self { name, domain: Domain::Switch, default: default as u8 as f32 }
    }

    pub const fn waveform(default: Waveform) -> Self {
        Self { name: "waveform", domain: Domain::Waveform, default: default as u8 as f32 }
    }
}

static VOLUME: Parameter = Parameter::fraction("volume", 1.0);

pub trait SettingsKind: Named {
    /// What error messages call the settings.
    const NOUN: &'static str;

    /// The parameters besides `volume`, which every type has.
    fn own_parameters(self) -> &'static [Parameter];

    fn parameters(self) -> impl Iterator<Item = &'static Parameter> {
        self.own_parameters().iter().chain([&VOLUME])
    }
}

#[derive(Clone)]
pub struct Settings<K> {
    pub kind: K,
    /// The values as the game gave them, which is how it gets them back.
    pub given: Vec<(&'static Parameter, f32)>,
}

impl<K: SettingsKind> Settings<K> {
    /// The value in force: the given one brought into range, or the default.
    pub fn get(&self, name: &str) -> Option<f32> {
        let parameter = self.kind.parameters().find(|parameter| parameter.name == name)?;
        let given = self.given.iter().find(|(known, value)| known.name == name && !value.is_nan());
        let value = given.map_or(parameter.default, |&(_, value)| value);
        Some(if let Domain::Range(least, most) = parameter.domain { value.clamp(least, most) } else { value })
    }

    /// Like [`Settings::get`], for a parameter that the type is known to have.
    pub fn value(&self, name: &str) -> f32 {
        self.get(name).expect("the type has this parameter")
    }
}

impl Waveform {
    pub fn from_index(index: f32) -> Self {
        Self::VARIANTS[index as usize].1
    }

    /// The value, from -1 to 1, at `phase` turns.
    pub fn at(self, phase: f32) -> f32 {
        let phase = phase - phase.floor();
        match self {
            Self::Sine => (phase * std::f32::consts::TAU).sin(),
            Self::Triangle => 1.0 - (4.0 * phase - 2.0).abs(),
            Self::Sawtooth => 2.0 * phase - 1.0,
            Self::Square => (0.5 - phase).signum(),
        }
    }
}
