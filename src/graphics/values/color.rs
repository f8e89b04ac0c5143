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
        // A float of this size has no fraction, so its last bits are the nearest whole number.
        const ROUNDER: f32 = (1 << 23) as f32;
        let scaled = self.0 * 255.0;
        let nearest = scaled + ROUNDER;
        let below = Vec4::select((nearest - ROUNDER).cmpgt(scaled), nearest - 1.0, nearest);
        below.to_array().map(|channel| channel.to_bits() as u8)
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

    /// Inlined, its powers would be computed before it is known whether they are needed.
    #[inline(never)]
    fn map_rgb(self, convert: fn(f32) -> f32) -> Self {
        Self(self.0.truncate().map(convert).extend(self.0.w))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_rounded_down() {
        let mut random = fastrand::Rng::with_seed(5);
        for step in 0..=255_u8 {
            let exact = f32::from(step) / 255.0;
            let color = Color(Vec4::new(exact, exact.next_down(), exact.next_up(), random.f32())).clamped();
            assert_eq!(color.to_bytes(), (color.0 * 255.0).to_array().map(|channel| channel as u8));
        }
    }
}
