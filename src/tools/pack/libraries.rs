//! A game's native libraries: which of them go with which player.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use memchr::memmem;

use super::contents::{Contents, Entry};
use super::has_extension;
use super::system::Machine;
use crate::tools::languages::holds_code;

/// The runtime stands in for these itself.
const BUILT_IN: [&str; 2] = ["lua51.dll", "love.dll"];
/// What tells one library's builds apart in their names, longest first.
const BUILD_MARKS: &str = "windows aarch64 x86_64 darwin amd64 arm64 linux macos win64 win32 x64 x86 osx mac win 64 32";

pub fn is_named_as_one(path: &str) -> bool {
    has_extension(path, &["so", "dll", "dylib"]) || leaf(path).contains(".so.")
}

fn is_built_in(path: &str) -> bool {
    BUILT_IN.contains(&&*leaf(path))
}

fn leaf(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_lowercase()
}

/// The same for each system's form of a library: `steam_api` for `win/steam_api64.dll` and `libsteam_api.so.1`.
fn family(path: &str) -> String {
    let leaf = leaf(path);
    let stem = leaf.split('.').next().unwrap_or_default();
    let mut name = stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(stem);
    while let Some(rest) = BUILD_MARKS.split(' ').find_map(|mark| name.strip_suffix(mark))
        && let rest = rest.trim_end_matches(['-', '_'])
        && !rest.is_empty()
    {
        name = rest;
    }
    name.into()
}

fn has_word(text: &[u8], word: &str) -> bool {
    let is_letter = |index: usize| text.get(index).is_some_and(u8::is_ascii_alphabetic);
    let starts_word = |start: usize| !is_letter(start.wrapping_sub(1)) || text[..start].ends_with(b"lib");
    memmem::find_iter(text, word).any(|start| starts_word(start) && !is_letter(start + word.len()))
}

/// Git's usual rules ignore every library. Of the `ignored` ones, this returns those that a script names, or that a packed
/// or a returned library names.
pub fn used_among(contents: &Contents, mut ignored: Vec<(String, Entry)>) -> Result<Vec<(String, Entry)>> {
    ignored.retain(|(path, _)| !is_built_in(path));
    let mut take_named = |user: &str, entry: &Entry| {
        let text = if ignored.is_empty() { Vec::new() } else { entry.read(user)?.to_ascii_lowercase() };
        let word = if holds_code(user) { family } else { leaf };
        let named = ignored.extract_if(.., |(path, _)| has_word(&text, &word(path)));
        let is_code =
            |(path, entry): &(String, Entry)| entry.read(path).is_ok_and(|bytes| Machine::of(&bytes).is_some());
        anyhow::Ok(Vec::from_iter(named.filter(is_code)))
    };
    let (mut unread, mut used) = (Vec::new(), Vec::new());
    for (path, entry) in contents.iter().filter(|(path, _)| holds_code(path) || is_named_as_one(path)) {
        unread.extend(take_named(path, entry)?);
    }
    while let Some((path, entry)) = unread.pop() {
        unread.extend(take_named(&path, &entry)?);
        used.push((path, entry));
    }
    used.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(used)
}

/// Whether the game has a library of this file name, in any folder.
pub fn has_namesake(contents: &Contents, path: &str) -> bool {
    let name = leaf(path);
    contents.keys().any(|other| leaf(other) == name)
}

/// By their paths in the game. A file's header says what it is for, since a `.so` may be for Linux or for macOS.
pub struct Libraries(BTreeMap<String, Machine>);

impl Libraries {
    pub fn of(contents: &Contents) -> Result<Self> {
        let mut libraries = BTreeMap::new();
        for (path, entry) in contents.iter().filter(|(path, _)| is_named_as_one(path)) {
            libraries.extend(Machine::of(&entry.read(path)?).map(|machine| (path.clone(), machine)));
        }
        Ok(Self(libraries))
    }

    pub fn all(&self) -> BTreeSet<String> {
        self.0.keys().cloned().collect()
    }

    pub fn warn_of_web(&self) {
        if !self.0.is_empty() {
            let list = Vec::from_iter(self.all()).join(", ");
            eprintln!("warning: a browser cannot load native libraries, so the web version lacks these: {list}");
        }
    }

    pub fn unused_by(&self, player: &Machine) -> BTreeSet<String> {
        let unused = self.0.iter().filter(|(path, machine)| machine.system != player.system || is_built_in(path));
        unused.map(|(path, _)| path.clone()).collect()
    }

    /// Returns those that are of no use to a player. It lists them, and warns of what the player will lack.
    pub fn sort_out(&self, player: &Machine) -> BTreeSet<String> {
        let system = player.system;
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for (path, machine) in self.0.iter().filter(|(path, _)| !is_built_in(path)) {
            families.entry(family(path)).or_default().push((path, machine));
        }
        let unused = self.unused_by(player);
        if !unused.is_empty() {
            let list = Vec::from_iter(unused.iter().map(String::as_str)).join(", ");
            eprintln!("Left out (libraries that the {system} player does not load): {list}");
        }
        for forms in families.values() {
            let own: Vec<_> = forms.iter().filter(|(_, machine)| machine.system == system).collect();
            let Some((path, machine)) = own.first() else {
                eprintln!("warning: the game has '{}', but no such library for {system}", forms[0].0);
                continue;
            };
            let is_served = |processor: &&&str| own.iter().any(|(_, machine)| machine.processors.contains(processor));
            for lacking in player.processors.iter().filter(|processor| !is_served(processor)) {
                let built = machine.processors.join(" and ");
                eprintln!(
                    "warning: '{path}' is built for {built}, so the {system} player for {lacking} cannot load it"
                );
            }
        }
        unused
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_form_of_a_library_has_the_same_family() {
        for path in ["win/Steam_API64.dll", "libsteam_api.so.1", "libsteam_api-osx-arm64.dylib", "steam_api_x86_64.so"]
        {
            assert_eq!(family(path), "steam_api");
        }
        assert_eq!(["lib.so", "win64.dll", "sqlite3.dll"].map(family), ["lib", "win64", "sqlite3"]);
    }

    #[test]
    fn only_a_whole_word_names_a_library() {
        assert!(has_word(b"require 'a.ssl'", "ssl") && has_word(b"libssl", "ssl") && has_word(b"ssl64", "ssl"));
        assert!(!has_word(b"lossless", "ssl") && !has_word(b"openssl", "ssl"));
    }
}
