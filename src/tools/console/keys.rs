//! Decides which inputs go to the game, and which to the console.

use std::collections::VecDeque;

use crate::host::input::{Input, Key, Scancode};

/// Function keys are the same on every layout.
pub const CONSOLE_KEY: &str = "f8";
pub const CLIP_KEY: &str = "f9";

/// An input for the prompt.
#[derive(Debug, PartialEq)]
pub enum Stroke {
    /// `control` stands for Command too.
    Key {
        name: &'static str,
        control: bool,
        shift: bool,
    },
    Text(String),
    /// What an input method is composing.
    Composition(String),
    /// Steps of the wheel, away from the user.
    Wheel(f64),
}

#[derive(Default)]
pub struct Keys {
    is_open: bool,
    /// All keys that are down, each with whether it is kept from the game. That lasts until it comes up.
    down: Vec<(Key, Scancode, bool)>,
    /// Whether the last key that went down was kept from the game, and so its text is.
    has_taken_last: bool,
    /// Whether the game wanted text when the window was last told to take it for the console.
    overruled: Option<bool>,
}

impl Keys {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Leaves the game's inputs, and adds the console's to `strokes`. `held` is what the game takes to be down. Returns
    /// whether a clip is asked for.
    pub fn sort(&mut self, inputs: &mut Vec<Input>, mut held: Vec<Scancode>, strokes: &mut VecDeque<Stroke>) -> bool {
        let mut wants_clip = false;
        for input in std::mem::take(inputs) {
            match input {
                Input::KeyPressed(key, scancode) => {
                    let known = self.down.iter().find(|down| down.1 == scancode).map(|down| down.2);
                    let (name, control) = (key.name(), self.holds_control());
                    // With Ctrl, the tools' keys go to a game that has its own use for them.
                    let is_ours = !control && [CONSOLE_KEY, CLIP_KEY].contains(&name);
                    self.has_taken_last = self.is_open || known.unwrap_or(is_ours);
                    self.down.extend(known.is_none().then_some((key, scancode, self.has_taken_last)));
                    match name {
                        _ if !self.has_taken_last => {
                            held.extend((!held.contains(&scancode)).then_some(scancode));
                            inputs.push(input);
                        }
                        CONSOLE_KEY | CLIP_KEY | "escape" if known.is_some() => {}
                        CLIP_KEY => wants_clip = true,
                        CONSOLE_KEY | "escape" if self.is_open => self.is_open = false,
                        CONSOLE_KEY => {
                            self.is_open = true;
                            self.down.iter_mut().for_each(|down| down.2 = true);
                            inputs.extend(held.drain(..).map(Input::KeyReleased));
                        }
                        _ if self.is_open => {
                            strokes.push_back(Stroke::Key { name, control, shift: self.holds(["lshift", "rshift"]) });
                        }
                        _ => {}
                    }
                }
                // The game hears nothing of the release of a key that it does not take to be down.
                Input::KeyReleased(scancode) => {
                    self.down.retain(|down| down.1 != scancode);
                    self.has_taken_last = false;
                    inputs.push(input);
                }
                Input::Focus(false) => {
                    (self.down, self.has_taken_last) = (Vec::new(), false);
                    inputs.push(input);
                }
                Input::Text(text) if self.is_open => strokes.push_back(Stroke::Text(text)),
                Input::Text(_) if self.has_taken_last => {}
                Input::Composition { text, .. } if self.is_open => strokes.push_back(Stroke::Composition(text)),
                Input::Wheel(steps) if self.is_open => strokes.push_back(Stroke::Wheel(steps.y)),
                _ => inputs.push(input),
            }
        }
        wants_clip
    }

    fn holds(&self, names: [&str; 2]) -> bool {
        self.down.iter().any(|(key, ..)| names.contains(&key.name()))
    }

    /// Ctrl with Alt is AltGr on Windows, which types characters.
    fn holds_control(&self) -> bool {
        (self.holds(["lctrl", "rctrl"]) || self.holds(["lgui", "rgui"])) && !self.holds(["lalt", "ralt"])
    }

    /// Whether the window must now start or stop taking text. The game's own setting never changes.
    pub fn text_input_change(&mut self, game_wants_text: bool) -> Option<bool> {
        let overruled = self.is_open.then_some(game_wants_text);
        (std::mem::replace(&mut self.overruled, overruled) != overruled).then_some(self.is_open || game_wants_text)
    }

    /// The next window has seen no key go down, and takes text as the game wants.
    pub fn forget_window(&mut self) {
        (self.overruled, self.down) = (None, Vec::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `+a` is a press, `-a` a release, and any other word is text.
    fn inputs(words: &str) -> Vec<Input> {
        let input = |word: &str| match word.split_at(1) {
            ("+", name) => Input::KeyPressed(Key::find(name).unwrap(), Scancode::find(name).unwrap()),
            ("-", name) => Input::KeyReleased(Scancode::find(name).unwrap()),
            _ => Input::Text(word.into()),
        };
        words.split(' ').map(input).collect()
    }

    #[track_caller]
    fn check(words: &str, for_game: &str) -> Vec<Stroke> {
        let (mut given, mut strokes) = (inputs(words), VecDeque::new());
        Keys::default().sort(&mut given, Vec::new(), &mut strokes);
        assert_eq!(given, inputs(for_game));
        strokes.into()
    }

    #[test]
    fn opening_lets_go_of_the_games_keys() {
        let strokes = check("+w w +f8 +f8 -f8 +a a", "+w w -w -f8");
        assert_eq!(strokes, [Stroke::Key { name: "a", control: false, shift: false }, Stroke::Text("a".into())]);
    }

    #[test]
    fn keys_that_are_held_while_it_closes_stay_away_from_the_game() {
        check("+f8 +a a +escape +escape +a a -a -escape +a a", "-a -escape +a a");
    }

    #[test]
    fn with_control_the_game_gets_the_tools_keys() {
        assert_eq!(check("+lctrl +f8 +f9 -lctrl +f8 +a a", "+lctrl +f8 +f9 -lctrl +f8 +a a"), []);
    }
}
