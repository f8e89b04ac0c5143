//! Text that is laid out once and drawn many times.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::{Affine2, Vec2};

use crate::graphics::fonts::{ColoredText, Font, MAX_TEXT_LENGTH, Wrapping};
use crate::graphics::gpu::{Paint, Tile};
use crate::graphics::painter::Painter;
use crate::graphics::state::DrawState;
use crate::graphics::values::Color;
use crate::memory;

pub struct Text {
    font: Rc<Font>,
    pieces: Vec<Piece>,
    /// The tiles on each of the font's pages.
    tiles: Vec<Vec<Tile>>,
    length: usize,
    /// The greatest `length` so far. Clearing keeps the memory.
    room: usize,
}

/// What one `add` was given, kept for a change of font.
#[derive(Clone)]
struct Piece {
    text: ColoredText<'static>,
    wrapping: Option<Wrapping>,
    transform: Affine2,
    size: Vec2,
}

impl Text {
    pub fn new(font: Rc<Font>) -> Self {
        Self { font, pieces: Vec::new(), tiles: Vec::new(), length: 0, room: 0 }
    }

    pub fn font(&self) -> &Rc<Font> {
        &self.font
    }

    pub fn set_font(&mut self, font: Rc<Font>) -> Result<()> {
        let mut changed = Self::new(font);
        for Piece { text, wrapping, transform, .. } in self.pieces.iter().cloned() {
            changed.add(text, wrapping, transform)?;
        }
        *self = changed;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
        self.tiles.iter_mut().for_each(Vec::clear);
        self.length = 0;
    }

    /// Returns the new piece's index, counted from 0.
    pub fn add(&mut self, text: ColoredText, wrapping: Option<Wrapping>, transform: Affine2) -> Result<usize> {
        let length = self.length + text.text.len().max(1);
        ensure!(length <= MAX_TEXT_LENGTH, "A Text cannot hold more than {MAX_TEXT_LENGTH} bytes.");
        let mut glyphs = Vec::with_capacity(text.text.len());
        let size = self.font.lay_out(&text, wrapping, (Color::WHITE, false), &mut glyphs)?;
        self.tiles.resize(self.font.pages().len(), Vec::new());
        for glyph in glyphs {
            self.tiles[glyph.page as usize].push(glyph.tile(transform, Paint::own(glyph.color, 0)));
        }
        let text = ColoredText { text: text.text.into_owned().into(), colors: text.colors };
        self.pieces.push(Piece { text, wrapping, transform, size });
        memory::note_growth(length.saturating_sub(self.room) * size_of::<Tile>());
        (self.length, self.room) = (length, length.max(self.room));
        Ok(self.pieces.len() - 1)
    }

    /// The size of a piece, or of the last one.
    pub fn size(&self, index: Option<usize>) -> Vec2 {
        index.map_or(self.pieces.last(), |index| self.pieces.get(index)).map_or(Vec2::ZERO, |piece| piece.size)
    }

    pub fn draw(&self, painter: &mut Painter, state: &DrawState, local: Affine2) -> Result<()> {
        let pages = self.font.pages();
        let draw = |(page, tiles): (_, &Vec<Tile>)| {
            painter.draw_tiles(state, page, local, tiles.len(), |frame| frame.extend_from_slice(tiles))
        };
        pages.iter().zip(&self.tiles).try_for_each(draw)
    }
}
