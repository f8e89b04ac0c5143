//! A browser's clipboard and tabs.

use anyhow::Result;

use crate::host::system::PowerState;

pub struct SystemClipboard;

impl SystemClipboard {
    pub fn new() -> Result<Self> {
        Ok(Self)
    }

    /// What was last pasted into the page or copied by the game. A browser tells no more without asking the player.
    pub fn get_text(&mut self) -> Result<String> {
        super::try_call("getClipboard", ())
    }

    pub fn set_text(&mut self, text: String) -> Result<()> {
        super::try_call("setClipboard", [text])
    }
}

/// Returns whether a tab was opened for it.
pub fn open_url(url: &str) -> bool {
    super::call("openUrl", [url])
}

/// Most browsers do not tell.
pub fn power() -> (PowerState, Option<f32>, Option<f32>) {
    (PowerState::Unknown, None, None)
}
