//! Code and other text as editors save it. LuaJIT itself skips a UTF-8 BOM and a shebang line.

use anyhow::{Result, ensure};

pub fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Refuses UTF-16, for which Lua would blame an invisible symbol on line 1.
pub fn check_encoding(name: &str, code: &[u8]) -> Result<()> {
    let is_utf16 = matches!(code, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=0xff, 0, _, 0, ..] | [0, 1..=0xff, 0, ..]);
    ensure!(!is_utf16, "{name} is saved as UTF-16, which cannot be read. Save it as UTF-8.");
    Ok(())
}
