//! Message boxes. Each is a small game, `lua/boot/messagebox.lua`, played by a second process of
//! this executable: it has any number of buttons on every system, and leaves the game's state alone.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use super::signals;
use crate::named::{Named, named_enum};

/// Set for the process that shows the box. It reads the fields from stdin and prints the answer.
const VARIABLE: &str = "RUNTIME_MESSAGE_BOX";
const MAX_FIELD_CHARACTERS: usize = 4000;
pub const MAX_BUTTONS: usize = 64;

named_enum! {
    pub enum Severity("messagebox type") { Error = "error", Warning = "warning", Info = "info" }
}

pub fn is_this_process() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

/// Buttons count from 1.
pub struct MessageBox {
    pub severity: Severity,
    pub title: String,
    pub message: String,
    pub buttons: Vec<String>,
    pub enter_button: usize,
    pub escape_button: usize,
}

impl MessageBox {
    /// Returns the button that was pressed, or 0 if the box was closed. `wait_until` gets a test of whether the box is gone.
    pub fn show(&self, wait_until: impl FnOnce(&mut dyn FnMut() -> bool)) -> Result<usize> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut child = command.env(VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        // If the child has died, its exit code tells.
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(self.fields().as_bytes()));
        wait_until(&mut || signals::is_pending() || !matches!(child.try_wait(), Ok(None)));
        if signals::is_pending() {
            child.kill()?;
        }
        ensure!(child.wait()?.success() || signals::is_pending(), "The message box could not be shown");
        let mut answer = String::new();
        child.stdout.take().map(|mut stdout| stdout.read_to_string(&mut answer)).transpose()?;
        Ok(answer.lines().next_back().and_then(|line| line.parse().ok()).unwrap_or(0))
    }

    /// Writes the box to stderr, and answers as Enter would.
    pub fn print(&self) -> usize {
        eprintln!("{}: {}: {}", self.severity.name(), self.title, self.message);
        if self.enter_button <= self.buttons.len() { self.enter_button } else { 0 }
    }

    /// Each field, followed by a zero byte.
    fn fields(&self) -> String {
        let [enter, escape] = [self.enter_button, self.escape_button].map(|button| button.to_string());
        let fields = [self.severity.name(), &self.title, &self.message, &enter, &escape];
        let fields = fields.into_iter().chain(self.buttons.iter().map(String::as_str));
        fields.flat_map(|field| field.chars().filter(|&c| c != '\0').take(MAX_FIELD_CHARACTERS).chain(['\0'])).collect()
    }
}
