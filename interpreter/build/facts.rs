//! Turns `native/facts.c` into Rust constants. They are read from its object file, so nothing runs on the target.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const MARK: &[u8] = b"@fact ";
const NAME_SIZE: usize = 60;

pub fn write(mut compiler: cc::Build, file: &Path) {
    let object = fs::read(&compiler.file("native/facts.c").compile_intermediates()[0]).unwrap();
    let mut modules = BTreeMap::<&str, String>::new();
    for fact in object.windows(NAME_SIZE + size_of::<u32>()).filter(|bytes| bytes.starts_with(MARK)) {
        let (path, value) = fact.split_at(NAME_SIZE);
        let path = str::from_utf8(&path[MARK.len()..]).unwrap().trim_end_matches('\0');
        let (module, name) = path.split_once(' ').unwrap();
        let kind = if matches!(module, "op" | "builtin" | "flag") { "u8" } else { "usize" };
        let value = u32::from_le_bytes(value.try_into().unwrap());
        *modules.entry(module).or_default() += &format!("    pub const {}: {kind} = {value};\n", name.to_uppercase());
    }
    let modules = modules.iter().map(|(module, constants)| format!("pub mod {module} {{\n{constants}}}\n"));
    fs::write(file, String::from_iter(modules)).unwrap();
}
