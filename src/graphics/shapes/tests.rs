//! Seeded checks of lines.

use fastrand::Rng;
use glam::Vec2;

use super::stroke::Stroke;
use crate::graphics::painter::Painter;
use crate::graphics::state::DrawState;
use crate::graphics::values::{LineJoin, LineStyle};

fn stroke(points: &[Vec2], width: f32, style: LineStyle, join: LineJoin) -> Vec<[Vec2; 4]> {
    let (mut painter, mut state) = (Painter::new(), DrawState::new());
    let settings = state.style_mut();
    (settings.line_width, settings.line_style, settings.line_join) = (width, style, join);
    Stroke::default().draw(&mut painter, &state, points, false);
    painter.tiles().iter().map(|tile| tile.corners).collect()
}

fn covers(tile: &[Vec2; 4], point: Vec2) -> bool {
    tile.windows(3).any(|corner| {
        let sides = [0, 1, 2].map(|at| (corner[(at + 1) % 3] - corner[at]).perp_dot(point - corner[at]));
        sides.iter().all(|&side| side > -1e-2) != sides.iter().all(|&side| side < 1e-2)
    })
}

#[test]
fn strokes_cover_their_path_whatever_it_repeats() {
    let mut random = Rng::with_seed(4);
    for _ in 0..2000 {
        // So coarse a grid makes many repeats, reversals, straight joints and loops.
        let mut points: Vec<_> =
            (0..random.usize(2..8)).map(|_| Vec2::new(random.u8(..4).into(), random.u8(..4).into()) * 200.0).collect();
        let (width, style) = (1.0 + random.f32() * 7.0, random.choice([LineStyle::Smooth, LineStyle::Rough]).unwrap());
        let join = random.choice([LineJoin::Miter, LineJoin::Bevel, LineJoin::None]).unwrap();
        let tiles = stroke(&points, width, style, join);
        points.dedup();
        assert_eq!(tiles, stroke(&points, width, style, join));
        // The sharpest corner on this grid is of about 8 degrees, and its miter is 8 widths long.
        let is_near = |corner: &Vec2| points.iter().any(|point| point.distance(*corner) < width * 8.0 + 2.0);
        assert!(tiles.as_flattened().iter().all(is_near), "{points:?} {join:?}");
        for segment in points.windows(2) {
            let aside =
                (segment[1] - segment[0]).perp().normalize() * (width / 2.0 - 0.35) * (random.f32() * 2.0 - 1.0);
            let inside = segment[0].lerp(segment[1], 0.35 + random.f32() * 0.3) + aside;
            assert!(tiles.iter().any(|tile| covers(tile, inside)), "{points:?} {join:?} misses {inside}");
        }
    }
}
