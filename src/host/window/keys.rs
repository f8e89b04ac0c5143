//! Keys under LÖVE's names, from those of the W3C, which both winit and browsers use.

use crate::host::input::{Key, Scancode};

/// A place on the keyboard.
#[cfg(not(web))]
type Code = winit::keyboard::KeyCode;
#[cfg(web)]
type Code = str;

macro_rules! places {
    ($(($code:ident, $name:literal),)*) => {
        &[$((cfg_select! { web => stringify!($code), _ => &Code::$code }, $name)),*]
    };
}

#[rustfmt::skip]
const SCANCODES: &[(&Code, &str)] = places![
    (KeyA, "a"), (KeyB, "b"), (KeyC, "c"), (KeyD, "d"), (KeyE, "e"), (KeyF, "f"), (KeyG, "g"), (KeyH, "h"),
    (KeyI, "i"), (KeyJ, "j"), (KeyK, "k"), (KeyL, "l"), (KeyM, "m"), (KeyN, "n"), (KeyO, "o"), (KeyP, "p"),
    (KeyQ, "q"), (KeyR, "r"), (KeyS, "s"), (KeyT, "t"), (KeyU, "u"), (KeyV, "v"), (KeyW, "w"), (KeyX, "x"),
    (KeyY, "y"), (KeyZ, "z"), (Digit0, "0"), (Digit1, "1"), (Digit2, "2"), (Digit3, "3"), (Digit4, "4"),
    (Digit5, "5"), (Digit6, "6"), (Digit7, "7"), (Digit8, "8"), (Digit9, "9"), (F1, "f1"), (F2, "f2"), (F3, "f3"),
    (F4, "f4"), (F5, "f5"), (F6, "f6"), (F7, "f7"), (F8, "f8"), (F9, "f9"), (F10, "f10"), (F11, "f11"), (F12, "f12"),
    (F13, "f13"), (F14, "f14"), (F15, "f15"), (F16, "f16"), (F17, "f17"), (F18, "f18"), (F19, "f19"), (F20, "f20"),
    (F21, "f21"), (F22, "f22"), (F23, "f23"), (F24, "f24"), (Numpad0, "kp0"), (Numpad1, "kp1"), (Numpad2, "kp2"),
    (Numpad3, "kp3"), (Numpad4, "kp4"), (Numpad5, "kp5"), (Numpad6, "kp6"), (Numpad7, "kp7"), (Numpad8, "kp8"),
    (Numpad9, "kp9"), (Enter, "return"), (Escape, "escape"), (Backspace, "backspace"), (Tab, "tab"), (Space, "space"),
    (Minus, "-"), (Equal, "="), (BracketLeft, "["), (BracketRight, "]"), (Backslash, "\\"), (Semicolon, ";"),
    (Quote, "'"), (Backquote, "`"), (Comma, ","), (Period, "."), (Slash, "/"), (CapsLock, "capslock"),
    (PrintScreen, "printscreen"), (ScrollLock, "scrolllock"), (Pause, "pause"), (Insert, "insert"), (Home, "home"),
    (PageUp, "pageup"), (Delete, "delete"), (End, "end"), (PageDown, "pagedown"), (ArrowRight, "right"),
    (ArrowLeft, "left"), (ArrowDown, "down"), (ArrowUp, "up"), (NumLock, "numlock"), (NumpadDivide, "kp/"),
    (NumpadMultiply, "kp*"), (NumpadSubtract, "kp-"), (NumpadAdd, "kp+"), (NumpadEnter, "kpenter"),
    (NumpadDecimal, "kp."), (NumpadEqual, "kp="), (NumpadComma, "kp,"), (NumpadParenLeft, "kp("),
    (NumpadParenRight, "kp)"), (NumpadBackspace, "kpbackspace"), (NumpadClear, "kpclear"),
    (NumpadClearEntry, "kpclearentry"), (NumpadHash, "kp#"), (IntlBackslash, "nonusbackslash"),
    (ContextMenu, "application"), (Power, "power"), (Help, "help"), (Props, "menu"), (Select, "select"),
    (Abort, "cancel"), (Again, "again"), (Undo, "undo"), (Cut, "cut"), (Copy, "copy"), (Paste, "paste"),
    (Find, "find"), (Open, "execute"), (AudioVolumeMute, "mute"), (AudioVolumeUp, "volumeup"),
    (AudioVolumeDown, "volumedown"), (IntlRo, "international1"), (KanaMode, "international2"),
    (IntlYen, "international3"), (Convert, "international4"), (NonConvert, "international5"), (Lang1, "lang1"),
    (Lang2, "lang2"), (Lang3, "lang3"), (Lang4, "lang4"), (Lang5, "lang5"), (ControlLeft, "lctrl"),
    (ShiftLeft, "lshift"), (AltLeft, "lalt"), (SuperLeft, "lgui"), (ControlRight, "rctrl"), (ShiftRight, "rshift"),
    (AltRight, "ralt"), (SuperRight, "rgui"), (MediaTrackNext, "audionext"), (MediaTrackPrevious, "audioprev"),
    (MediaStop, "audiostop"), (MediaPlayPause, "audioplay"), (MediaSelect, "mediaselect"), (LaunchMail, "mail"),
    (LaunchApp1, "computer"), (LaunchApp2, "calculator"), (BrowserSearch, "acsearch"), (BrowserHome, "achome"),
    (BrowserBack, "acback"), (BrowserForward, "acforward"), (BrowserStop, "acstop"), (BrowserRefresh, "acrefresh"),
    (BrowserFavorites, "acbookmarks"), (Eject, "eject"), (Sleep, "sleep"),
];

pub fn scancode_at(place: &Code) -> Scancode {
    let found = SCANCODES.iter().find(|&&(code, _)| code == place);
    found.and_then(|(_, name)| Scancode::find(name)).unwrap_or(Scancode::UNKNOWN)
}

/// The key at `scancode` that types `character`.
pub fn typing(character: char, scancode: Scancode) -> Key {
    // Games expect digits on the number row, whatever the layout says.
    let is_digit = matches!(scancode.name().as_bytes(), [b'0'..=b'9']);
    // A letter of another script, such as Cyrillic, acts as the US key, so that WASD still works.
    let is_latin = matches!(character, '\0'..='\u{36f}' | '\u{1e00}'..='\u{1eff}' | '\u{2000}'..='\u{2bff}');
    if is_digit || !is_latin || character == ' ' {
        return scancode.us_key();
    }
    Key::find(character.to_lowercase().to_string()).unwrap_or(Key::UNKNOWN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_code_has_a_scancode_of_its_own() {
        let scancodes: rustc_hash::FxHashSet<_> =
            SCANCODES.iter().filter_map(|(_, name)| Scancode::find(name)).collect();
        assert_eq!(scancodes.len(), SCANCODES.len());
    }
}
