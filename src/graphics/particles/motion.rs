//! Moving particles and working out their looks, four at a time in SIMD registers.

use std::f32::consts::{FRAC_1_PI, PI};

use bytemuck::cast;
use glam::{UVec4, Vec2, Vec4, vec2};

use super::Settings;

pub(super) const LANES: usize = 4;

/// A particle as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sprite {
    pub position: Vec2,
    /// The rotation and the size: where they take the vector (1, 0).
    pub axis: Vec2,
    pub color: [u8; 4],
    /// Below the [`Settings::quad_count`] of the last update, or 0.
    pub quad: u32,
}

/// One particle if `T` is `f32`, and [`LANES`] of them if it is `Vec4`.
#[derive(Clone, Copy, Default)]
pub(super) struct Particle<T> {
    pub time_left: T,
    pub lifetime: T,
    /// Where the emitter was, which radial and tangential acceleration refer to.
    pub origin: [T; 2],
    pub position: [T; 2],
    pub velocity: [T; 2],
    pub acceleration: [T; 2],
    pub radial_acceleration: T,
    pub tangential_acceleration: T,
    pub damping: T,
    /// The part of the list of sizes, from 0 to 1, that the particle goes through.
    pub size_start: T,
    pub size_span: T,
    pub spin: [T; 2],
    pub rotation: T,
}

impl<T> Particle<T> {
    #[inline(always)]
    fn fields(&mut self) -> [&mut T; 18] {
        let Self { origin: [ox, oy], position: [x, y], velocity: [vx, vy], acceleration: [ax, ay], .. } = self;
        let [first_spin, last_spin] = &mut self.spin;
        [
            &mut self.time_left,
            &mut self.lifetime,
            ox,
            oy,
            x,
            y,
            vx,
            vy,
            ax,
            ay,
            &mut self.radial_acceleration,
            &mut self.tangential_acceleration,
            &mut self.damping,
            &mut self.size_start,
            &mut self.size_span,
            first_spin,
            last_spin,
            &mut self.rotation,
        ]
    }
}

impl Particle<Vec4> {
    /// Puts `particle` in a lane, and returns the one that was there.
    pub fn replace(&mut self, lane: usize, mut particle: Particle<f32>) -> Particle<f32> {
        for (lanes, field) in self.fields().into_iter().zip(particle.fields()) {
            std::mem::swap(&mut lanes.as_mut()[lane], field);
        }
        particle
    }

    #[inline(always)]
    pub fn advance(&mut self, dt: f32, settings: &Settings) -> [Sprite; LANES] {
        self.time_left -= dt;
        let age = 1.0 - self.time_left / self.lifetime;
        self.rotation += mix(self.spin[0], self.spin[1], age) * dt;
        self.travel(dt);
        self.sprites(age, settings)
    }

    #[inline(always)]
    fn travel(&mut self, dt: f32) {
        let mut acceleration = self.acceleration;
        if self.radial_acceleration != Vec4::ZERO || self.tangential_acceleration != Vec4::ZERO {
            let outwards = unit_or([self.position[0] - self.origin[0], self.position[1] - self.origin[1]], 0.0);
            let [x, y] = rotate([self.radial_acceleration, self.tangential_acceleration], outwards);
            acceleration = [x + acceleration[0], y + acceleration[1]];
        }
        let kept = if self.damping == Vec4::ZERO { Vec4::ONE } else { 1.0 / (1.0 + self.damping * dt) };
        for (axis, acceleration) in acceleration.into_iter().enumerate() {
            self.velocity[axis] = (self.velocity[axis] + acceleration * dt) * kept;
            self.position[axis] += self.velocity[axis] * dt;
        }
    }

    #[inline(always)]
    fn sprites(&self, age: Vec4, settings: &Settings) -> [Sprite; LANES] {
        let mut axis = direction(self.rotation);
        if settings.relative_rotation {
            axis = rotate(axis, unit_or(self.velocity, 1.0));
        }
        let [size] = gradient(&settings.sizes, self.size_start + age * self.size_span, |size| [size]);
        let [red, green, blue, alpha] = gradient(&settings.colors, age, |color| color.to_array());
        let color = byte(red) | byte(green) << 8u32 | byte(blue) << 16u32 | byte(alpha) << 24u32;
        let quad = match settings.quad_count {
            0 | 1 => UVec4::ZERO,
            count => (age * count as f32).as_uvec4().min(UVec4::splat(count - 1)),
        };
        let ([x, y], [across, down]) = (self.position, [axis[0] * size, axis[1] * size]);
        std::array::from_fn(|lane| Sprite {
            position: vec2(x[lane], y[lane]),
            axis: vec2(across[lane], down[lane]),
            color: color[lane].to_le_bytes(),
            quad: quad[lane],
        })
    }
}

