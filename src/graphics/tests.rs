//! Seeded checks of the engine's logic, which needs no GPU.

use std::hash::BuildHasher;
use std::sync::Arc;

use fastrand::Rng;
use glam::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::gpu::{Binding, Description, Draw, Geometry, GpuTexture, Plane, Raster, Setup, Step, Tiles};
use super::*;
use crate::font::Rasterizer;
use crate::image::PixelFormat;

/// For each texture, a digest of all that has been drawn on it and of all that those draws read.
#[derive(Debug, Default, PartialEq)]
struct Contents(FxHashMap<u64, u64>);

impl Contents {
    fn change(&mut self, number: u32, read: &GpuTexture, written: &[&Plane]) {
        let involved = written.iter().map(|plane| plane.texture.id()).chain([read.id()]);
        let before: Vec<_> = involved.map(|id| self.0.get(&id).copied()).collect();
        for (index, plane) in written.iter().enumerate() {
            self.0.insert(plane.texture.id(), FxBuildHasher.hash_one((number, index, &before)));
        }
    }

    fn generate_mipmaps(&mut self, texture: &Arc<GpuTexture>) {
        self.change(u32::MAX, texture, &[&Plane::first(texture)]);
    }

    fn run(&mut self, step: &Step) {
        match step {
            Step::GenerateMipmaps(texture) => self.generate_mipmaps(texture),
            Step::Copy { from, to } => self.change(u32::MAX, from, &[&Plane::first(to)]),
            Step::Pass(pass) => {
                for Draw { setup, range } in &pass.draws {
                    let Geometry::Tiles(tiles) = &setup.geometry else { unreachable!() };
                    let stencil = pass.depth_stencil.iter().filter(|_| setup.stencil_value == 1);
                    let written: Vec<_> = pass.colors.iter().map(|(plane, _)| plane).chain(stencil).collect();
                    range.clone().for_each(|number| self.change(number, &tiles.own.texture, &written));
                }
            }
        }
    }
}

fn canvases(count: usize) -> Vec<Plane> {
    let description = Description { is_target: true, ..Description::flat([1, 1], PixelFormat::Rgba8, false) };
    (0..count).map(|_| Plane::first(&GpuTexture::new(description))).collect()
}

fn tile_draw(number: u32, source: &Plane, uses_stencil: bool) -> Draw {
    let own = Binding { texture: source.texture.clone(), sampler: Sampler::LINEAR };
    let geometry = Geometry::Tiles(Tiles { buffer: None, sources: Paint::OWN, atlas: source.texture.clone(), own });
    let (scissor, stencil_value) = (Area::sized([1, 1]), uses_stencil.into());
    Draw {
        setup: Setup { builtins: 0, raster: Raster::PLAIN, scissor, stencil_value, geometry },
        range: number..number + 1,
    }
}

#[test]
fn merged_passes_draw_what_the_game_drew() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let (mut colors, stencils, image) = (canvases(random.usize(3..14)), canvases(2), canvases(1));
        let (mut recorder, mut expected) = (Recorder::new(), Contents::default());
        for number in 0..60 {
            if random.bool() {
                random.shuffle(&mut colors);
            }
            let (targets, others) = colors.split_at(if random.u8(..6) == 0 { 2 } else { 1 });
            let (from, to) = (others[0].texture.clone(), targets[0].texture.clone());
            let step = match random.u8(..30) {
                0 => Step::GenerateMipmaps(to),
                1 => Step::Copy { from, to },
                choice => {
                    let stencil = stencils.get(random.usize(..8));
                    let source = match choice {
                        2 if stencil.is_none() => &stencils[0],
                        ..10 => &others[0],
                        _ => &image[0],
                    };
                    expected.change(number, &source.texture, &targets.iter().chain(stencil).collect::<Vec<_>>());
                    recorder.draw(targets, stencil, tile_draw(number, source, stencil.is_some()));
                    continue;
                }
            };
            expected.run(&step);
            recorder.add_step(step);
        }
        let mut drawn = Contents::default();
        recorder.finish(None).steps.iter().for_each(|step| drawn.run(step));
        assert_eq!(drawn, expected);
    }
}

#[test]
fn independent_canvases_get_one_pass_each() {
    let (mut random, mut recorder, colors, image) = (Rng::with_seed(2), Recorder::new(), canvases(6), canvases(1));
    for number in 0..200 {
        recorder.draw(&colors[random.usize(..6)..][..1], None, tile_draw(number, &image[0], false));
    }
    assert_eq!(recorder.finish(None).steps.len(), 6);
}

#[test]
fn atlas_places_are_inside_and_apart_until_it_stops_growing() {
    let mut random = Rng::with_seed(3);
    for largest in [40, 200, 512] {
        let (mut atlas, mut places, mut sides) = (Atlas::default(), Vec::<Rect>::new(), Vec::new());
        for _ in 0..1000 {
            let size = [random.u32(1..=largest), random.u32(1..=largest)];
            assert!(Atlas::takes(size));
            let corner = atlas.allocate(size).or_else(|| {
                sides.push(atlas.next_side(size, 2048)?);
                atlas.replace(*sides.last()?, false);
                places.clear();
                Some(atlas.allocate(size).expect("a new atlas has room for the image that it was made for"))
            });
            let Some([x, y]) = corner else { continue };
            assert!((x + size[0]).max(y + size[1]) <= *sides.last().unwrap());
            let place = Rect { x: x as i32, y: y as i32, width: size[0] as i32, height: size[1] as i32 };
            assert!(places.iter().map(|other| other.intersection(place)).all(|both| both.width * both.height == 0));
            places.push(place);
        }
        assert!([512, 1024, 2048].starts_with(&sides), "{sides:?}");
    }
}

fn stroke(points: &[Vec2], width: f32, style: LineStyle, join: LineJoin) -> Vec<[Vec2; 4]> {
    let mut graphics = Graphics::new();
    let settings = graphics.style();
    (settings.line_width, settings.line_style, settings.line_join) = (width, style, join);
    graphics.polyline(points);
    graphics.recorder.frame.tiles.iter().map(|tile| tile.corners).collect()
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

#[test]
fn wrapped_lines_fit_are_full_and_lose_nothing() {
    let rasterizer = Arc::new(Rasterizer::default_font(12, 1.0).unwrap());
    let (font, mut random) = (
        Font::new(rasterizer, State::default().style.default_filter, false, crate::compat::Api::V11),
        Rng::with_seed(5),
    );
    let pieces = ["a", "AV", "word", "W", "é", "한", "\t", "extraordinarily", " ", " ", "  ", "\n"];
    for _ in 0..2000 {
        let text: String = (0..random.usize(..20)).map(|_| random.choice(pieces).unwrap()).collect();
        let limit = 20.0 + random.f32() * 120.0;
        let mut start = 0;
        for line in font.wrap(&text, limit).unwrap() {
            let (words, rest) = (&text[line.bytes.clone()], &text[line.bytes.end..]);
            assert_eq!(line.bytes.start, start, "{text:?}");
            assert_eq!(line.width, font.width(words.trim_end_matches(' ')).unwrap());
            assert!(line.width <= limit && !words.contains('\n'), "{text:?}");
            let next_word = rest.split([' ', '\n']).next().unwrap();
            assert!(next_word.is_empty() || font.width(&format!("{words}{next_word}")).unwrap() > limit, "{text:?}");
            start = line.bytes.end + usize::from(rest.starts_with('\n'));
        }
        assert_eq!(start, text.len());
    }
}
