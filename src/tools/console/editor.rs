//! The text at the prompt, and its cursor.

use unicode_segmentation::UnicodeSegmentation;

/// It is laid out in every frame.
pub const MOST_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    LineStart,
    LineEnd,
}

#[derive(Default)]
pub struct Editor {
    text: String,
    /// In bytes.
    cursor: usize,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text before the cursor, and after it.
    pub fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.cursor)
    }

    /// Returns the old text.
    pub fn replace(&mut self, text: String) -> String {
        self.cursor = text.len();
        std::mem::replace(&mut self.text, text)
    }

    /// Returns false, and changes nothing, if the text would be too long.
    pub fn insert(&mut self, text: &str) -> bool {
        let fits = self.text.len() + text.len() <= MOST_BYTES;
        if fits {
            let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
            text.retain(|character| !character.is_control() || matches!(character, '\n' | '\t'));
            self.text.insert_str(self.cursor, &text);
            self.cursor += text.len();
        }
        fits
    }

    fn target(&self, motion: Motion) -> usize {
        let (before, after) = self.halves();
        let outside = |character| !is_in_word(character);
        match motion {
            Motion::Left => self.cursor - before.graphemes(true).next_back().map_or(0, str::len),
            Motion::Right => self.cursor + after.graphemes(true).next().map_or(0, str::len),
            Motion::WordLeft => before.trim_end_matches(outside).trim_end_matches(is_in_word).len(),
            Motion::WordRight => {
                self.text.len() - after.trim_start_matches(outside).trim_start_matches(is_in_word).len()
            }
            Motion::LineStart => before.rfind('\n').map_or(0, |end| end + 1),
            Motion::LineEnd => self.cursor + after.find('\n').unwrap_or(after.len()),
        }
    }

    pub fn go(&mut self, motion: Motion) {
        self.cursor = self.target(motion);
    }

    pub fn delete(&mut self, motion: Motion) {
        let target = self.target(motion);
        self.text.replace_range(self.cursor.min(target)..self.cursor.max(target), "");
        self.cursor = self.cursor.min(target);
    }

    /// Moves to the same column of the line above or below. Returns false if there is none.
    pub fn change_line(&mut self, is_up: bool) -> bool {
        let (start, end) = (self.target(Motion::LineStart), self.target(Motion::LineEnd));
        let column = self.text[start..self.cursor].graphemes(true).count();
        let inside = if is_up { start.checked_sub(1) } else { (end < self.text.len()).then_some(end + 1) };
        let Some(inside) = inside else { return false };
        self.cursor = inside;
        self.go(Motion::LineStart);
        let line = &self.text[self.cursor..self.target(Motion::LineEnd)];
        self.cursor += line.graphemes(true).take(column).map(str::len).sum::<usize>();
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_moves_and_deletes_by_whole_characters_and_words() {
        let mut editor = Editor::default();
        editor.insert("a.b_c = '한e\u{301}'");
        editor.go(Motion::Left);
        editor.delete(Motion::Left);
        editor.go(Motion::Left);
        assert_eq!(editor.halves(), ("a.b_c = '", "한'"));
        editor.delete(Motion::WordLeft);
        editor.go(Motion::WordRight);
        assert_eq!(editor.halves(), ("a.한", "'"));
    }

    #[test]
    fn pasted_lines_can_be_walked() {
        let mut editor = Editor::default();
        assert!(editor.insert("한글\r\n\0x\r\nlast") && !editor.insert(&"x".repeat(MOST_BYTES)));
        assert!(!editor.change_line(false) && editor.change_line(true) && editor.change_line(true));
        assert_eq!((editor.change_line(true), editor.halves()), (false, ("한", "글\nx\nlast")));
    }
}
