//! Random numbers: Vigna's xorshift64*, which gives the same sequences as LÖVE.

use std::f64::consts::TAU;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const DEFAULT_SEED: u64 = 0x0139_408D_CBBF_7A44;
const NO_SPARE: u64 = f64::INFINITY.to_bits();

/// Threads may share a generator. It takes no lock, so two that race can draw the same number.
pub struct RandomGenerator {
    seed: AtomicU64,
    state: AtomicU64,
    /// The bits of the second number from the last Box-Muller transform.
    spare_normal: AtomicU64,
}

impl Default for RandomGenerator {
    fn default() -> Self {
        Self::new(DEFAULT_SEED)
    }
}

impl RandomGenerator {
    pub fn new(seed: u64) -> Self {
        Self { seed: seed.into(), state: first_state(seed).into(), spare_normal: NO_SPARE.into() }
    }

    pub fn seed(&self) -> u64 {
        self.seed.load(Relaxed)
    }

    pub fn set_seed(&self, seed: u64) {
        self.seed.store(seed, Relaxed);
        self.set_state(first_state(seed));
    }

    pub fn state(&self) -> u64 {
        self.state.load(Relaxed)
    }

    pub fn set_state(&self, state: u64) {
        self.state.store(state, Relaxed);
        self.spare_normal.store(NO_SPARE, Relaxed);
    }

    #[inline]
    pub fn next_bits(&self) -> u64 {
        let mut state = self.state();
        state ^= state >> 12;
        state ^= state << 25;
        state ^= state >> 27;
        self.state.store(state, Relaxed);
        state.wrapping_mul(0x2545_F491_4F6C_DD1D)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn random(&self) -> f64 {
        f64::from_bits(1f64.to_bits() | self.next_bits() >> 12) - 1.0
    }

    /// As in LÖVE 0.10, which uses all 64 bits, or if `is_plain` as in 0.9, which had Marsaglia's plain xorshift.
    pub fn old_random(&self, is_plain: bool) -> f64 {
        let bits = if is_plain { self.next_plain_bits() } else { self.next_bits() };
        bits as f64 / 2f64.powi(64)
    }

    fn next_plain_bits(&self) -> u64 {
        let mut state = self.state();
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        self.state.store(state, Relaxed);
        state
    }

    /// A normally distributed number around 0.
    pub fn normal(&self, deviation: f64) -> f64 {
        self.normal_from(Self::random, deviation)
    }

    /// Like [`Self::normal`], made of the numbers that `random` gives.
    pub fn normal_from(&self, random: impl Fn(&Self) -> f64, deviation: f64) -> f64 {
        let spare = self.spare_normal.load(Relaxed);
        if spare != NO_SPARE {
            self.spare_normal.store(NO_SPARE, Relaxed);
            return f64::from_bits(spare) * deviation;
        }
        let radius = (-2.0 * (1.0 - random(self)).ln()).sqrt();
        let (sin, cos) = (TAU * (1.0 - random(self))).sin_cos();
        self.spare_normal.store((radius * cos).to_bits(), Relaxed);
        radius * sin * deviation
    }
}

/// Spreads similar seeds apart with Thomas Wang's 64-bit hash. Xorshift cannot leave state 0.
fn first_state(seed: u64) -> u64 {
    let first = (!seed).wrapping_add(seed << 21);
    let hash = [(24, 265), (14, 21), (28, (1 << 31) + 1)]
        .into_iter()
        .fold(first, |key, (shift, factor)| (key ^ (key >> shift)).wrapping_mul(factor));
    if hash == 0 { first_state(0) } else { hash }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normal_numbers_have_the_asked_deviation() {
        let generator = RandomGenerator::new(7);
        let variance = (0..20_000).map(|_| generator.normal(3.0).powi(2)).sum::<f64>() / 20_000.0;
        assert!((variance.sqrt() - 3.0).abs() < 0.1, "{variance}");
    }
}
