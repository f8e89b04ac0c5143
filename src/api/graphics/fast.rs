//! The fast paths of the hottest functions.

use anyhow::Result;
use glam::{Affine2, DVec2, DVec4, Vec2};

use super::sprite_batch::{SPRITE_BATCH, SpriteBatch};
use super::{canvas, if_running, image};
use crate::api::choice::count_familiar;
use crate::graphics::{Color, ColoredText, Cut, DrawMode, Quad, StackKind, Texture};
use crate::math::transformation;
use crate::script::{Fast, Listed, Module, OneOf, Or, OrSame, Skippable};

/// The position, the angle, the scale and the origin. Shearing is left to the plain bindings.
type Placement = (Or<0>, Or<0>, Or<0>, Or<1>, OrSame, Or<0>, Or<0>);

pub fn install(module: &Module) -> Result<()> {
    module.add_fast_paths("love.graphics", &functions())?;
    SPRITE_BATCH.add_fast_paths(module.call(), &[Fast::new("add", 11, add_sprite)])?;
    let sides = [
        Fast::new("getWidth", 2, |texture: &Texture| Some(texture.info().size[0])),
        Fast::new("getHeight", 2, |texture: &Texture| Some(texture.info().size[1])),
    ];
    [&image::IMAGE, &canvas::CANVAS].iter().try_for_each(|class| class.add_fast_paths(module.call(), &sides))
}

fn functions() -> [Fast; 11] {
    [
        Fast::new("setColor", 4, set_color),
        Fast::new("draw", 11, draw),
        Fast::new("print", 11, print),
        Fast::new("rectangle", 8, |(OneOf(mode), corner, size): (OneOf<DrawMode>, Vec2, Vec2)| {
            if_running(|graphics| graphics.shapes().rectangle(mode, corner, size))
        }),
        Fast::new("circle", 5, |shape: Circle| circle(shape, None))
            .or(|(shape, segments): (Circle, f64)| circle(shape, Some(segments as i32))),
        Fast::variadic("line", |(from, to): (Vec2, Vec2)| {
            if_running(|graphics| graphics.shapes().polyline(&[from, to]))
        }),
        Fast::new("push", 2, |(): ()| if_running(|graphics| graphics.state.push(StackKind::Transform).ok())?),
        Fast::new("pop", 0, |(): ()| if_running(|graphics| graphics.pop().ok())?),
        Fast::new("translate", 2, |offset: Vec2| {
            if_running(|graphics| graphics.state.placement_mut().translate(offset))
        }),
        Fast::new("rotate", 1, |angle: f64| if_running(|graphics| graphics.state.placement_mut().rotate(angle as f32))),
        Fast::new("scale", 2, |(x, OrSame(y)): (f64, OrSame)| {
            if_running(|graphics| graphics.state.placement_mut().scale(pair(x, y)))
        }),
    ]
}

#[inline(always)]
fn pair(x: f64, y: f64) -> Vec2 {
    DVec2::new(x, y).as_vec2()
}

#[inline(always)]
fn placed((Or(x), Or(y), Or(angle), Or(sx), OrSame(sy), Or(ox), Or(oy)): Placement) -> Affine2 {
    transformation(pair(x, y), angle as f32, pair(sx, sy), pair(ox, oy), Vec2::ZERO)
}

#[inline(always)]
fn cut_of(texture: &Texture, Skippable(quad): Skippable<&Quad>) -> Cut {
    quad.map_or_else(|| texture.whole(), Quad::cut)
}

#[inline(always)]
fn set_color(Listed((red, green, blue, Or(alpha))): Listed<(f64, f64, f64, Or<1>)>) -> Option<()> {
    let color = Color(DVec4::new(red, green, blue, alpha).as_vec4());
    if count_familiar(color) { if_running(|graphics| graphics.set_color(color)) } else { None }
}

#[inline(always)]
fn draw((texture, quad, placement): (&Texture, Skippable<&Quad>, Placement)) -> Option<()> {
    if_running(|graphics| {
        graphics.painter.draw_texture(&graphics.state, texture, cut_of(texture, quad), placed(placement)).ok()
    })?
}

#[inline(always)]
fn print((text, placement): (&str, Placement)) -> Option<()> {
    if_running(|graphics| {
        let font = graphics.font().ok()?;
        graphics.print(&font, &ColoredText::plain(text), None, placed(placement)).ok()
    })?
}

type Circle = (OneOf<DrawMode>, Vec2, f64);

#[inline(always)]
fn circle((OneOf(mode), center, radius): Circle, segments: Option<i32>) -> Option<()> {
    if_running(|graphics| graphics.shapes().ellipse(mode, center, pair(radius, radius), segments).ok())?
}

#[inline(always)]
fn add_sprite((batch, quad, placement): (&SpriteBatch, Skippable<&Quad>, Placement)) -> Option<u32> {
    let mut batch = batch.try_borrow_mut().ok()?;
    let cut = cut_of(batch.texture(), quad);
    Some(batch.add(cut, placed(placement)).ok()? as u32 + 1)
}
