//! A site's `index.html`: the usual one, or the user's own.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memchr::memmem;

use crate::host::fs;
use crate::tools::output::SITE_SCRIPT;

pub const PAGE_FILE: &str = "index.html";
const USUAL: &[u8] = include_bytes!("../../../../assets/web/index.html");
const TITLE: &str = "{{title}}";

/// It is handled as bytes, so it may have any encoding that is based on ASCII.
pub struct Page {
    pub path: Option<PathBuf>,
    bytes: Vec<u8>,
}

impl Page {
    pub fn at(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { path: None, bytes: USUAL.into() }) };
        let read = || {
            ensure!(fs::metadata(path)?.is_file(), "it is not a file");
            let bytes = fs::read(path)?;
            ensure!(!bytes.contains(&0), "it is not UTF-8 text. Save it as UTF-8");
            let starts_game = script_queries(&bytes).next().is_some();
            ensure!(starts_game, "it does not start the game. Add <script src=\"{SITE_SCRIPT}\"></script> to it");
            Ok(Self { path: Some(path.into()), bytes })
        };
        read().with_context(|| format!("Cannot use the page '{}'", path.display()))
    }

    /// `version` goes into the script's address, so that a browser does not take an older one from its cache.
    pub fn filled(&self, title: &str, version: u32) -> Vec<u8> {
        let page = replace(&self.bytes, script_queries(&self.bytes), &format!("?v={version:08x}"));
        replace(&page, memmem::find_iter(&page, TITLE).map(|start| start..start + TITLE.len()), &escape(title))
    }
}

/// The place of the query in each `src="runtime.js"`. It is empty unless the page comes from an earlier site.
fn script_queries(page: &[u8]) -> impl Iterator<Item = Range<usize>> {
    memmem::find_iter(page, SITE_SCRIPT).filter_map(|start| {
        let (before, end) = (&page[..start], start + SITE_SCRIPT.len());
        let before = before.strip_suffix(b"./").unwrap_or(before);
        let before = before.strip_suffix(b"\"").or(before.strip_suffix(b"'")).unwrap_or(before);
        let attribute = before.trim_ascii_end().strip_suffix(b"=")?.trim_ascii_end().last_chunk::<3>()?;
        let length = page[end..].iter().position(|byte| b"\"'>".contains(byte) || byte.is_ascii_whitespace())?;
        let is_in_comment = memmem::rfind(before, b"<!--") > memmem::rfind(before, b"-->");
        let is_script = attribute.eq_ignore_ascii_case(b"src") && (length == 0 || page[end] == b'?');
        (is_script && !is_in_comment).then_some(end..end + length)
    })
}

fn replace(page: &[u8], places: impl Iterator<Item = Range<usize>>, text: &str) -> Vec<u8> {
    let (mut result, mut copied) = (Vec::new(), 0);
    for place in places {
        if let Some(between) = page.get(copied..place.start) {
            result.extend([between, text.as_bytes()].concat());
            copied = place.end;
        }
    }
    [&result, &page[copied..]].concat()
}

/// Gives ASCII that stays text in an element and in a quoted attribute, and cannot end a script's string.
pub fn escape(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii() && !"&<>\"'`\\$".contains(c);
    text.chars().map(|c| if is_plain(c) { c.into() } else { format!("&#{};", c as u32) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(page: &str) -> String {
        String::from_utf8(Page { path: None, bytes: page.into() }.filled("<달>", 0xab)).unwrap()
    }

    #[test]
    fn each_spelling_of_the_script_gets_the_version() {
        for (page, result) in [
            ("<script src=\"runtime.js\">", "<script src=\"runtime.js?v=000000ab\">"),
            ("<SCRIPT defer SRC = './runtime.js?v=1'>", "<SCRIPT defer SRC = './runtime.js?v=000000ab'>"),
            (
                "<!-- --><script src=runtime.js>{{title}}",
                "<!-- --><script src=runtime.js?v=000000ab>&#60;&#45804;&#62;",
            ),
        ] {
            assert_eq!(filled(page), result);
        }
    }

    #[test]
    fn other_mentions_of_its_name_stay() {
        let page = "runtime.js <script src='my-runtime.js'> <i src='runtime.json'> <!-- <script src='runtime.js'> -->";
        assert_eq!(filled(page), page);
    }
}
