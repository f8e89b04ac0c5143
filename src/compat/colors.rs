//! What a colour shows about the scale that its game uses: to 1 as in 11, or to 255 as before.

use std::ops::Add;

/// A channel below this is a flash or an overshoot on the scale to 1 more often than it is a byte.
const LOWEST_BYTE: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Nearly black on the scale to 255.
    Unit,
    /// Too bright or too opaque on the scale to 1, such as `(40, 45, 52)`.
    Byte,
    /// Written for the scale to 255 but the same on both, such as `(255, 0, 0)`.
    Saturated,
}

impl Scale {
    /// `None` for a colour that shows nothing, such as black.
    #[inline]
    pub fn of([red, green, blue, alpha]: [f32; 4]) -> Option<Self> {
        let is_between = |channel: f32| (2.0..254.0).contains(&channel);
        match red.max(green).max(blue) {
            LOWEST_BYTE.. if [red, green, blue, alpha].into_iter().any(is_between) => Some(Self::Byte),
            LOWEST_BYTE.. => Some(Self::Saturated),
            0.0 if alpha > 0.0 && alpha < 1.0 => Some(Self::Unit),
            0.0 => (alpha >= LOWEST_BYTE && is_between(alpha)).then_some(Self::Byte),
            0.0..=1.0 => Some(Self::Unit),
            _ => None,
        }
    }
}

/// How many colours of each [`Scale`] there were.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub unit: u64,
    pub byte: u64,
    pub saturated: u64,
}

impl Tally {
    pub const NONE: Self = Self { unit: 0, byte: 0, saturated: 0 };

    #[inline]
    pub fn of(&mut self, scale: Scale) -> &mut u64 {
        match scale {
            Scale::Unit => &mut self.unit,
            Scale::Byte => &mut self.byte,
            Scale::Saturated => &mut self.saturated,
        }
    }

    /// All that were written for the scale to 255.
    pub fn wide(self) -> u64 {
        self.byte + self.saturated
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { unit: self.unit + other.unit, byte: self.byte + other.byte, saturated: self.saturated + other.saturated }
    }
}
