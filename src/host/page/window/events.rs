//! Turns the events of `web/host` into [`Input`].

use std::path::PathBuf;

use glam::DVec2;
use serde::Deserialize;

use crate::host::input::{Input, Key, Scancode, Touch, TouchPhase};
use crate::host::window::keys::{scancode_at, typing};
use crate::host::window::mouse::Mouse;

/// A place on the canvas, from 0 to 1.
type Place = [f64; 2];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    /// The key's place, and its name in the player's layout with no modifier, or nothing if that is not known.
    KeyDown(String, String),
    KeyUp(String),
    Text(String),
    Composition(String),
    Pointer(Place),
    Motion([f64; 2]),
    Button(u32, bool),
    Wheel([f64; 2]),
    /// A finger's number, place and pressure.
    TouchDown(u32, Place, f64),
    TouchMove(u32, Place, f64),
    TouchUp(u32, Place, f64),
    Focus(bool),
    Hover(bool),
    Dropped(PathBuf),
    Quit(()),
}

impl Event {
    /// `size` is that of the game's screen.
    pub fn translate(self, mouse: &mut Mouse, size: DVec2, inputs: &mut Vec<Input>) {
        let touch = |id, place, pressure| Touch { id, position: DVec2::from(place) * size, pressure };
        match self {
            Self::KeyDown(code, name) => inputs.push(Input::KeyPressed(key(&code, &name), scancode(&code))),
            Self::KeyUp(code) => inputs.push(Input::KeyReleased(scancode(&code))),
            Self::Text(text) => inputs.push(Input::Text(text)),
            Self::Composition(text) => inputs.push(Input::Composition { start: text.chars().count(), length: 0, text }),
            // Dividing by the canvas's size and multiplying again must not lose a pixel.
            Self::Pointer(place) => mouse.follow(DVec2::from(place) * size + 1e-6, inputs),
            Self::Motion(motion) => mouse.move_relatively(motion.into(), inputs),
            Self::Button(button, down) => mouse.press(button, down, inputs),
            Self::Wheel(steps) => mouse.scroll(steps.into(), inputs),
            Self::TouchDown(id, place, force) => mouse.touch(TouchPhase::Pressed, touch(id, place, force), inputs),
            Self::TouchMove(id, place, force) => mouse.touch(TouchPhase::Moved, touch(id, place, force), inputs),
            Self::TouchUp(id, place, force) => mouse.touch(TouchPhase::Released, touch(id, place, force), inputs),
            Self::Focus(is_focused) => inputs.push(Input::Focus(is_focused)),
            Self::Hover(true) => inputs.push(Input::MouseFocus(true)),
            Self::Hover(false) => mouse.leave(inputs),
            Self::Dropped(path) => inputs.push(Input::Dropped(path)),
            Self::Quit(()) => inputs.push(Input::Quit),
        }
    }
}

/// winit, whose names the table has, departs from the W3C's only here.
fn scancode(code: &str) -> Scancode {
    scancode_at(&code.replace("Meta", "Super"))
}

fn key(code: &str, name: &str) -> Key {
    let (scancode, mut characters) = (scancode(code), name.chars());
    let side = |left, right| Key::find(if code.ends_with("Right") { right } else { left });
    let key = match (name, characters.next(), characters.next()) {
        _ if code.starts_with("Numpad") => None,
        (_, Some(character), None) => Some(typing(character, scancode)),
        ("Dead", ..) => Some(typing('´', scancode)),
        // The keys that people swap with one another.
        ("Escape" | "Backspace" | "CapsLock", ..) => Key::find(name.to_lowercase()),
        ("Control", ..) => side("lctrl", "rctrl"),
        ("Alt", ..) => side("lalt", "ralt"),
        ("Meta", ..) => side("lgui", "rgui"),
        _ => None,
    };
    key.unwrap_or_else(|| scancode.us_key())
}
