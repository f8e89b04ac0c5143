//! The clipboard, the battery and the processors.

#[cfg(not(web))]
mod desktop;

use anyhow::{Context, Result};
#[cfg(not(web))]
use desktop as machine;
use machine::SystemClipboard;
pub(super) use machine::open_url;
pub use machine::power;

#[cfg(web)]
use super::page::system as machine;
use crate::named::named_enum;

pub enum Clipboard {
    System(SystemClipboard),
    /// A headless game copies and pastes within itself.
    Private(String),
}

impl Clipboard {
    pub(super) fn of_system() -> Result<Self> {
        SystemClipboard::new().map(Self::System).context("Could not reach the clipboard")
    }

    /// Empty if the clipboard holds no text.
    pub fn text(&mut self) -> String {
        match self {
            Self::System(clipboard) => clipboard.get_text().unwrap_or_default(),
            Self::Private(text) => text.clone(),
        }
    }

    pub fn set_text(&mut self, new: String) -> Result<()> {
        match self {
            Self::System(clipboard) => clipboard.set_text(new).context("Could not copy to the clipboard")?,
            Self::Private(text) => *text = new,
        }
        Ok(())
    }
}

named_enum! {
    pub enum PowerState("power state") {
        Unknown = "unknown", Battery = "battery", NoBattery = "nobattery", Charging = "charging", Charged = "charged",
    }
}

pub fn processor_count() -> usize {
    // Asking reads several files.
    static COUNT: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *COUNT.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}
