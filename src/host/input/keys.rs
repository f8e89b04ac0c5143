//! The names of keys. A [`Scancode`] is a place on the keyboard; a [`Key`] is what is printed there.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The names that keys and scancodes share, misspellings and all.
#[rustfmt::skip]
const COMMON: &[&str] = &[
    "unknown", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t",
    "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "f1", "f2", "f3", "f4", "f5",
    "f6", "f7", "f8", "f9", "f10", "f11", "f12", "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21", "f22",
    "f23", "f24", "kp0", "kp1", "kp2", "kp3", "kp4", "kp5", "kp6", "kp7", "kp8", "kp9", "return", "escape",
    "backspace", "tab", "space", "-", "=", "[", "]", "\\", ";", "'", "`", ",", ".", "/", "capslock", "printscreen",
    "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown", "right", "left", "down", "up",
    "numlock", "kp/", "kp*", "kp-", "kp+", "kpenter", "kp.", "kp,", "kp=", "lctrl", "lshift", "lalt", "lgui", "rctrl",
    "rshift", "ralt", "rgui", "application", "power", "execute", "help", "menu", "select", "stop", "again", "undo",
    "cut", "copy", "paste", "find", "mute", "volumeup", "volumedown", "alterase", "sysreq", "cancel", "clear",
    "prior", "return2", "separator", "out", "oper", "clearagain", "thsousandsseparator", "decimalseparator",
    "currencyunit", "currencysubunit", "mode", "audionext", "audioprev", "audiostop", "audioplay", "audiomute",
    "mediaselect", "www", "mail", "calculator", "computer", "brightnessdown", "brightnessup", "displayswitch",
    "kbdillumtoggle", "kbdillumdown", "kbdillumup", "eject", "sleep",
];

#[rustfmt::skip]
const KEYS_ONLY: &[&str] = &[
    "appsearch", "apphome", "appback", "appforward", "appstop", "apprefresh", "appbookmarks", "!", "\"", "#", "%",
    "$", "&", "(", ")", "*", "+", ":", "<", ">", "?", "@", "^", "_",
];

#[rustfmt::skip]
const SCANCODES_ONLY: &[&str] = &[
    "acsearch", "achome", "acback", "acforward", "acstop", "acrefresh", "acbookmarks", "international1",
    "international2", "international3", "international4", "international5", "international6", "international7",
    "international8", "international9", "lang1", "lang2", "lang3", "lang4", "lang5", "lang6", "lang7", "lang8",
    "lang9", "nonus#", "nonusbackslash", "kp=400", "crsel", "exsel", "kp00", "kp000", "kp(", "kp)", "kp{", "kp}",
    "kptab", "kpbackspace", "kpa", "kpb", "kpc", "kpd", "kpe", "kpf", "kpxor", "kpower", "kp%", "kp<", "kp>", "kp&",
    "kp&&", "kp|", "kp||", "kp:", "kp#", "kp ", "kp@", "kp!", "kpmemstore", "kpmemrecall", "kpmemclear", "kpmem+",
    "kpmem-", "kpmem*", "kpmem/", "kp+-", "kpclear", "kpclearentry", "kpbinary", "kpoctal", "kpdecimal", "kphex",
    "app1", "app2",
];

macro_rules! name_type {
    ($name:ident, $own_names:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(&'static str);

        impl $name {
            pub const UNKNOWN: Self = Self("unknown");

            pub fn find(name: impl AsRef<[u8]>) -> Option<Self> {
                static BY_NAME: LazyLock<FxHashMap<&[u8], $name>> = LazyLock::new(|| {
                    COMMON.iter().chain($own_names).map(|&name| (name.as_bytes(), $name(name))).collect()
                });
                BY_NAME.get(name.as_ref()).copied()
            }

            pub fn name(self) -> &'static str {
                self.0
            }
        }
    };
}
name_type!(Key, KEYS_ONLY);
name_type!(Scancode, SCANCODES_ONLY);

impl Scancode {
    pub fn all() -> impl Iterator<Item = Self> {
        COMMON.iter().chain(SCANCODES_ONLY).copied().map(Self)
    }

    /// The key in this place on a US keyboard.
    pub fn us_key(self) -> Key {
        // The browser keys start with "ac" as scancodes and with "app" as keys.
        let browser_key = || Key::find(format!("app{}", self.0.strip_prefix("ac")?));
        Key::find(self.0.trim_start_matches("nonus")).or_else(browser_key).unwrap_or(Key::UNKNOWN)
    }
}
