//! Colours, from 0 to 1 in each channel.

use glam::Vec4;

use crate::math::{gamma_to_linear, linear_to_gamma};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub Vec4);

impl Color {
    pub const WHITE: Self = Self(Vec4::ONE);
    pub const BLACK: Self = Self(Vec4::W);

    #[inline]
    pub fn clamped(self) -> Self {
        Self(self.0.max(Vec4::ZERO).min(Vec4::ONE))
    }

    /// Rounds down, as LÖVE does. The colour must be clamped.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        (self.0 * 255.0).to_array().map(|channel| channel as u8)
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(Vec4::from_array(bytes.map(f32::from)) / 255.0)
    }

    /// The colour as a shader works with it.
    pub fn for_shader(self, gamma_correct: bool) -> Self {
        if gamma_correct { self.map_rgb(gamma_to_linear) } else { self }
    }

    pub fn multiplied(self, other: Self, gamma_correct: bool) -> Self {
        let product = Self(self.for_shader(gamma_correct).0 * other.for_shader(gamma_correct).0);
        if gamma_correct { product.map_rgb(linear_to_gamma) } else { product }
    }

    fn map_rgb(self, convert: fn(f32) -> f32) -> Self {
        Self(self.0.truncate().map(convert).extend(self.0.w))
    }
}
