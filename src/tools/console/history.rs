//! What has been typed at a game's prompt, in this play and in earlier ones.

use std::path::{Path, PathBuf};

use md5::{Digest, Md5};

use crate::host::fs::{self, draft};
use crate::host::platform;

const MOST_ENTRIES: usize = 500;

#[derive(Default)]
pub struct History {
    file: Option<PathBuf>,
    /// The oldest first.
    entries: Vec<String>,
    /// The entry that the prompt shows, and the text that was there before.
    browsing: Option<(usize, String)>,
}

impl History {
    /// It is kept apart from the saves, which the game can list and a recording holds.
    pub fn of_game(source: &str) -> Self {
        let folder = fs::canonicalize(source).unwrap_or_else(|_| Path::new(source).into());
        let name = format!("{}.json", hex::encode(Md5::digest(folder.as_os_str().as_encoded_bytes())));
        let file = platform::cache().ok().map(|cache| cache.join("runtime").join("console").join(name));
        let entries = file.as_ref().and_then(|file| serde_json::from_slice(&fs::read(file).ok()?).ok());
        Self { file, entries: entries.unwrap_or_default(), browsing: None }
    }

    pub fn add(&mut self, text: &str) {
        self.entries.retain(|entry| entry != text);
        self.entries.push(text.into());
        self.entries.drain(..self.entries.len().saturating_sub(MOST_ENTRIES));
        let json = serde_json::Value::from(&self.entries[..]).to_string();
        if let Some(Err(error)) = self.file.as_ref().map(|file| draft::write_whole(file, json.as_bytes())) {
            eprintln!("warning: the console's history is not saved: {error}");
            self.file = None;
        }
    }

    pub fn stop_browsing(&mut self) {
        self.browsing = None;
    }

    pub fn older(&mut self, present: &str) -> Option<String> {
        let place = self.browsing.as_ref().map_or(self.entries.len(), |(place, _)| *place).checked_sub(1)?;
        self.browsing.get_or_insert_with(|| (place, present.into())).0 = place;
        self.entries.get(place).cloned()
    }

    pub fn newer(&mut self) -> Option<String> {
        let (place, _) = self.browsing.as_mut()?;
        *place += 1;
        self.entries.get(*place).cloned().or_else(|| Some(self.browsing.take()?.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn browsing_comes_back_to_the_unfinished_line() {
        let mut history = History::default();
        ["a", "b", "a"].into_iter().for_each(|text| history.add(text));
        let seen = [history.older("new"), history.older("a"), history.older("b")];
        assert_eq!(seen.each_ref().map(Option::as_deref), [Some("a"), Some("b"), None]);
        let seen = [history.newer(), history.newer(), history.newer()];
        assert_eq!(seen.each_ref().map(Option::as_deref), [Some("a"), Some("new"), None]);
    }
}
