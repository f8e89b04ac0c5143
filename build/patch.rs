//! Changes to LuaJIT's C. The interpreter's build reads this file too.

use std::fs;
use std::path::Path;

/// Each quotes what it replaces, and the build fails unless that occurs exactly once.
pub enum Patch {
    Replace(&'static str, &'static str),
    /// Puts the last text in the place of all from the first up to the second, which stays.
    ReplaceUpTo(&'static str, &'static str, &'static str),
    InsertAfter(&'static str, &'static str),
}

/// Makes LuaJIT round numbers as the LuaJIT of every released LÖVE does.
///
/// Newer versions round a tie to the even digit, so that `("%.0f"):format(2.5)` gives "2" where games expect "3".
pub const ROUNDING: &[(&str, Patch)] =
    &[("lj_strfmt_num.c", Patch::Replace("} else if (buf[d] == '5') {", "} else if (0) {"))];

/// Each patch comes after the name of its file in `sources`.
pub fn apply<'a>(sources: &Path, patches: impl IntoIterator<Item = &'a (&'a str, Patch)>) {
    for (name, patch) in patches {
        let mut code = fs::read_to_string(sources.join(name)).unwrap();
        let find = |text: &str| {
            assert!(code.matches(text).count() == 1, "This LuaJIT's {name} does not have {text:?} exactly once");
            code.find(text).map(|start| start..start + text.len()).unwrap()
        };
        let (range, new) = match *patch {
            Patch::Replace(old, new) => (find(old), new),
            Patch::ReplaceUpTo(first, kept, new) => (find(first).start..find(kept).start, new),
            Patch::InsertAfter(old, new) => (find(old).end..find(old).end, new),
        };
        code.replace_range(range, new);
        fs::write(sources.join(name), code).unwrap();
    }
}
