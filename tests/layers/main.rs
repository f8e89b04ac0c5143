//! Holds the source to the layers that docs/architecture.md draws.

mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use source::{Name, Source};

/// Each module, with the paths that only it may name.
const CONFINED: &[(&str, &str)] = &[
    ("host", "winit gilrs gilrs_core rodio alsa arboard open starship_battery ctrlc x11rb wayland_client"),
    ("host", "socket2 rustix dns_lookup std::net::TcpStream std::net::TcpListener std::net::UdpSocket"),
    ("host", "std::fs std::os std::thread std::time::Instant std::time::SystemTime std::time::UNIX_EPOCH"),
    ("graphics::gpu", "wgpu"),
    ("script", "mlua_sys"),
    ("script", "lua_interpreter"),
];
const SYSTEM_CONDITIONS: &[&str] = &["target_os", "target_family", "target_env", "unix", "windows", "web"];
const MAY_KNOW_THE_SYSTEM: &[&str] = &["host", "graphics::gpu"];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn is_in(path: &[String], outer: &str) -> bool {
    format!("{}::", path.join("::")).starts_with(&format!("{outer}::"))
}

/// The row of each module in the picture. A line such as `src/graphics/` names the folder of the rows under it.
fn rows(picture: &str) -> BTreeMap<Name, usize> {
    let (mut rows, mut folder) = (BTreeMap::new(), Name::new());
    for (row, line) in picture.lines().enumerate() {
        if let Some(path) = line.strip_prefix("src/") {
            folder = path.split_terminator('/').map(String::from).collect();
        }
        let names = line.split('│').nth(1).unwrap_or_default().split_whitespace();
        rows.extend(names.map(|name| ([&folder[..], &[name.into()]].concat(), row)));
    }
    rows
}

/// A module may import only from lower rows, and a folder's own `mod.rs` lies above all that is in it.
fn against_the_order(source: &Source, rows: &BTreeMap<Name, usize>) -> BTreeSet<String> {
    let folders: BTreeSet<_> = rows.keys().map(|name| &name[..name.len() - 1]).collect();
    let is_drawn_in = |name: &&Name| name.split_last().is_some_and(|(_, folder)| folders.contains(folder));
    let (real, drawn): (BTreeSet<_>, BTreeSet<_>) =
        (source.0.keys().filter(is_drawn_in).collect(), rows.keys().collect());
    let mut faults: BTreeSet<_> = real
        .symmetric_difference(&drawn)
        .map(|name| format!("{} is only in the source or the picture", name.join("::")))
        .collect();
    for (from, module) in &source.0 {
        for to in module.paths.iter().filter_map(|path| source.home_of(from, path)) {
            let depth = from.iter().zip(&to).take_while(|(ours, theirs)| ours == theirs).count();
            let row = |name: &Name| rows.get(name.get(..=depth)?);
            if row(from).is_some() && row(from) >= row(&to) {
                faults.insert(format!("{} imports {}", from.join("::"), to.join("::")));
            }
        }
    }
    faults
}

#[test]
fn imports_go_down_the_picture() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let picture = page.split("```").nth(1).unwrap();
    assert_eq!(against_the_order(&Source::read(&repository().join("src")), &rows(picture)), BTreeSet::new());
}

#[test]
fn an_import_is_seen_however_it_is_spelled() {
    let faults = |low: &str| {
        let source = Source::parse(&|name| match &*name.join("::") {
            "" => "mod high; mod low; mod peer; pub use high::Passed; pub use peer::*;".into(),
            "high" => "pub struct Passed; use crate::low;".into(),
            "low" => low.into(),
            _ => "pub fn beside() {}".into(),
        });
        Vec::from_iter(against_the_order(&source, &rows("│ high\n│ low peer"))).concat()
    };
    for code in [
        "use crate::{high::{self as other}};",
        "use super::Passed;",
        "fn f() { println!(\"{}\", size_of::<crate::high::Passed>()) }",
    ] {
        assert_eq!(faults(code), "low imports high", "{code}");
    }
    assert_eq!(faults("use crate::beside;"), "low imports peer");
    assert_eq!(faults("mod inner { use super::super::high::*; }"), "low::inner imports high");
    assert_eq!(faults("use std::fmt; #[cfg(test)] mod tests { use crate::high; } // crate::high"), "");
}

#[test]
fn the_system_and_its_libraries_are_named_only_in_their_places() {
    let mut faults = BTreeSet::new();
    for (name, module) in &Source::read(&repository().join("src")).0 {
        let foreign = CONFINED.iter().filter(|(owner, _)| !is_in(name, owner)).flat_map(|(_, paths)| paths.split(' '));
        let named = foreign.filter(|confined| module.paths.iter().any(|path| is_in(path, confined)));
        let may_ask = MAY_KNOW_THE_SYSTEM.iter().any(|owner| is_in(name, owner));
        let asked =
            module.conditions.iter().map(String::as_str).filter(|word| !may_ask && SYSTEM_CONDITIONS.contains(word));
        faults.extend(named.chain(asked).map(|word| format!("{} names {word}", name.join("::"))));
    }
    assert_eq!(faults, BTreeSet::new());
}
