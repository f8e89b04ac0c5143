//! Text that needs Unicode's tables. A browser has its own, so a page does not download them.

/// Joins letters and their accents, and the parts of Korean syllables: form NFC.
pub fn compose(text: &str) -> String {
    cfg_select! {
        web => super::page::call("composeText", [text]),
        _ => unicode_normalization::UnicodeNormalization::nfc(text).collect(),
    }
}
