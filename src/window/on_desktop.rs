//! The window among the others on the desktop, and what the desktop knows about the mouse and the keyboard.

use anyhow::Result;
use glam::IVec2;

use super::Window;
use crate::host::input::{Key, Scancode};

impl Window {
    pub fn corner_on_desktop(&self) -> Result<IVec2> {
        Ok(self.display(self.mode.display)?.1.corner + self.mode.position.unwrap_or_default())
    }

    /// The pointer's x and y and the mask of the buttons that are down, if the system tells them outside the window.
    pub fn pointer_on_desktop(&self) -> Option<[i32; 3]> {
        self.native.as_ref()?.pointer_on_desktop()
    }

    /// The keys of the player's layout. Empty if the system tells them only as they are pressed.
    pub fn keyboard_layout(&self) -> Vec<(Scancode, Key)> {
        self.native.as_ref().and_then(|native| native.keyboard_layout()).unwrap_or_default()
    }

    pub fn raise(&self) {
        self.native.iter().for_each(|native| native.raise());
    }

    pub fn keep_on_top(&self, is_on_top: bool) {
        self.native.iter().for_each(|native| native.keep_on_top(is_on_top));
    }

    /// False if the system cannot.
    pub fn set_opacity(&self, opacity: f64) -> bool {
        self.native.as_ref().is_some_and(|native| native.set_opacity(opacity))
    }
}
