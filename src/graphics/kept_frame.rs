//! A copy of a finished frame, to go back to when an error cuts a later one short.

use anyhow::Result;
use glam::{Affine2, Vec2};

use super::gpu::Step;
use super::shader::TextureKind;
use super::{BlendAlpha, BlendMode, Break, CanvasSettings, Graphics, MipmapMode, State, Texture};
use crate::image::PixelFormat;

pub struct KeptFrame {
    picture: Texture,
    state: State,
    stack_depth: usize,
}

impl Graphics {
    /// Keeps the screen and the drawing state as they are now.
    pub fn keep_frame(&mut self, kept: &mut Option<KeptFrame>) -> Result<()> {
        let Some(screen) = self.screen.as_ref().filter(|_| self.state.targets.is_screen()) else { return Ok(()) };
        let from = screen.texture.clone();
        let picture = match kept.take().filter(|kept| kept.picture.info().size == from.description.size) {
            Some(kept) => kept.picture,
            None => self.new_canvas(&CanvasSettings {
                size: from.description.size.map(|length| length as i32),
                layers: 1,
                kind: TextureKind::D2,
                format: PixelFormat::Normal,
                msaa: 0,
                dpi_scale: 1.0,
                readable: None,
                mipmaps: MipmapMode::None,
            })?,
        };
        self.close_batch(Break::Flush);
        let to = picture.on_gpu(&mut self.recorder);
        self.recorder.finish_with(&to);
        self.recorder.add_step(Step::Copy { from, to });
        *kept = Some(KeptFrame { picture, state: self.state.clone(), stack_depth: self.stack_depth() });
        Ok(())
    }

    /// Undoes the pushes and settings of a frame that did not end. The font and the style stay,
    /// since a game may set those only once.
    pub fn abandon_frame(&mut self, kept: Option<&KeptFrame>) {
        self.end_stencil();
        while self.stack_depth() > kept.map_or(0, |kept| kept.stack_depth) && self.pop().is_ok() {}
        let state = kept.map(|kept| kept.state.clone()).unwrap_or_default();
        self.restore(State { font: self.state.font.clone(), style: self.state.style, ..state });
        self.origin();
    }

    pub fn draw_kept_frame(&mut self, kept: &KeptFrame, size: Vec2) -> Result<()> {
        self.set_blend_mode(BlendMode::Replace, BlendAlpha::Premultiplied)?;
        self.draw_texture(&kept.picture, kept.picture.whole(), Affine2::from_scale(size / kept.picture.size()))
    }
}
