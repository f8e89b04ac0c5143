//! The lines above the prompt.

use std::collections::VecDeque;
use std::fmt::Write;

use crate::named::named_enum;

const MOST_LINES: usize = 2000;
/// A longer line is broken, since scrolling goes by lines.
const LONGEST_LINE: usize = 400;
const LONGEST_TEXT: usize = 64 << 10;

named_enum! {
    pub enum Tone("tone") {
        Typed = "typed", Result = "result", Printed = "printed", Error = "error",
    }
}

#[derive(Default)]
pub struct Scrollback {
    lines: VecDeque<(Tone, String)>,
    /// How many of the newest lines are scrolled out of sight.
    hidden: usize,
    /// How many lines the panel had room for.
    pub page: usize,
}

/// Bytes that are no text come out as Lua's escapes.
fn legible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars().filter(|&character| character != '\r') {
            match character {
                '\t' => text += "    ",
                _ if character != '\n' && character.is_ascii_control() => {
                    _ = write!(text, "\\x{:02x}", character as u8)
                }
                _ => text.push(character),
            }
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02x}"));
    }
    text
}

impl Scrollback {
    /// All but the game's own output goes to stderr too, where it can be copied.
    pub fn write(&mut self, tone: Tone, bytes: &[u8]) {
        let mut text = legible(&bytes[..bytes.len().min(LONGEST_TEXT)]);
        if bytes.len() > LONGEST_TEXT {
            text += &format!("... ({} bytes)", bytes.len());
        }
        if tone != Tone::Printed {
            eprintln!("{text}");
        }
        for mut rest in text.split('\n') {
            loop {
                let line;
                (line, rest) = rest.split_at(rest.floor_char_boundary(LONGEST_LINE));
                self.push(tone, line);
                if rest.is_empty() {
                    break;
                }
            }
        }
    }

    fn push(&mut self, tone: Tone, line: &str) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((tone, line.into()));
        // What is being read stays in its place.
        self.scroll(isize::from(self.hidden > 0));
    }

    /// Positive is towards older lines.
    pub fn scroll(&mut self, lines: isize) {
        self.hidden = self.hidden.saturating_add_signed(lines).min(self.lines.len().saturating_sub(1));
    }

    pub fn hidden(&self) -> usize {
        self.hidden
    }

    pub fn clear(&mut self) {
        (self.lines, self.hidden) = Default::default();
    }

    /// From the bottom up.
    pub fn visible(&self) -> impl Iterator<Item = &(Tone, String)> {
        self.lines.iter().rev().skip(self.hidden)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_become_a_bounded_number_of_short_lines() {
        let mut scrollback = Scrollback::default();
        (0..20).for_each(|_| scrollback.write(Tone::Printed, "한".repeat(100_000).as_bytes()));
        scrollback.write(Tone::Printed, b"a\tb\xff\0\r\n");
        assert_eq!(scrollback.lines.len(), MOST_LINES);
        assert!(scrollback.visible().all(|(_, line)| line.len() <= LONGEST_LINE));
        scrollback.scroll(1);
        scrollback.write(Tone::Printed, b"later");
        assert_eq!(scrollback.visible().next().unwrap().1, r"a    b\xff\x00");
    }
}
