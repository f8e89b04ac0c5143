//! Fonts and text.

mod font;
mod layout;
mod pages;
mod retained;
mod wrap;

use std::borrow::Cow;

use anyhow::{Result, ensure};
use glam::Affine2;

pub use font::Font;
pub(super) use layout::PlacedGlyph;
pub use retained::Text;

use super::{Align, Color, Graphics, Paint};

/// The longest text that can be laid out at once, in bytes.
const MAX_TEXT_LENGTH: usize = 1 << 22;

#[derive(Clone, Default)]
pub struct ColoredText<'a> {
    pub text: Cow<'a, str>,
    /// The byte at which each colour starts, in order. Before the first, text is white.
    pub colors: Vec<(usize, Color)>,
}

#[derive(Clone, Copy)]
pub struct Wrapping {
    pub width: f32,
    pub align: Align,
}

impl<'a> ColoredText<'a> {
    #[inline]
    pub fn check_length(text: &str) -> Result<()> {
        ensure!(text.len() <= MAX_TEXT_LENGTH, "The text has {} bytes; the limit is {MAX_TEXT_LENGTH}.", text.len());
        Ok(())
    }

    #[inline]
    pub fn plain(text: &'a str) -> Self {
        Self { text: text.into(), colors: Vec::new() }
    }
}

impl Graphics {
    pub fn print(&mut self, font: &Font, text: &ColoredText, wrapping: Option<Wrapping>, local: Affine2) -> Result<()> {
        if self.needs_own_space() {
            return self.in_own_space(local, |graphics| graphics.print(font, text, wrapping, Affine2::IDENTITY));
        }
        let mut glyphs = std::mem::take(&mut self.placed_glyphs);
        glyphs.clear();
        font.lay_out(text, wrapping, (self.state.color, self.gamma_correct), &mut glyphs)?;
        let (transform, pages) = (self.placement.flat * local, font.pages());
        for run in glyphs.chunk_by(|left, right| left.page == right.page) {
            let paint = self.texture_paint(&pages[run[0].page as usize])?;
            self.recorder
                .frame
                .tiles
                .extend(run.iter().map(|glyph| glyph.tile(transform, Paint { color: glyph.color, ..paint })));
        }
        self.placed_glyphs = glyphs;
        Ok(())
    }
}
