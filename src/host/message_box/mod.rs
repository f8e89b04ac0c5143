//! Message boxes, which need no graphics driver. Each is shown by a second process of this executable, so the game's
//! window keeps getting its events, and a box can outlive a game that has failed.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(web))]
mod second_process;
#[cfg(windows)]
mod windows;

use anyhow::Result;

use crate::named::{Named, named_enum};

const MAX_FIELD_CHARACTERS: usize = 4000;
pub const MAX_BUTTONS: usize = 64;

named_enum! {
    pub enum Severity("messagebox type") { Error = "error", Warning = "warning", Info = "info" }
}

/// Buttons count from 1.
#[derive(Debug, PartialEq)]
pub struct MessageBox {
    pub severity: Severity,
    pub title: String,
    pub message: String,
    pub buttons: Vec<String>,
    pub enter_button: usize,
    pub escape_button: usize,
}

impl MessageBox {
    pub fn with_ok(severity: Severity, title: String, message: String) -> Self {
        Self { severity, title, message, buttons: vec!["OK".into()], enter_button: 1, escape_button: 1 }
    }

    /// Writes the box to stderr, and answers as Enter would.
    pub fn print(&self) -> usize {
        eprintln!("{}: {}: {}", self.severity.name(), self.title, self.message);
        self.button(self.enter_button).unwrap_or(0)
    }

    /// `number`, if a button has it.
    pub fn button(&self, number: usize) -> Option<usize> {
        (1..=self.buttons.len()).contains(&number).then_some(number)
    }
}

/// Shows a box, and returns the button that was pressed, or 0 if the box was closed.
type Ask = fn(&MessageBox) -> Result<usize>;

const SYSTEM_BOX: Option<Ask> = cfg_select! {
    windows => Some(windows::ask),
    target_os = "macos" => Some(macos::ask),
    _ => None,
};

/// If this is the second process, does all that it has to do. `drawn_box` is for a system that has no box of its own.
pub fn serve(drawn_box: Ask) -> Option<Result<()>> {
    let ask = SYSTEM_BOX.unwrap_or(drawn_box);
    cfg_select! {
        web => Some(ask).and(None),
        _ => second_process::is_this_process().then(|| second_process::serve(ask)),
    }
}

/// As much of a text as a box shows. It has no zero, which would end it.
pub(super) fn shown(text: &str) -> String {
    text.chars().filter(|&character| character != '\0').take(MAX_FIELD_CHARACTERS).collect()
}
