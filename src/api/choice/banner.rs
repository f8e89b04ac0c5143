//! A message across the top of the game, for a player who sees no terminal.

use anyhow::Result;
use glam::Vec2;

use crate::api::graphics::overlay::{self, PANEL, TEXT};
use crate::graphics::Align;

const SECONDS: f64 = 15.0;
const MARGIN: f32 = 8.0;

pub struct Banner {
    text: String,
    first_drawn: Option<f64>,
}

impl Banner {
    pub fn new(text: String) -> Self {
        Self { text, first_drawn: None }
    }

    /// Returns whether it has more time to stay.
    pub fn draw(&mut self, now: f64) -> Result<bool> {
        overlay::draw(|pen| {
            let width = (pen.size.x - 2.0 * MARGIN).max(1.0);
            let height = pen.font.wrap(&self.text, width)?.len() as f32 * pen.font.height();
            pen.fill(PANEL, Vec2::ZERO, Vec2::new(pen.size.x, height + 2.0 * MARGIN));
            pen.write(TEXT, &self.text, Vec2::splat(MARGIN), width, Align::Left)
        })?;
        Ok(now - *self.first_drawn.get_or_insert(now) < SECONDS)
    }
}
