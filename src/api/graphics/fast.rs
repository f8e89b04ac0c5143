//! The hottest functions once more, for `lua/api/graphics.lua` to call through the FFI. The JIT
//! compiles such a call into a game's loop, where an ordinary binding would end the trace.
//!
//! Each returns false, having changed nothing, if the ordinary binding has to report an error.

use anyhow::Result;
use glam::{Affine2, DVec2, DVec4, Vec2};

use super::sprite_batch::{SPRITE_BATCH, SpriteBatch};
use super::{canvas, if_running, image, quad};
use crate::graphics::{Color, ColoredText, Cut, DrawMode, Graphics, Quad, StackKind, Texture};
use crate::math::transformation;
use crate::script::{Chunk, FfiLength, FfiObject, FfiText, Module, Pairs, Pointer, guard_ffi};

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
    module.extend(Chunk("api/graphics.lua"), (pointers, image?, canvas?, quad?, batch?))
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
fn placed(x: f64, y: f64, angle: f64, [sx, sy]: [f64; 2], [ox, oy]: [f64; 2]) -> Affine2 {
    transformation(pair(x, y), angle as f32, pair(sx, sy), pair(ox, oy), Vec2::ZERO)
}

/// Numbers come as doubles, since LuaJIT narrows them with instructions that wait for each other.
#[inline(always)]
fn pair(x: f64, y: f64) -> Vec2 {
    DVec2::new(x, y).as_vec2()
}

#[inline(always)]
fn cut_of(texture: &Texture, quad: FfiObject) -> Option<Cut> {
    if quad.is_nil() { Some(texture.whole()) } else { quad.get().map(Quad::cut) }
}

fn draw_mode(fill: bool) -> DrawMode {
    if fill { DrawMode::Fill } else { DrawMode::Line }
}

extern "C" fn set_color(red: f64, green: f64, blue: f64, alpha: f64) -> bool {
    let color = Color(DVec4::new(red, green, blue, alpha).as_vec4());
    crate::api::choice::count_familiar(color) && run(|graphics| graphics.set_color(color))
}

extern "C" fn draw(
    texture: FfiObject,
    quad: FfiObject,
    x: f64,
    y: f64,
    angle: f64,
    sx: f64,
    sy: f64,
    ox: f64,
    oy: f64,
) -> bool {
    attempt(|graphics| {
        let texture = texture.get()?;
        graphics.draw_texture(texture, cut_of(texture, quad)?, placed(x, y, angle, [sx, sy], [ox, oy])).ok()
    })
}

extern "C" fn print(
    text: FfiText,
    length: FfiLength,
    x: f64,
    y: f64,
    angle: f64,
    sx: f64,
    sy: f64,
    ox: f64,
    oy: f64,
) -> bool {
    attempt(|graphics| {
        let (font, text) = (graphics.font().ok()?, ColoredText::plain(text.get(length)?));
        graphics.print(&font, &text, None, placed(x, y, angle, [sx, sy], [ox, oy])).ok()
    })
}

extern "C" fn rectangle(fill: bool, x: f64, y: f64, width: f64, height: f64) -> bool {
    run(|graphics| graphics.rectangle(draw_mode(fill), pair(x, y), pair(width, height)))
}

/// With 0 segments, their number follows the size.
extern "C" fn circle(fill: bool, x: f64, y: f64, radius: f64, segments: f64) -> bool {
    let segments = (segments != 0.0).then_some(segments as i32);
    attempt(|graphics| graphics.ellipse(draw_mode(fill), pair(x, y), pair(radius, radius), segments).ok())
}

extern "C" fn line(x1: f64, y1: f64, x2: f64, y2: f64) -> bool {
    run(|graphics| graphics.polyline(&[pair(x1, y1), pair(x2, y2)]))
}

extern "C" fn push() -> bool {
    attempt(|graphics| graphics.push(StackKind::Transform).ok())
}

extern "C" fn pop() -> bool {
    attempt(|graphics| graphics.pop().ok())
}

extern "C" fn translate(x: f64, y: f64) -> bool {
    run(|graphics| graphics.translate(pair(x, y)))
}

extern "C" fn rotate(angle: f64) -> bool {
    run(|graphics| graphics.rotate(angle as f32))
}

extern "C" fn scale(x: f64, y: f64) -> bool {
    run(|graphics| graphics.scale(pair(x, y)))
}

/// Returns the sprite's number, or 0.
extern "C" fn add_sprite(
    batch: FfiObject,
    quad: FfiObject,
    x: f64,
    y: f64,
    angle: f64,
    sx: f64,
    sy: f64,
    ox: f64,
    oy: f64,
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
