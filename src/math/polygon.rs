//! Simple polygons.

use anyhow::{Result, ensure};
use glam::Vec2;

/// Ear clipping takes quadratic time or worse.
const MAX_TRIANGULATED_VERTICES: usize = 20_000;

/// Whether no two corners turn in opposite directions.
pub fn is_convex(polygon: &[Vec2]) -> bool {
    let vertex = |index| polygon[index % polygon.len()];
    let turns = (0..polygon.len()).map(|index| turn([vertex(index), vertex(index + 1), vertex(index + 2)]));
    polygon.len() >= 3 && !(turns.clone().any(|turn| turn < 0.0) && turns.clone().any(|turn| turn > 0.0))
}

/// Splits a polygon that does not cross itself by clipping ears, in the same order as LÖVE.
pub fn triangulate(polygon: &[Vec2]) -> Result<Vec<[Vec2; 3]>> {
    let count = polygon.len();
    ensure!(count >= 3, "Need at least 3 vertices to triangulate");
    ensure!(
        count <= MAX_TRIANGULATED_VERTICES,
        "Cannot triangulate {count} vertices; the limit is {MAX_TRIANGULATED_VERTICES}"
    );
    if let &[a, b, c] = polygon {
        return Ok(vec![[a, b, c]]);
    }
    let mut ring = Ring::new(polygon);
    let mut reflex: Vec<_> = (0..count).filter(|&index| turn(ring.corner(index)) < 0.0).collect();
    let mut triangles = Vec::with_capacity(count - 2);
    let (mut tip, mut misses) = (1, 0);
    while triangles.len() < count - 3 {
        let (corner, [before, after]) = (ring.corner(tip), ring.neighbours[tip]);
        let intrudes = |&other: &usize| ![before, tip, after].contains(&other) && contains(corner, polygon[other]);
        if turn(corner) >= 0.0 && !reflex.iter().any(intrudes) {
            triangles.push(corner);
            ring.remove(tip);
            reflex.retain(|&other| other != tip);
            misses = 0;
        } else {
            misses += 1;
            ensure!(misses <= count - triangles.len(), "Cannot triangulate polygon. Its edges must not cross.");
        }
        tip = after;
    }
    triangles.push(ring.corner(tip));
    Ok(triangles)
}

/// The vertices that are left, linked so that convex corners have a positive [`turn`].
struct Ring<'a> {
    polygon: &'a [Vec2],
    neighbours: Vec<[usize; 2]>,
}

impl<'a> Ring<'a> {
    fn new(polygon: &'a [Vec2]) -> Self {
        let count = polygon.len();
        let neighbours = (0..count).map(|index| [(index + count - 1) % count, (index + 1) % count]).collect();
        let mut ring = Self { polygon, neighbours };
        // An outermost corner is always convex, so it tells the winding.
        let key = |index: usize| polygon[index].to_array();
        let leftmost = (1..count).fold(0, |best, index| if key(index) < key(best) { index } else { best });
        if turn(ring.corner(leftmost)) < 0.0 {
            ring.neighbours.iter_mut().for_each(|pair| pair.reverse());
        }
        ring
    }

    fn corner(&self, index: usize) -> [Vec2; 3] {
        let [before, after] = self.neighbours[index];
        [before, index, after].map(|index| self.polygon[index])
    }

    fn remove(&mut self, index: usize) {
        let [before, after] = self.neighbours[index];
        self.neighbours[before][1] = after;
        self.neighbours[after][0] = before;
    }
}

/// Twice the signed area of a triangle.
fn turn([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a)
}

/// Points on an edge count as inside.
fn contains([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    [[b, c, a], [a, c, b], [a, b, c]]
        .iter()
        .all(|&[from, to, apex]| turn([from, to, point]) * turn([from, to, apex]) >= 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triangles_cover_a_star_shaped_polygon() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 4..60 {
            let direction = |index| Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU);
            let mut polygon: Vec<_> = (0..count).map(|index| direction(index) * (1.0 + random.f32() * 9.0)).collect();
            let area: f32 = (0..count).map(|index| polygon[index].perp_dot(polygon[(index + 1) % count])).sum();
            if random.bool() {
                polygon.reverse();
            }
            let triangles = triangulate(&polygon).unwrap();
            assert_eq!(triangles.len(), count - 2);
            let covered: f32 = triangles.into_iter().map(|triangle| turn(triangle).abs()).sum();
            assert!((covered - area).abs() < 0.01, "{count} vertices: {covered} against {area}");
        }
    }
}
