//! Builds LuaJIT, unless the portable interpreter brings its own, and checks its layouts.

use std::path::{Path, PathBuf};
use std::{env, fs};

use object::read::archive::ArchiveFile;

use crate::{layout, rounding};

pub fn build(output: &Path) {
    let interpreter = env::var_os("DEP_LUA_INTERPRETER_SOURCES").map(PathBuf::from);
    println!("cargo::rustc-check-cfg=cfg(portable_lua)");
    if interpreter.is_some() {
        println!("cargo::rustc-cfg=portable_lua");
    }
    let sources = interpreter.unwrap_or_else(|| compile(output));
    check_layout(output, &sources);
    // The `jit.*` modules are embedded from there.
    println!("cargo::rustc-env=LUAJIT_SOURCES={}", sources.display());
}

/// Returns the folder of its source.
fn compile(output: &Path) -> PathBuf {
    let is_64_bit = env::var("CARGO_CFG_TARGET_POINTER_WIDTH").unwrap() == "64";
    assert!(is_64_bit, "The runtime reads LuaJIT's memory, and knows its layout only on 64-bit systems");
    let library = luajit_src::Build::new().out_dir(output).debug(false).build();
    let sources = output.join("luajit-build/src");
    let code = fs::read_to_string(sources.join(rounding::FILE)).unwrap();
    assert!(code.matches(rounding::TIE_TEST).count() == 1, "This LuaJIT rounds numbers in another way");
    let patched = output.join("luajit_numbers.c");
    fs::write(&patched, code.replace(rounding::TIE_TEST, rounding::NO_TIE_TEST)).unwrap();
    let objects = objects_but("lj_strfmt_num.", library.lib_dir());
    cc::Build::new().include(&sources).opt_level(2).warnings(false).file(patched).objects(objects).compile("lua");
    sources
}

/// Takes apart the one library in `folder`. Given two definitions of a function, linkers differ in which they take.
fn objects_but(left_out: &str, folder: &Path) -> Vec<PathBuf> {
    let library = fs::read(folder.read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
    let mut objects = Vec::new();
    for member in ArchiveFile::parse(&*library).unwrap().members().map(Result::unwrap) {
        let name = str::from_utf8(member.name()).unwrap();
        if !name.starts_with(left_out) {
            objects.push(folder.with_file_name(name));
            fs::write(folder.with_file_name(name), member.data(&*library).unwrap()).unwrap();
        }
    }
    objects
}

/// The target's own compiler judges, and nothing is run, so this works when cross-compiling.
fn check_layout(output: &Path, sources: &Path) {
    let mut code = String::from("#include <stddef.h>\n#include \"lj_obj.h\"\n");
    for (name, value, expression) in layout::CLAIMS {
        code += &format!("typedef char wrong_{name}[({expression}) == {value} ? 1 : -1];\n");
    }
    let file = output.join("luajit_layout.c");
    fs::write(&file, code).unwrap();
    if let Err(error) = cc::Build::new().include(sources).warnings(false).file(file).try_compile_intermediates() {
        panic!("This LuaJIT is not laid out as src/script/layout.rs says. {error}");
    }
}
