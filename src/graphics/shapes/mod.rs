//! Rectangles, ellipses, arcs, polygons and points.

pub(super) mod stroke;

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::{Result, ensure};
use glam::{Affine2, Mat4, Vec2};

use crate::compat::Api;
use crate::graphics::{ArcMode, Color, DrawMode, Graphics, Paint, Tile};
use crate::math::direction;

pub const MAX_SEGMENTS: i32 = 1 << 18;

/// Circles with up to this many segments are kept.
const MAX_KEPT_CIRCLE: usize = 256;

/// A closed outline thinner than this would have a very long miter.
const MIN_CLOSED_ARC: f32 = 4.0 / 360.0 * TAU;

/// Memory that shapes reuse.
#[derive(Default)]
pub(in crate::graphics) struct Outlines {
    points: Vec<Vec2>,
    /// The corners of the unit circle, by their number.
    circles: Vec<Vec<Vec2>>,
}

/// Directions from `start` on, `step` apart. LÖVE adds the angles up in single precision, and the
/// error shows in where the corners of a large shape fall.
fn directions(start: f32, step: f32) -> impl Iterator<Item = Vec2> {
    std::iter::successors(Some(start), move |angle| Some(angle + step)).map(direction)
}

fn checked_segments(segments: i32) -> Result<i32> {
    ensure!(segments <= MAX_SEGMENTS, "A shape cannot have {segments} segments; the limit is {MAX_SEGMENTS}.");
    Ok(segments)
}

impl Graphics {
    /// How many segments make an ellipse look round at the current scale.
    #[inline]
    fn segments_for(&self, radii: Vec2) -> i32 {
        ((radii.element_sum() / 2.0 * 20.0 * self.placement.pixel_scale).sqrt() as i32).clamp(8, MAX_SEGMENTS)
    }

    /// Lends an empty list of points to `body`.
    #[inline]
    pub fn with_points<R>(&mut self, body: impl FnOnce(&mut Self, &mut Vec<Vec2>) -> R) -> R {
        let mut points = std::mem::take(&mut self.outlines.points);
        points.clear();
        let result = body(self, &mut points);
        self.outlines.points = points;
        result
    }

    #[inline]
    pub fn rectangle(&mut self, mode: DrawMode, corner: Vec2, size: Vec2) {
        let far = corner + size;
        let [left_bottom, right_top] = [Vec2::new(corner.x, far.y), Vec2::new(far.x, corner.y)];
        if mode == DrawMode::Line {
            return self.outline(&[corner, left_bottom, far, right_top, corner]);
        }
        if self.needs_own_space() {
            return self.in_own_space(Affine2::IDENTITY, move |graphics| graphics.rectangle(mode, corner, size));
        }
        let (paint, transform) = (self.plain_paint(), self.placement.flat);
        let corners = [left_bottom, corner, far, right_top].map(|point| transform.transform_point2(point));
        self.recorder.frame.tiles.push(Tile { corners, uv: [0.0; 4], paint });
    }

    pub fn rounded_rectangle(
        &mut self,
        mode: DrawMode,
        corner: Vec2,
        size: Vec2,
        radii: Vec2,
        segments: Option<i32>,
    ) -> Result<()> {
        if !(radii.x > 0.0 && radii.y > 0.0) {
            self.rectangle(mode, corner, size);
            return Ok(());
        }
        let segments = checked_segments(segments.unwrap_or_else(|| self.segments_for(radii.min(size.abs() / 2.0))))?;
        // Corners that met would leave a side with no direction.
        let radii = Vec2::select(size.cmpge(Vec2::splat(0.02)), radii.min(size / 2.0 - 0.01), radii);
        let steps = (segments / 4).max(1) as usize + 1;
        self.with_points(|graphics, points| {
            for (side, quarter) in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().zip(0_u8..) {
                let (outer, inward) = (corner + size * side, 1.0 - 2.0 * side);
                let turn = directions(f32::from(quarter) * FRAC_PI_2, FRAC_PI_2 / steps as f32).take(steps + 1);
                points.extend(turn.map(|direction| outer + radii * (inward - direction)));
            }
            graphics.polygon(mode, points);
        });
        Ok(())
    }

