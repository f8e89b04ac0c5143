//! Copies of a finished frame: to go back to when an error cuts a later one short, to draw again, and to read.

use std::rc::Rc;

use anyhow::Result;
use glam::{Affine2, UVec2, Vec2};

use super::engine::Graphics;
use super::gpu::{Readback, Step};
use super::painter::{Break, Clear};
use super::resources::{Region, Texture, TextureSettings};
use super::state::{Settings, Target, Targets};
use super::values::{BlendAlpha, BlendMode, Color, FilterMode};

pub struct ScreenCopy {
    picture: Texture,
    /// For reading it in another size.
    scaled: Option<Rc<Texture>>,
}

fn new_canvas(graphics: &mut Graphics, size: UVec2) -> Result<Texture> {
    let size = size.as_ivec2().into();
    graphics.new_blank(&TextureSettings { size, is_canvas: true, ..TextureSettings::default() })
}

fn pixel_size(texture: &Texture) -> UVec2 {
    texture.info().size.into()
}

impl ScreenCopy {
    /// The screen as it is now, if there is one. It uses the memory of `old` where that fits.
    pub fn take(old: Option<Self>, graphics: &mut Graphics) -> Result<Option<Self>> {
        let Some(from) = graphics.screen.texture().cloned() else { return Ok(None) };
        let size = from.description.size.into();
        let copy = match old.filter(|old| old.size() == size) {
            Some(old) => old,
            None => Self { picture: new_canvas(graphics, size)?, scaled: None },
        };
        graphics.painter.interrupt(&graphics.state, Break::Flush, |recorder| {
            let to = copy.picture.on_gpu(recorder);
            recorder.add_step(Step::Copy { from, to });
        });
        Ok(Some(copy))
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        pixel_size(&self.picture)
    }

    pub fn draw(&self, graphics: &mut Graphics, corner: Vec2, size: Vec2) -> Result<()> {
        graphics.set_blend_mode(BlendMode::Replace, BlendAlpha::Premultiplied)?;
        let placement = Affine2::from_scale_angle_translation(size / self.picture.size(), 0.0, corner);
        graphics.painter.draw_texture(&graphics.state, &self.picture, self.picture.whole(), placement)
    }

    /// Asks for it as RGBA pixels of `size`, between black bars if that has another shape.
    pub fn begin_read(&mut self, graphics: &mut Graphics, size: UVec2) -> Result<Readback> {
        let scaled = (size != self.size()).then(|| self.scale_to(graphics, size)).transpose()?;
        let (texture, whole) = (scaled.as_deref().unwrap_or(&self.picture), Region { slice: 0, level: 0, rect: None });
        Ok(graphics.transfer(|recorder| texture.begin_read(recorder, whole))?.readback)
    }

    fn scale_to(&mut self, graphics: &mut Graphics, size: UVec2) -> Result<Rc<Texture>> {
        let canvas = match self.scaled.take().filter(|old| pixel_size(old) == size) {
            Some(old) => old,
            None => Rc::new(new_canvas(graphics, size)?),
        };
        graphics.change_sampling(&self.picture, |sampling| {
            (sampling.filter.min, sampling.filter.mag) = (FilterMode::Linear, FilterMode::Linear);
        })?;
        let (own, room) = (self.size().as_vec2(), size.as_vec2());
        let fitted = (own * (room / own).min_element()).round();
        graphics.with_default_state(|graphics| {
            let colors = [Target { canvas: canvas.clone(), slice: 0, level: 0 }].into();
            graphics.set_targets(Targets { colors, ..Targets::default() })?;
            graphics.painter.clear(&graphics.state, &Clear { colors: [Some(Color::BLACK)].into(), ..Clear::default() });
            self.draw(graphics, ((room - fitted) / 2.0).floor(), fitted)
        })?;
        Ok(self.scaled.insert(canvas).clone())
    }
}

pub struct KeptFrame {
    picture: ScreenCopy,
    settings: Settings,
    stack_depth: usize,
}

impl KeptFrame {
    /// Keeps the screen and the drawing state as they are now.
    pub fn keep(kept: &mut Option<Self>, graphics: &mut Graphics) -> Result<()> {
        if graphics.screen.texture().is_some() && graphics.state.settings().targets.is_screen() {
            let (picture, state) = (ScreenCopy::take(kept.take().map(|kept| kept.picture), graphics)?, &graphics.state);
            let (settings, stack_depth) = (state.settings().clone(), state.stack_depth());
            *kept = picture.map(|picture| Self { picture, settings, stack_depth });
        }
        Ok(())
    }

    /// Undoes the pushes and settings of a frame that did not end. The font and the style stay,
    /// since a game may set those only once.
    pub fn go_back(kept: Option<&Self>, graphics: &mut Graphics) {
        graphics.end_stencil();
        while graphics.state.stack_depth() > kept.map_or(0, |kept| kept.stack_depth) && graphics.pop().is_ok() {}
        let (then, now) = (kept.map(|kept| kept.settings.clone()).unwrap_or_default(), graphics.state.settings());
        graphics.restore(Settings { font: now.font.clone(), style: now.style, ..then });
        graphics.origin();
    }

    pub fn draw(&self, graphics: &mut Graphics, size: Vec2) -> Result<()> {
        self.picture.draw(graphics, Vec2::ZERO, size)
    }
}
