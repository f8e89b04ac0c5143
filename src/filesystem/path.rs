//! Paths as games spell them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// A path that cannot leave the folder it is joined to: plain names with one `/` between them.
#[derive(Clone, Debug, PartialEq)]
pub struct GamePath(String);

impl GamePath {
    pub const ROOT: Self = Self(String::new());

    /// `None` for what LÖVE refuses on every system: `.`, `..`, `:` and `\`.
    pub fn new(text: &str) -> Option<Self> {
        let mut path = String::with_capacity(text.len());
        for part in text.split('/').filter(|part| !part.is_empty()) {
            if is_relative_step(part) || part.contains([':', '\\', '\0']) {
                return None;
            }
            if !path.is_empty() {
                path.push('/');
            }
            path.push_str(part);
        }
        Some(Self(path))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The rest of this path, if it is `folder` or lies in it.
    pub fn within(&self, folder: &Self) -> Option<&str> {
        match self.0.strip_prefix(&folder.0)? {
            rest if rest.is_empty() || folder.is_root() => Some(rest),
            rest => rest.strip_prefix('/'),
        }
    }
}

/// Whether `part` means this folder or its parent. Windows ignores spaces at the end of a name.
pub fn is_relative_step(part: &str) -> bool {
    matches!(part.trim_end_matches(' '), "." | "..")
}

/// Like [`Path::join`], but with no separator after `root` when `inner` is empty.
pub fn join(root: &Path, inner: &str) -> PathBuf {
    if inner.is_empty() { root.into() } else { root.join(inner) }
}

/// What follows the last dot.
pub fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A path of this system as games expect it, with forward slashes.
pub fn portable_text(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use super::*;

    #[test]
    fn an_accepted_path_has_only_plain_names() {
        const PIECES: &[&str] = &["/", "/", ".", "..", "a", "한", " ", "\\", ":", "C:", "\0"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..7)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let Some(path) = GamePath::new(&text) else { continue };
            accepted += 1;
            assert!(Path::new(path.as_str()).components().all(|part| matches!(part, Component::Normal(_))), "{text:?}");
            assert_eq!(GamePath::new(path.as_str()), Some(path));
        }
        assert!(accepted > 1000);
    }

    #[test]
    fn within_matches_whole_names() {
        let path = |text| GamePath::new(text).unwrap();
        assert_eq!(path("mods/a/b").within(&path("mods")), Some("a/b"));
        assert_eq!(path("mods").within(&path("mods")), Some(""));
        assert_eq!(path("mods").within(&GamePath::ROOT), Some("mods"));
        assert_eq!(path("modsets/a").within(&path("mods")), None);
    }
}
