//! A joystick as its driver shows it: numbered buttons, axes and hats.

use std::fmt;

use crate::named::{Named, named_enum};

/// Names a model of joystick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Guid(pub [u8; 16]);

impl Guid {
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let mut bytes = [0; 16];
        hex::decode_to_slice(text, &mut bytes).ok()?;
        // Newer versions of SDL put a checksum of the name here, which the same device lacks for us.
        if bytes[6..8] == [0, 0] && bytes[10..12] == [0, 0] {
            bytes[2..4].fill(0);
        }
        Some(Self(bytes))
    }

    /// Whether the bus, vendor and product are the same.
    pub fn is_version_of(self, other: Self) -> bool {
        self.0[..12] == other.0[..12]
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

named_enum! {
    pub enum Hat("joystick hat") {
        Centered = "c", Up = "u", Right = "r", Down = "d", Left = "l",
        RightUp = "ru", RightDown = "rd", LeftUp = "lu", LeftDown = "ld",
    }
}

impl Hat {
    /// As in mapping strings: 1 is up, 2 right, 4 down and 8 left.
    pub fn bits(self) -> u8 {
        [0, 1, 2, 4, 8, 3, 6, 9, 12][self as usize]
    }

    pub fn from_bits(bits: u8) -> Self {
        Self::all().find(|hat| hat.bits() == bits).unwrap_or(Self::Centered)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    pub name: String,
    pub guid: Guid,
    /// The vendor, product and version numbers.
    pub product: [u16; 3],
    pub buttons: usize,
    pub axes: usize,
    pub hats: usize,
    pub vibrates: bool,
    /// The mapping that the device has unless the game gives one.
    pub mapping: Option<String>,
}

/// Buttons, axes and hats count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Connected(Description),
    Disconnected,
    Button(usize, bool),
    Axis(usize, f32),
    Hat(usize, Hat),
}

#[derive(Clone, Default)]
pub struct Controls {
    pub buttons: Vec<bool>,
    /// `None` until the axis first moves, since a trigger does not rest in the middle.
    pub axes: Vec<Option<f32>>,
    pub hats: Vec<Hat>,
}

impl Controls {
    pub fn axis(&self, index: usize) -> f32 {
        self.axes.get(index).copied().flatten().unwrap_or(0.0)
    }
}

/// Makes the middle and the ends of an axis exact.
pub fn snap(value: f32) -> f32 {
    match value.abs() {
        0.01..=0.99 => value,
        0.99.. => value.signum(),
        _ => 0.0,
    }
}
