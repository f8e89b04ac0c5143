//! Text as a game gives it.

use std::borrow::Cow;

use anyhow::{Result, ensure};

use crate::graphics::values::{Align, Color};

/// The longest text that can be laid out at once, in bytes.
pub const MAX_TEXT_LENGTH: usize = 1 << 22;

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
