//! winit's keys under LÖVE's names.

use winit::event::KeyEvent;
use winit::keyboard::{Key as Logical, KeyLocation, NamedKey, NativeKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::host::input::{Key, Scancode};
use crate::host::window::keys::{scancode_at, typing};

/// Their symbols on X11 and Wayland.
pub const FIRST_DEAD_KEY: u32 = 0xfe50;
pub const LAST_DEAD_KEY: u32 = 0xfe93;

pub fn scancode(place: PhysicalKey) -> Scancode {
    if let PhysicalKey::Code(code) = place { scancode_at(&code) } else { Scancode::UNKNOWN }
}

/// The key in the user's layout.
pub fn key(event: &KeyEvent, scancode: Scancode) -> Key {
    if event.location == KeyLocation::Numpad {
        return scancode.us_key();
    }
    let side = |left, right| Key::find(if event.location == KeyLocation::Right { right } else { left });
    let key = match event.key_without_modifiers() {
        Logical::Character(text) => text.chars().next().map(|character| typing(character, scancode)),
        Logical::Dead(_) | Logical::Unidentified(NativeKey::Xkb(FIRST_DEAD_KEY..=LAST_DEAD_KEY)) => {
            Some(typing('´', scancode))
        }
        // The keys that people swap with one another.
        Logical::Named(NamedKey::Escape) => Key::find("escape"),
        Logical::Named(NamedKey::Backspace) => Key::find("backspace"),
        Logical::Named(NamedKey::CapsLock) => Key::find("capslock"),
        Logical::Named(NamedKey::Control) => side("lctrl", "rctrl"),
        Logical::Named(NamedKey::Alt) => side("lalt", "ralt"),
        Logical::Named(NamedKey::Super) => side("lgui", "rgui"),
        _ => None,
    };
    key.unwrap_or_else(|| scancode.us_key())
}
