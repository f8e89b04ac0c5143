//! Breaking text into lines.

use std::ops::Range;

use anyhow::Result;

use super::font::Glyphs;
use super::{ColoredText, Font};

pub struct Line {
    /// The bytes of the text, with the spaces at the end.
    pub bytes: Range<usize>,
    /// Without those spaces.
    pub width: f32,
}

impl Font {
    pub fn wrap(&self, text: &str, limit: f32) -> Result<Vec<Line>> {
        ColoredText::check_length(text)?;
        let (glyphs, mut lines, mut start) = (&mut *self.glyphs(), Vec::new(), Some(0));
        while let Some(from) = start {
            let (line, next) = first_line(glyphs, text, from, limit)?;
            lines.push(line);
            start = next;
        }
        Ok(lines)
    }
}

/// The line that starts at byte `start`, and where the next one starts.
fn first_line(glyphs: &mut Glyphs, text: &str, start: usize, limit: f32) -> Result<(Line, Option<usize>)> {
    // `inked` is the width up to the last character that is not a space.
    let (mut width, mut inked, mut previous, mut last_gap) = (0.0, 0.0, '\0', None);
    let line = |end, width| Line { bytes: start..end, width };
    for (offset, character) in text[start..].char_indices() {
        let (at, after) = (start + offset, start + offset + character.len_utf8());
        match character {
            '\n' => return Ok((line(at, inked), Some(after))),
            '\r' => continue,
            _ => width += glyphs.get(character)?.advance + glyphs.kerning(previous, character),
        }
        if character == ' ' {
            last_gap = Some((after, inked));
        } else if width > limit {
            return Ok(match last_gap {
                Some((end, width)) => (line(end, width), Some(end)),
                // A character that fits on no line is left out.
                None if previous == '\0' => (line(start, 0.0), Some(after)),
                None => (line(at, inked), Some(at)),
            });
        } else {
            inked = width;
        }
        previous = character;
    }
    Ok((line(text.len(), inked), None))
}
