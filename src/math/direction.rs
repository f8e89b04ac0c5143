//! The cosine and sine of an angle, quickly enough to be taken for every sprite.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use glam::{DVec2, Vec2};

/// Up to here, taking away quarter turns in double precision loses nothing that a float holds.
const MAX_QUICK_ANGLE: f32 = 1000.0;

/// The unit vector at `angle`, as exact as the C library's. Unlike that, it is inlined and has no branch to miss.
#[inline(always)]
pub fn direction(angle: f32) -> Vec2 {
    // Doubles of this size have no fraction, so adding it rounds, and leaves the integer in the last bits.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    const QUARTER_TURNS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    // Taylor series of cos x and of sin x / x, by powers of x².
    const TERMS: [DVec2; 6] = [
        DVec2::ONE,
        DVec2::new(-1.0 / 2.0, -1.0 / 6.0),
        DVec2::new(1.0 / 24.0, 1.0 / 120.0),
        DVec2::new(-1.0 / 720.0, -1.0 / 5040.0),
        DVec2::new(1.0 / 40320.0, 1.0 / 362880.0),
        DVec2::new(-1.0 / 3628800.0, -1.0 / 39916800.0),
    ];
    if angle.abs() > MAX_QUICK_ANGLE {
        return Vec2::from_angle(angle);
    }
    let shifted = f64::from(angle) * FRAC_2_PI + ROUNDER;
    let rest = f64::from(angle) - (shifted - ROUNDER) * FRAC_PI_2;
    let (square, fourth) = (rest * rest, (rest * rest) * (rest * rest));
    let pair = |first: usize| TERMS[first] + TERMS[first + 1] * square;
    let series = (pair(0) + pair(2) * fourth + pair(4) * (fourth * fourth)) * DVec2::new(1.0, rest);
    QUARTER_TURNS[shifted.to_bits() as usize % 4].rotate(series).as_vec2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_within_a_rounding_of_the_truth() {
        let mut random = fastrand::Rng::with_seed(6);
        let corners = (-8..8).map(|quarter| quarter as f32 * std::f32::consts::FRAC_PI_2);
        for angle in corners.chain((0..20_000).map(|_| (random.f32() - 0.5) * 10f32.powi(random.i32(-3..5)))) {
            let truth = DVec2::from_angle(angle.into()).as_vec2();
            assert!((direction(angle) - truth).abs().cmple(truth.abs() * f32::EPSILON).all(), "{angle}");
        }
        assert!(direction(f32::NAN).is_nan() && direction(f32::INFINITY).is_nan());
    }
}
