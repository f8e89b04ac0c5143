//! Choosing a new particle. The order in which random numbers are taken is LÖVE's.

use std::f64::consts::TAU;

use glam::{Vec2, vec2};

use super::motion::{Particle, Sprite};
use super::{Area, Distribution, Settings};
use crate::math::RandomGenerator;

fn between(random: &RandomGenerator, [least, most]: [f32; 2]) -> f32 {
    (random.random() * (f64::from(most) - f64::from(least)) + f64::from(least)) as f32
}

pub(super) fn spawn(settings: &Settings, origin: Vec2, random: &RandomGenerator) -> (Particle<f32>, Sprite) {
    let pick = |range| between(random, range);
    let around = |middle: f32, width: f32| pick([middle - width / 2.0, middle + width / 2.0]);

    let [shortest, longest] = settings.lifetime;
    let lifetime = if shortest == longest { shortest } else { pick(settings.lifetime) };
    let mut direction = around(settings.direction, settings.spread);
    let position = origin + Vec2::from_angle(settings.area.angle).rotate(point_in(&settings.area, random));
    if settings.area.radiates {
        direction += (position.y - origin.y).atan2(position.x - origin.x);
    }
    let velocity = Vec2::from_angle(direction) * pick(settings.speed);
    let acceleration = [0, 1].map(|axis| pick(settings.acceleration.map(|limit| limit[axis])));
    let [radial_acceleration, tangential_acceleration, damping] =
        [settings.radial_acceleration, settings.tangential_acceleration, settings.damping].map(pick);
    let [size_start, size_shortfall] = [[0.0, settings.size_variation]; 2].map(pick);
    let [first, last] = settings.spin;
    let spin = [around(first, last * settings.spin_variation), around(last, first * settings.spin_variation)];
    let rotation = pick(settings.rotation);

    let particle = Particle {
        time_left: lifetime,
        lifetime,
        origin: origin.into(),
        position: position.into(),
        velocity: velocity.into(),
        acceleration,
        radial_acceleration,
        tangential_acceleration,
        damping,
        size_start,
        size_span: 1.0 - size_shortfall - size_start,
        spin,
        rotation,
    };
    let heading = if settings.relative_rotation { velocity.y.atan2(velocity.x) } else { 0.0 };
    let axis = Vec2::from_angle(rotation + heading) * settings.sizes[0];
    let color = settings.colors[0].to_array().map(|channel| (channel * 255.0) as u8);
    (particle, Sprite { position, axis, color, quad: 0 })
}

/// A point in the area, before the area is turned by its angle.
fn point_in(area: &Area, random: &RandomGenerator) -> Vec2 {
    let within = |reach: f32| between(random, [-reach, reach]);
    let Vec2 { x: reach_x, y: reach_y } = area.reach;
    match area.distribution {
        Distribution::None => Vec2::ZERO,
        Distribution::Uniform => area.reach.map(within),
        Distribution::Normal => area.reach.map(|deviation| random.normal(deviation.into()) as f32),
        Distribution::Ellipse => {
            // The elliptical grid mapping from a square to a disc.
            let point = Vec2::ONE.map(within);
            area.reach * point * vec2(point.y, point.x).map(|other| (1.0 - other * other / 2.0).sqrt())
        }
        Distribution::BorderEllipse => area.reach * Vec2::from_angle((random.random() * TAU) as f32),
        // The top, left, right and bottom edges, laid end to end around 0.
        Distribution::BorderRectangle => match within(2.0 * (reach_x + reach_y)) {
            along if along.abs() < 2.0 * reach_y => vec2(reach_x.copysign(along), along - reach_y.copysign(along)),
            along => vec2(along - (2.0 * reach_y + reach_x).copysign(along), reach_y.copysign(along)),
        },
    }
}