    pub fn ellipse(&mut self, mode: DrawMode, center: Vec2, radii: Vec2, segments: Option<i32>) -> Result<()> {
        let segments = checked_segments(segments.unwrap_or_else(|| self.segments_for(radii)))?.max(1) as usize;
        self.with_points(|graphics, points| {
            points.extend((mode == DrawMode::Fill).then_some(center));
            let (first, circle, circles) =
                (points.len(), directions(0.0, TAU / segments as f32).take(segments), &mut graphics.outlines.circles);
            if segments <= MAX_KEPT_CIRCLE {
                circles.resize(circles.len().max(segments + 1), Vec::new());
                if circles[segments].is_empty() {
                    circles[segments] = circle.collect();
                }
                points.extend(circles[segments].iter().map(|&direction| center + radii * direction));
            } else {
                points.extend(circle.map(|direction| center + radii * direction));
            }
            points.push(points[first]);
            if mode == DrawMode::Fill { graphics.fan(points) } else { graphics.outline(points) }
        });
        Ok(())
    }

    pub fn arc(
        &mut self,
        (mode, kind): (DrawMode, ArcMode),
        center: Vec2,
        radius: f32,
        [from, to]: [f32; 2],
        segments: Option<i32>,
    ) -> Result<()> {
        let (sweep, radii) = ((to - from).abs(), Vec2::splat(radius));
        let automatic = || (self.segments_for(radii) as f32 * (sweep / TAU).min(1.0) + 0.5) as i32;
        let segments = checked_segments(segments.unwrap_or_else(automatic))?;
        if segments <= 0 || sweep == 0.0 {
            return Ok(());
        }
        if sweep >= TAU {
            return self.ellipse(mode, center, radii, Some(segments));
        }
        self.with_points(|graphics, points| {
            points.extend((kind == ArcMode::Pie).then_some(center));
            points.extend(
                directions(from, (to - from) / segments as f32)
                    .take(segments as usize + 1)
                    .map(|direction| center + radius * direction),
            );
            let is_open = kind == ArcMode::Open || (kind == ArcMode::Closed && sweep < MIN_CLOSED_ARC);
            if mode == DrawMode::Line && is_open { graphics.polyline(points) } else { graphics.polygon(mode, points) }
        });
        Ok(())
    }

    /// Closes `points`, of which there must be some, and draws them.
    pub fn polygon(&mut self, mode: DrawMode, points: &mut Vec<Vec2>) {
        if mode == DrawMode::Fill {
            return self.fan(points);
        }
        points.push(points[0]);
        self.outline(points);
    }

    /// Fills the triangles between the first point and each edge of the rest, two to a tile.
    fn fan(&mut self, points: &mut [Vec2]) {
        if self.needs_own_space() {
            return self.in_own_space(Affine2::IDENTITY, |graphics| graphics.fan(points));
        }
        let (paint, transform) = (self.plain_paint(), self.placement.flat);
        points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        let last = points.len() - 1;
        let tile = |index: usize| Tile {
            corners: [points[index], points[0], points[index + 1], points[last.min(index + 2)]],
            uv: [0.0; 4],
            paint,
        };
        self.recorder.frame.tiles.extend((1..last).step_by(2).map(tile));
    }

    /// Each point may have a colour, which the current one tints.
    pub fn points(&mut self, points: impl Iterator<Item = (Vec2, Option<Color>)>) {
        // The OpenGL of older versions put a point that is between pixels on the later one, in stored order.
        let nudge = Vec2::new(1.0, if self.destination.is_screen { -1.0 } else { 1.0 }) / 64.0;
        if self.needs_own_space() {
            let matrix = Mat4::from_translation(nudge.extend(0.0)) * self.placement.matrix(Affine2::IDENTITY);
            return self.placed_by(matrix, |graphics| graphics.add_points(Affine2::IDENTITY, points));
        }
        let flat = self.placement.flat;
        self.add_points(if self.api < Api::V11 { Affine2::from_translation(nudge) * flat } else { flat }, points);
    }

    fn add_points(&mut self, transform: Affine2, points: impl Iterator<Item = (Vec2, Option<Color>)>) {
        let paint = Paint { flags: Paint::POINT, ..self.plain_paint() };
        self.recorder.frame.tiles.extend(points.map(|(point, color)| {
            let color = color.map_or(paint.color, |color| {
                color.clamped().multiplied(self.state.color, self.gamma_correct).to_bytes()
            });
            Tile { corners: [transform.transform_point2(point); 4], uv: [0.0; 4], paint: Paint { color, ..paint } }
        }));
    }
}
