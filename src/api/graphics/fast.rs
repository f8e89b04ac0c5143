//! The hottest functions once more, for `lua/api/graphics.lua` to call through the FFI. The JIT
//! compiles such a call into a game's loop, where an ordinary binding would end the trace.
//!
//! Each returns false, having changed nothing, if the ordinary binding has to report an error.

use anyhow::Result;
use glam::{Affine2, Vec2, Vec4};

use super::sprite_batch::{SPRITE_BATCH, SpriteBatch};
use super::{canvas, if_running, image, quad};
use crate::graphics::{Color, ColoredText, Cut, DrawMode, Graphics, Quad, StackKind, Texture};
use crate::math::transformation;
use crate::script::{FfiLength, FfiObject, FfiText, Module, Pairs, Pointer, embedded_lua, guard_ffi};

pub fn install(module: &Module) -> Result<()> {
    let functions: [(_, *const ()); _] = [
        ("setColor", set_color as _),
        ("draw", draw as _),
        ("print", print as _),
        ("rectangle", rectangle as _),
        ("circle", circle as _),
        ("line", line as _),
        ("push", push as _),
        ("pop", pop as _),
        ("translate", translate as _),
        ("rotate", rotate as _),
        ("scale", scale as _),
        ("addSprite", add_sprite as _),
        ("getSide", side as _),
    ];
    let classes =
        [&image::IMAGE, &canvas::CANVAS, &quad::QUAD, &SPRITE_BATCH].map(|class| class.metatable(module.call()));
    let [image, canvas, quad, batch] = classes;
    let pointers = Pairs(functions.map(|(name, function)| (name, Pointer(function.expose_provenance()))));
    module.extend(&embedded_lua!("api/graphics.lua"), (pointers, image?, canvas?, quad?, batch?))
}

#[inline(always)]
fn attempt(body: impl FnOnce(&mut Graphics) -> Option<()>) -> bool {
    guard_ffi(|| if_running(body)?).is_some()
}

#[inline(always)]
fn run(body: impl FnOnce(&mut Graphics)) -> bool {
    guard_ffi(|| if_running(body)).is_some()
}

#[inline(always)]
fn placed(x: f32, y: f32, angle: f32, scale: [f32; 2], origin: [f32; 2]) -> Affine2 {
    transformation(Vec2::new(x, y), angle, scale.into(), origin.into(), Vec2::ZERO)
}

#[inline(always)]
fn cut_of(texture: &Texture, quad: FfiObject) -> Option<Cut> {
    if quad.is_nil() { Some(texture.whole()) } else { quad.get().map(Quad::cut) }
}

fn draw_mode(fill: bool) -> DrawMode {
    if fill { DrawMode::Fill } else { DrawMode::Line }
}

extern "C" fn set_color(red: f32, green: f32, blue: f32, alpha: f32) -> bool {
    run(|graphics| graphics.set_color(Color(Vec4::new(red, green, blue, alpha))))
}

extern "C" fn draw(
    texture: FfiObject,
    quad: FfiObject,
    x: f32,
    y: f32,
    angle: f32,
    sx: f32,
    sy: f32,
    ox: f32,
    oy: f32,
) -> bool {
    attempt(|graphics| {
        let texture = texture.get()?;
        graphics.draw_texture(texture, cut_of(texture, quad)?, placed(x, y, angle, [sx, sy], [ox, oy])).ok()
    })
}

extern "C" fn print(
    text: FfiText,
    length: FfiLength,
    x: f32,
    y: f32,
    angle: f32,
    sx: f32,
    sy: f32,
    ox: f32,
    oy: f32,
) -> bool {
    attempt(|graphics| {
        let (font, text) = (graphics.font().ok()?, ColoredText::plain(text.get(length)?));
        graphics.print(&font, &text, None, placed(x, y, angle, [sx, sy], [ox, oy])).ok()
    })
}

extern "C" fn rectangle(fill: bool, x: f32, y: f32, width: f32, height: f32) -> bool {
    run(|graphics| graphics.rectangle(draw_mode(fill), Vec2::new(x, y), Vec2::new(width, height)))
}

/// With 0 segments, their number follows the size.
extern "C" fn circle(fill: bool, x: f32, y: f32, radius: f32, segments: f32) -> bool {
    let segments = (segments != 0.0).then_some(segments as i32);
    attempt(|graphics| graphics.ellipse(draw_mode(fill), Vec2::new(x, y), Vec2::splat(radius), segments).ok())
}

extern "C" fn line(x1: f32, y1: f32, x2: f32, y2: f32) -> bool {
    run(|graphics| graphics.polyline(&[Vec2::new(x1, y1), Vec2::new(x2, y2)]))
}

extern "C" fn push() -> bool {
    attempt(|graphics| graphics.push(StackKind::Transform).ok())
}

extern "C" fn pop() -> bool {
    attempt(|graphics| graphics.pop().ok())
}

extern "C" fn translate(x: f32, y: f32) -> bool {
    run(|graphics| graphics.translate(Vec2::new(x, y)))
}

extern "C" fn rotate(angle: f32) -> bool {
    run(|graphics| graphics.rotate(angle))
}

extern "C" fn scale(x: f32, y: f32) -> bool {
    run(|graphics| graphics.scale(Vec2::new(x, y)))
}

/// Returns the sprite's number, or 0.
extern "C" fn add_sprite(
    batch: FfiObject,
    quad: FfiObject,
    x: f32,
    y: f32,
    angle: f32,
    sx: f32,
    sy: f32,
    ox: f32,
    oy: f32,
) -> i32 {
    let index = guard_ffi(|| {
        let mut batch = batch.get::<SpriteBatch>()?.try_borrow_mut().ok()?;
        let cut = cut_of(batch.texture(), quad)?;
        batch.add(cut, placed(x, y, angle, [sx, sy], [ox, oy])).ok()
    });
    index.map_or(0, |index| index as i32 + 1)
}

/// Returns a texture's width or height, or 0.
extern "C" fn side(texture: FfiObject, vertical: bool) -> i32 {
    texture.get::<Texture>().map_or(0, |texture| texture.info().size[usize::from(vertical)] as i32)
}
