//! What a site's script is told about its game. `web/page/packed.d.ts` is the other side.

use anyhow::Result;
use memchr::memmem;
use serde_json::{Map, json};
use sha2::{Digest, Sha256};

use crate::tools::languages::holds_code;
use crate::tools::output::Fingerprint;
use crate::tools::pack::contents::Contents;
use crate::tools::pack::details::Details;
use crate::tools::pack::has_extension;

const SHADER_FUNCTIONS: [&str; 3] = ["newShader", "newPixelEffect", "validateShader"];
/// This file of the kit names `newShader` in every game, but calls it only for `assets.shader`.
const KIT_ASSETS: &str = "kit/assets.lua";

/// A JavaScript value in ASCII, since a server may name any encoding for the script.
pub fn of(contents: &Contents, details: &Details, files: &[(String, Fingerprint)]) -> Result<String> {
    let files = files.iter().map(|(name, file)| (name.clone(), json!({ "size": file.size, "crc": file.crc })));
    let settings = json!({
        "title": details.title,
        // It is the default identity, so it must last as long as the key does.
        "name": if details.has_identifier { &details.identifier } else { &details.name },
        "savesKey": saves_key(details),
        "isNameless": is_nameless(details),
        "usesShaders": uses_shaders(contents)?,
        "shapesText": details.shapes_text,
        "files": Map::from_iter(files),
    });
    let ascii = |unit: u16| if unit < 0x80 { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
    Ok(settings.to_string().encode_utf16().map(ascii).collect())
}

/// Whether conf.lua has nothing that tells this game from others.
pub fn is_nameless(details: &Details) -> bool {
    !details.has_identifier && !details.has_title && details.identity.is_none()
}

/// Players' saves are stored under this, so it must never change for the same settings.
fn saves_key(details: &Details) -> String {
    let Details { identifier, identity, title, author, .. } = details;
    let (identity, author) = (identity.as_deref().unwrap_or_default(), author.as_deref().unwrap_or_default());
    let names = if details.has_identifier { identifier } else { &format!("{identity}\n{title}\n{author}") };
    hex::encode(&Sha256::digest(names)[..16])
}

/// A guess, which only decides whether the compiler is fetched ahead.
fn uses_shaders(contents: &Contents) -> Result<bool> {
    let through_kit = contents.contains_key(KIT_ASSETS).then_some(".shader");
    names_any(contents, &Vec::from_iter(SHADER_FUNCTIONS.into_iter().chain(through_kit)))
}

/// Whether a script has one of the words. Bytecode has the names as they are, too.
pub fn names_any(contents: &Contents, words: &[&str]) -> Result<bool> {
    let is_script = |name: &str| (holds_code(name) || has_extension(name, &["luac", "ljbc"])) && name != KIT_ASSETS;
    for (name, entry) in contents.iter().filter(|(name, _)| is_script(name)) {
        let code = entry.read(name)?;
        if words.iter().any(|word| memmem::find(&code, word.as_bytes()).is_some()) {
            return Ok(true);
        }
    }
    Ok(false)
}
