//! A line that shows over the game for a while. Any thread may set it.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::host::time::Instant;

const LIFETIME: Duration = Duration::from_secs(4);

#[derive(Clone, Default)]
pub struct Notice(Arc<Mutex<Option<(String, Instant)>>>);

impl Notice {
    pub fn show(&self, text: &str) {
        *self.0.lock() = Some((text.into(), Instant::now()));
    }

    /// Also says it on stderr.
    pub fn post(&self, text: &str) {
        self.show(text);
        eprintln!("{text}");
    }

    pub fn text(&self) -> Option<String> {
        self.0.lock().as_ref().filter(|(_, shown)| shown.elapsed() < LIFETIME).map(|(text, _)| text.clone())
    }
}
