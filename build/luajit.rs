//! Builds LuaJIT, unless the portable interpreter brings its own, and checks its layouts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use object::read::archive::ArchiveFile;

use crate::{additions, layout, patch};

pub fn build(output: &Path) {
    let interpreter = env::var_os("DEP_LUA_INTERPRETER_SOURCES").map(PathBuf::from);
    println!("cargo::rustc-check-cfg=cfg(portable_lua)");
    if interpreter.is_some() {
        assert!(
            !has_tools(),
            "The tools need LuaJIT itself. Build the portable interpreter with --no-default-features"
        );
        println!("cargo::rustc-cfg=portable_lua");
    }
    let sources = interpreter.unwrap_or_else(|| compile(output));
    check_layout(output, &sources);
    // The `jit.*` modules are embedded from there.
    println!("cargo::rustc-env=LUAJIT_SOURCES={}", sources.display());
}

fn has_tools() -> bool {
    env::var_os("CARGO_FEATURE_TOOLS").is_some()
}

/// Returns the folder of its source.
fn compile(output: &Path) -> PathBuf {
    let is_64_bit = env::var("CARGO_CFG_TARGET_POINTER_WIDTH").unwrap() == "64";
    assert!(is_64_bit, "The runtime reads LuaJIT's memory, and knows its layout only on 64-bit systems");
    let library = luajit_src::Build::new().out_dir(output).debug(false).build();
    let sources = output.join("luajit-build/src");
    let mut compiler = cc::Build::new();
    let mut patches = Vec::from_iter(patch::ROUNDING);
    if has_tools() {
        println!("cargo::rerun-if-changed={}", additions::FOLDER);
        patches.extend(additions::ORDER.iter().chain(additions::TRAPS));
        compiler
            .include(additions::FOLDER)
            .files(additions::SOURCES.map(|name| Path::new(additions::FOLDER).join(name)));
    }
    let patched = BTreeSet::from_iter(patches.iter().map(|(name, _)| *name));
    patch::apply(&sources, patches);
    compiler.files(patched.iter().map(|name| sources.join(name))).objects(objects_but(&patched, library.lib_dir()));
    // As LuaJIT's Makefile has it.
    compiler.flag_if_supported("-fno-stack-protector").force_frame_pointer(false);
    compiler.include(&sources).opt_level(2).warnings(false).compile("lua");
    sources
}

/// Takes apart the one library in `folder`. Given two definitions of a function, linkers differ in which they take.
fn objects_but(left_out: &BTreeSet<&str>, folder: &Path) -> Vec<PathBuf> {
    let library = fs::read(folder.read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
    let mut objects = Vec::new();
    for member in ArchiveFile::parse(&*library).unwrap().members().map(Result::unwrap) {
        let name = str::from_utf8(member.name()).unwrap();
        if !left_out.iter().any(|file| Path::new(file).file_stem() == Path::new(name).file_stem()) {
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