#[inline(always)]
fn mix(from: Vec4, to: Vec4, progress: Vec4) -> Vec4 {
    from * (1.0 - progress) + to * progress
}

/// Multiplies two vectors as complex numbers.
#[inline(always)]
fn rotate([x, y]: [Vec4; 2], [cos, sin]: [Vec4; 2]) -> [Vec4; 2] {
    [x * cos - y * sin, x * sin + y * cos]
}

/// Vectors scaled to length 1. One that has no length becomes (`fallback_x`, 0).
#[inline(always)]
fn unit_or([x, y]: [Vec4; 2], fallback_x: f32) -> [Vec4; 2] {
    let length = (x * x + y * y).sqrt();
    let (has_length, scale) = (length.cmpgt(Vec4::ZERO), 1.0 / length);
    [Vec4::select(has_length, x * scale, Vec4::splat(fallback_x)), Vec4::select(has_length, y * scale, Vec4::ZERO)]
}

/// Blends between evenly spaced stops. Trying every gap is cheaper than looking one up per lane.
#[inline(always)]
fn gradient<T: Copy, const N: usize>(stops: &[T], progress: Vec4, channels: impl Fn(T) -> [f32; N]) -> [Vec4; N] {
    let mut place = progress * (stops.len() - 1) as f32;
    let mut blended = channels(stops[0]).map(Vec4::splat);
    for gap in stops.windows(2) {
        let (from, to, reached) = (channels(gap[0]), channels(gap[1]), place.cmpge(Vec4::ZERO));
        for channel in 0..N {
            let inside = mix(Vec4::splat(from[channel]), Vec4::splat(to[channel]), place);
            blended[channel] = Vec4::select(reached, inside, blended[channel]);
        }
        place -= 1.0;
    }
    blended
}

/// Channels from 0 to 1 as whole numbers up to 255, rounded down.
#[inline(always)]
fn byte(channel: Vec4) -> UVec4 {
    // Floats near 2¹⁵ have 8 bits after the point, so the next 8 are the whole part.
    cast::<Vec4, UVec4>(channel * 255.0 + 32768.0) >> 8u32 & 0xff
}

/// The cosines and sines of angles, to within about a millionth.
#[inline(always)]
fn direction(angle: Vec4) -> [Vec4; 2] {
    // Floats near this have no fraction, so adding it rounds, and leaves the parity in the last bit.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    // The first part of π has so few bits that its multiples are exact.
    const PI_PARTS: [f32; 2] = [3.140625, (std::f64::consts::PI - 3.140625) as f32];
    let shifted = angle * FRAC_1_PI + ROUNDER;
    let half_turns = shifted - ROUNDER;
    let rest = angle - half_turns * PI_PARTS[0] - half_turns * PI_PARTS[1];
    // Only an angle too large to mean anything is out of this range.
    let rest = rest.min(Vec4::splat(PI)).max(Vec4::splat(-PI));
    let square = rest * rest;
    // Taylor series, in which each term is the one before times -rest² / divisor.
    let series =
        |divisors: [f32; 5]| divisors.iter().rfold(Vec4::ONE, |sum, divisor| 1.0 - square * divisor.recip() * sum);
    let sign: Vec4 = cast(cast::<Vec4, UVec4>(shifted) << 31u32 | 1f32.to_bits());
    [series([2.0, 12.0, 30.0, 56.0, 90.0]) * sign, series([6.0, 20.0, 42.0, 72.0, 110.0]) * rest * sign]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn direction_agrees_with_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..5000 {
            let angle = (random.f32() - 0.5) * 10f32.powi(random.i32(0..5));
            let [cos, sin] = direction(Vec4::splat(angle));
            assert!(vec2(cos.x, sin.w).abs_diff_eq(vec2(angle.cos(), angle.sin()), 2e-6), "{angle}");
        }
        assert_eq!(direction(Vec4::ZERO), [Vec4::ONE, Vec4::ZERO]);
    }

    #[test]
    fn a_gradient_blends_the_two_nearest_stops() {
        let [blended] = gradient(&[2.0, 4.0, 0.0], Vec4::new(0.0, 0.25, 0.875, 1.0), |stop| [stop]);
        assert_eq!(blended, Vec4::new(2.0, 3.0, 1.0, 0.0));
    }
}
