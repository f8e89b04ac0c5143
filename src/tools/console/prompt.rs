//! What each key does at the prompt.

use std::collections::VecDeque;

use super::editor::{Editor, MOST_BYTES, Motion};
use super::history::History;
use super::keys::Stroke;
use super::scrollback::{Scrollback, Tone};

const LINES_PER_WHEEL_STEP: f64 = 3.0;

/// What only Lua can do.
pub enum Task {
    Run(String),
    /// With the text before the cursor.
    Complete(String),
}

#[derive(Default)]
pub struct Prompt {
    /// They wait for a point at which Lua code may run.
    pub strokes: VecDeque<Stroke>,
    pub editor: Editor,
    pub composition: String,
    pub history: History,
    pub scrollback: Scrollback,
    /// The part of a line that a touchpad has scrolled.
    wheel: f64,
}

impl Prompt {
    /// Follows the strokes, up to one that needs Lua.
    pub fn work(&mut self, clipboard: impl Fn() -> String) -> Option<Task> {
        loop {
            match self.strokes.pop_front()? {
                Stroke::Text(text) => self.insert(&text),
                Stroke::Composition(text) => self.composition = text,
                Stroke::Wheel(steps) => {
                    self.wheel += steps * LINES_PER_WHEEL_STEP;
                    self.scrollback.scroll(self.wheel as isize);
                    self.wheel = self.wheel.fract();
                }
                Stroke::Key { name, control, shift } => match name {
                    "v" if control => self.insert(&clipboard()),
                    "insert" if shift => self.insert(&clipboard()),
                    "return" | "kpenter" if shift => self.insert("\n"),
                    "return" | "kpenter" if self.editor.text().trim().is_empty() => self.clear(),
                    "return" | "kpenter" => return Some(Task::Run(self.editor.text().into())),
                    "tab" => return Some(Task::Complete(self.editor.halves().0.into())),
                    _ => self.edit(name, control),
                },
            }
        }
    }

    fn insert(&mut self, text: &str) {
        if !self.editor.insert(text) {
            let message = format!("The prompt holds at most {} KiB", MOST_BYTES >> 10);
            self.scrollback.write(Tone::Error, message.as_bytes());
        }
    }

    fn edit(&mut self, key: &str, control: bool) {
        let (editor, page) = (&mut self.editor, self.scrollback.page.saturating_sub(1).max(1) as isize);
        match (key, control) {
            ("left", false) => editor.go(Motion::Left),
            ("right", false) => editor.go(Motion::Right),
            ("left", true) => editor.go(Motion::WordLeft),
            ("right", true) => editor.go(Motion::WordRight),
            ("home", _) | ("a", true) => editor.go(Motion::LineStart),
            ("end", _) | ("e", true) => editor.go(Motion::LineEnd),
            ("backspace", false) => editor.delete(Motion::Left),
            ("delete", false) => editor.delete(Motion::Right),
            ("backspace" | "w", true) => editor.delete(Motion::WordLeft),
            ("delete", true) => editor.delete(Motion::WordRight),
            ("u", true) => editor.delete(Motion::LineStart),
            ("k", true) => editor.delete(Motion::LineEnd),
            ("up" | "down", _) => self.step(key == "up"),
            ("pageup", _) => self.scrollback.scroll(page),
            ("pagedown", _) => self.scrollback.scroll(-page),
            ("c", true) => self.clear(),
            ("l", true) => self.scrollback.clear(),
            _ => {}
        }
    }

    /// To the next line of the text, or else of the history.
    fn step(&mut self, is_up: bool) {
        if !self.editor.change_line(is_up)
            && let Some(text) = if is_up { self.history.older(self.editor.text()) } else { self.history.newer() }
        {
            self.editor.replace(text);
        }
    }

    fn clear(&mut self) {
        self.editor = Editor::default();
        self.history.stop_browsing();
        self.scrollback.scroll(isize::MIN);
    }

    /// Moves the text to the history and the scrollback, as it is about to run.
    pub fn accept(&mut self) {
        let text = self.editor.text().trim_end().to_owned();
        self.clear();
        self.history.add(&text);
        self.scrollback.write(Tone::Typed, format!("> {}", text.replace('\n', "\n   ")).as_bytes());
    }
}
