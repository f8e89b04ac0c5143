//! What the player does, as a stream of plain [`Input`] values, and the state that follows from it.
//!
//! Nothing else tells a game about its devices, so feeding it the same stream repeats the play.

pub mod joystick;
mod keyboard;
mod keys;
pub mod signals;

use std::path::PathBuf;

use anyhow::Result;
use glam::{DVec2, UVec2};

pub use keyboard::Keyboard;
pub use keys::{Key, Scancode};

/// Positions are in the game's units.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A key that is already down repeats.
    KeyPressed(Key, Scancode),
    KeyReleased(Scancode),
    Text(String),
    /// The text that an input method is composing, with its selection in characters.
    Composition {
        text: String,
        start: usize,
        length: usize,
    },
    MouseMoved {
        position: DVec2,
        delta: DVec2,
        by_touch: bool,
    },
    MouseButton {
        button: u32,
        down: bool,
        clicks: u32,
        by_touch: bool,
    },
    Wheel(DVec2),
    Touch(TouchPhase, Touch),
    /// What happened to the device with this number.
    Joystick(usize, joystick::Change),
    Focus(bool),
    MouseFocus(bool),
    Visible(bool),
    /// The window's new size in points.
    Resized(UVec2),
    Dropped(PathBuf),
    Quit,
}

/// Where a game's input comes from.
pub trait Source {
    /// Adds what has happened since the last call.
    fn poll(&mut self, inputs: &mut Vec<Input>) -> Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchPhase {
    Pressed,
    Moved,
    Released,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub id: u32,
    pub position: DVec2,
    pub pressure: f64,
}

#[derive(Default)]
pub struct Devices {
    pub keyboard: Keyboard,
    pub mouse_position: DVec2,
    pub mouse_buttons: Vec<u32>,
    /// Oldest first.
    pub touches: Vec<Touch>,
    pub joysticks: joystick::Joysticks,
    /// A window counts as focused until the system says otherwise.
    pub unfocused: bool,
    pub mouse_inside: bool,
}

impl Devices {
    /// Returns false for the release of a button that was not down.
    pub fn set_mouse_button(&mut self, button: u32, down: bool) -> bool {
        let was_down = self.mouse_buttons.contains(&button);
        self.mouse_buttons.retain(|&held| held != button);
        self.mouse_buttons.extend(down.then_some(button));
        down || was_down
    }

    /// Updates the touch, and returns how far it moved.
    pub fn touch(&mut self, phase: TouchPhase, touch: Touch) -> DVec2 {
        let known = self.touches.iter_mut().find(|known| known.id == touch.id);
        let before = known.map(|known| std::mem::replace(known, touch));
        match phase {
            TouchPhase::Released => self.touches.retain(|known| known.id != touch.id),
            _ => self.touches.extend(before.is_none().then_some(touch)),
        }
        touch.position - before.unwrap_or(touch).position
    }
}
