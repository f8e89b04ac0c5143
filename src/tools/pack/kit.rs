//! Puts the kit into a game that uses it, so that the game runs on LÖVE and on any other runtime.

use anyhow::Result;

use super::contents::{Contents, Entry};
use crate::api::kit::kit_files;
use crate::tools::languages::{COMPILED, holds_code};
use crate::tools::licenses::OWN_LICENSE;

/// Returns whether the game needs our kit. Its own modules are kept, as they win when it is run.
pub fn add_if_used(contents: &mut Contents) -> Result<bool> {
    let (mut required, mut searched, mut sets_require_path) = (Vec::new(), vec![String::new()], false);
    for (name, entry) in contents.iter().filter(|(name, _)| holds_code(name)) {
        let code = entry.read(name)?;
        let code = String::from_utf8_lossy(&code);
        required.extend(required_names(&code).map(|name| name.replace('.', "/")));
        searched.extend(searched_folders(&code).map(String::from));
        sets_require_path |= code.contains("setRequirePath");
    }
    let is_own = |module: &str| {
        let files = |extension| [format!("{module}.{extension}"), format!("{module}/init.{extension}")];
        let in_any_folder = |file: &str| contents.keys().any(|name| name.ends_with(&format!("/{file}")));
        let is_searched =
            |file: String| searched.iter().any(|folder| contents.contains_key(&format!("{folder}{file}")));
        files("lua").iter().any(|file| contents.contains_key(file) || sets_require_path && in_any_folder(file))
            || COMPILED.into_iter().flat_map(files).any(is_searched)
    };
    let missing: Vec<_> = kit_files().into_iter().filter(|file| !is_own(module_of(file.0))).collect();
    // A name that ends in a separator is completed when the game runs.
    let provides = |path, name: &str| module_of(path) == name || name.ends_with('/') && path.starts_with(name);
    if !missing.iter().any(|file| required.iter().any(|name| provides(file.0, name))) {
        return Ok(false);
    }
    for (path, text) in missing.iter().map(|file| (file.0, file.code())).chain([("kit/LICENSE", OWN_LICENSE)]) {
        for (end, _) in path.match_indices('/') {
            let folder = &path[..end];
            anyhow::ensure!(
                contents.get(folder).is_none_or(Entry::is_folder),
                "the file '{folder}' is in the kit's way"
            );
            contents.add(folder, Entry::Folder)?;
        }
        if !contents.contains_key(path) {
            contents.add(path, Entry::Embedded(text))?;
        }
    }
    Ok(true)
}

fn module_of(path: &str) -> &str {
    path.trim_end_matches(".lua").trim_end_matches("/init")
}

/// The strings that follow a word that loads a module, as in Lua's `require "a"` and `pcall(require, "a")`, Fennel's
/// `(require :a)` and `(include (.. :a. b))`, and MoonScript's `import "a"`.
fn required_names(code: &str) -> impl Iterator<Item = &str> {
    let uses = ["require", "include", "import"].into_iter().flat_map(|word| code.split(word).skip(1));
    uses.filter_map(|rest| {
        let skip = |c: char| c.is_whitespace() || matches!(c, '(' | ',');
        let rest = rest.trim_start_matches(skip).trim_start_matches("..").trim_start();
        if let Some(keyword) = rest.strip_prefix(':') {
            return keyword.split(|c: char| c.is_whitespace() || "()[]{};".contains(c)).next();
        }
        let long = || rest.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[');
        rest.strip_prefix(['"', '\'']).or_else(long)?.split(['"', '\'', ']']).next()
    })
}

/// The folders, each with its slash, in search paths such as `"./src/?.fnl;lib/?/init.moon"`.
fn searched_folders(code: &str) -> impl Iterator<Item = &str> {
    code.match_indices("/?").filter_map(|(end, _)| {
        let folder = code[..=end].rsplit(['"', '\'', ';', ':', '[', '\n']).next()?;
        Some(folder.trim_start_matches("./").trim_start_matches('/'))
    })
}

#[cfg(test)]
mod tests {
    use super::required_names;

    #[test]
    fn each_spelling_of_require_is_found() {
        let code = "require'a' require (\r\n\"b.c\" ) pcall(require, 'd') require[[e]] require('f.' .. x) require(g)";
        assert_eq!(required_names(code).collect::<Vec<_>>(), ["a", "b.c", "d", "e", "f."]);
        let code =
            "(require :a)(pcall require :b.c\r\n) (require (.. :d. x)) require[=[e]=] (include \"f\") import 'g'";
        assert_eq!(required_names(code).collect::<Vec<_>>(), ["a", "b.c", "d.", "e", "f", "g"]);
    }
}
