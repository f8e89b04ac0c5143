//! The machine that a game runs on. Nothing above this layer knows which one that is.
//!
//! What differs between the forms of [`Host`] is a method of it. The rest is plain functions.

pub mod chore;
pub mod console;
pub mod crash;
pub mod file_dialog;
pub mod fs;
#[cfg(not(web))]
pub mod gamepads;
pub mod glsl;
pub mod input;
pub mod libraries;
#[cfg(feature = "tools")]
pub mod lifeline;
pub mod memory;
pub mod message_box;
pub mod net;
#[cfg(web)]
mod page;
pub mod platform;
pub mod process;
pub mod program;
pub mod screen;
pub mod shaper;
pub mod signals;
pub mod sound;
pub mod system;
pub mod text;
pub mod thread;
pub mod ticker;
pub mod time;
pub mod turns;
pub mod window;

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use gamepads::Gamepads;
#[cfg(web)]
pub use page::gamepads;
use sound::Microphone;
use system::Clipboard;
use window::{Desktop, Display, Mode, Native, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Host {
    /// A desktop, or in the build for the web, a page.
    #[default]
    Real,
    /// Has an imaginary display, and no device that a player would notice.
    Headless,
}

impl Host {
    fn if_real<T>(self, action: impl FnOnce() -> T) -> Option<T> {
        (self == Self::Real).then(action)
    }

    /// The main display comes first.
    pub fn displays(self) -> Result<Vec<Display>> {
        self.if_real(|| Desktop::connect()?.displays()).unwrap_or_else(|| Ok(vec![Display::imaginary()]))
    }

    /// The sizes of a display's video modes. Asking is slow, so only what needs them does.
    pub fn video_sizes(self, display: usize) -> Result<Vec<UVec2>> {
        self.if_real(|| Desktop::connect()?.video_sizes(display)).unwrap_or_else(|| Ok(Vec::new()))
    }

    /// `None` if the window is only imagined.
    pub fn open_window(self, mode: &Mode, display: &Display, style: &Style) -> Result<Option<Native>> {
        self.if_real(|| Native::open(mode, display, style)).transpose()
    }

    pub fn gamepads(self) -> Option<&'static RefCell<Gamepads>> {
        self.if_real(Gamepads::get)
    }

    pub fn has_speakers(self) -> bool {
        self == Self::Real
    }

    /// By name, the default one first.
    pub fn microphones(self) -> Vec<(String, Arc<dyn Microphone>)> {
        self.if_real(sound::microphones).unwrap_or_default()
    }

    /// The names of the output devices, the default one first.
    pub fn speakers(self) -> Vec<String> {
        self.if_real(sound::speakers).unwrap_or_default()
    }

    pub fn clipboard(self) -> Result<Clipboard> {
        self.if_real(Clipboard::of_system).unwrap_or_else(|| Ok(Clipboard::Private(String::new())))
    }

    /// Returns whether a program was started for it.
    pub fn open_url(self, url: &str) -> bool {
        self.if_real(|| system::open_url(url)).unwrap_or(false)
    }
}
