//! The identity of a game that names none. It is the name of the game's file or folder, which a player may change.

use std::path::{Path, PathBuf};

use super::{Filesystem, Packed};
use crate::host::fs;
use crate::host::fs::draft::write_whole;

/// Holds a file for each packed game, named by its fingerprint, with the identity that it first had.
const KNOWN_GAMES: &str = "identities";

impl Filesystem {
    /// The identity to use for the game whose file or folder gives it `name`.
    pub fn default_identity(&self, name: &str) -> String {
        if self.has_saves(name) {
            return name.into();
        }
        let Some(record) = self.identity_record() else { return name.into() };
        self.recorded_identity(&record).unwrap_or_else(|| without_copy_number(name).into())
    }

    /// Lets a packed game find its present save folder under any name. A failure costs only that.
    pub fn remember_identity(&self) {
        let Some(record) = self.identity_record().filter(|record| self.recorded_identity(record).is_none()) else {
            return;
        };
        if fs::read_to_string(&record).ok() != Some(self.identity()) {
            write_whole(&record, self.identity().as_bytes()).ok();
        }
    }

    fn has_saves(&self, identity: &str) -> bool {
        !identity.is_empty() && fs::is_dir(self.saves_parent().join(identity))
    }

    fn recorded_identity(&self, record: &Path) -> Option<String> {
        fs::read_to_string(record).ok().filter(|identity| self.has_saves(identity))
    }

    /// `None` for a folder or a plain `.love`, whose saves must stay where LÖVE looks for them.
    fn identity_record(&self) -> Option<PathBuf> {
        let source = Path::new(self.source());
        let packed = Packed::at(source).filter(|packed| packed.format.is_some() || self.is_fused())?;
        let name = format!("{}{}", packed.fingerprint(source)?, if self.is_fused() { "-fused" } else { "" });
        Some(self.records(KNOWN_GAMES).join(name))
    }
}

/// Browsers name a second download `game (1)` or `game(1)`. It may be a newer version, with another fingerprint.
fn without_copy_number(name: &str) -> &str {
    let is_number = |text: &str| (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    match name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((stem, number)) if is_number(number) && !stem.trim_end().is_empty() => stem.trim_end(),
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_browsers_number_is_taken_off() {
        let names = ["game (1)", "game(12)", "게임 (2)", "game (2024)", "game (beta)", "(1)", "game-2"];
        let expected = ["game", "game", "게임", "game (2024)", "game (beta)", "(1)", "game-2"];
        assert_eq!(names.map(super::without_copy_number), expected);
    }
}
