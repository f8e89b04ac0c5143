//! Convex polygons. They are built here because this version of Box2D merges corners that are
//! 5 cm apart, where LÖVE's keeps them down to 2.5 mm, and turns a bad polygon into a box.

use std::iter::successors;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::native::{Polygon, SLOP};

pub const MAX_VERTICES: usize = 8;

impl Polygon {
    /// The convex hull of `points`.
    pub fn around(points: &[Vec2]) -> Result<Self> {
        ensure!(points.len() >= 3, "Expected a minimum of 3 vertices, got {}.", points.len());
        ensure!(points.len() <= MAX_VERTICES, "Expected a maximum of {MAX_VERTICES} vertices, got {}.", points.len());
        let hull = hull(&without_duplicates(points));
        let mut polygon = Self { count: hull.len() as i32, ..Self::default() };
        let mut area = 0.0;
        for (index, (from, to)) in sides(&hull).enumerate() {
            polygon.vertices[index] = from;
            polygon.normals[index] = -(to - from).perp().normalize();
            let triangle = 0.5 * from.perp_dot(to);
            area += triangle;
            polygon.centroid += triangle * (1.0 / 3.0) * (from + to);
        }
        polygon.centroid *= area.recip();
        ensure!(
            hull.len() >= 3 && area > f32::EPSILON && polygon.centroid.is_finite(),
            "A polygon needs an area: its vertices must not lie on one line or on top of each other"
        );
        Ok(polygon)
    }

    pub fn rectangle(size: Vec2, pose: super::Pose) -> Self {
        let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
        let mut polygon = Self { centroid: pose.position, count: 4, ..Self::default() };
        polygon.vertices[..4].copy_from_slice(&corners.map(|corner| pose.world_point(corner * size / 2.0)));
        polygon.normals[..4]
            .copy_from_slice(&[Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|normal| pose.world_vector(normal)));
        polygon
    }
}

/// Only a rectangle can lack an area. That is allowed as long as no one asks for its mass.
pub fn has_area(vertices: &[Vec2]) -> bool {
    let first = vertices[0];
    sides(vertices).map(|(from, to)| 0.5 * (from - first).perp_dot(to - first)).sum::<f32>() > f32::EPSILON
}

fn sides(vertices: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    vertices.iter().copied().zip(vertices.iter().copied().cycle().skip(1))
}

fn without_duplicates(points: &[Vec2]) -> Vec<Vec2> {
    let mut distinct: Vec<Vec2> = Vec::new();
    for &point in points {
        if distinct.iter().all(|known| known.distance_squared(point) >= (SLOP / 2.0).powi(2)) {
            distinct.push(point);
        }
    }
    distinct
}

/// Gift wrapping, from the rightmost point on, as Box2D orders vertices.
fn hull(points: &[Vec2]) -> Vec<Vec2> {
    let start =
        points.iter().copied().reduce(|best, point| if [point.x, best.y] > [best.x, point.y] { point } else { best });
    let following = |&from: &Vec2| {
        let outermost = |best: Vec2, point: Vec2| {
            let turn = (best - from).perp_dot(point - from);
            let is_farther = from.distance_squared(point) > from.distance_squared(best);
            if turn < 0.0 || (turn == 0.0 && is_farther) { point } else { best }
        };
        points.iter().copied().filter(|&point| point != from).reduce(outermost).filter(|&next| Some(next) != start)
    };
    successors(start, following).take(points.len()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_has_every_point_behind_every_side() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut built = 0;
        for _ in 0..2000 {
            // A small grid gives many duplicates and straight lines.
            let count = random.usize(3..=MAX_VERTICES);
            let points: Vec<_> = (0..count).map(|_| Vec2::new(random.u8(..4).into(), random.u8(..4).into())).collect();
            let Ok(polygon) = Polygon::around(&points) else { continue };
            built += 1;
            for (&vertex, normal) in polygon.vertices[..polygon.count as usize].iter().zip(polygon.normals) {
                assert!(points.iter().all(|&point| normal.dot(point - vertex) < 1e-5), "{points:?}");
            }
        }
        assert!(built > 1500);
    }
}
