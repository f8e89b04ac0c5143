//! Builds LuaJIT's C without its assembly, and tells the Rust code what LuaJIT's headers say.

mod facts;
#[path = "../../build/patch.rs"]
mod patch;
mod patches;
mod sources;

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=native");
    let system = env::var("CARGO_CFG_TARGET_OS").unwrap();
    assert!(system == "linux" || system == "emscripten", "The portable interpreter is for Linux and the web");
    let output = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let (original, sources) = (sources::unpack(&output), output.join("patched"));
    sources::copy(&original.join("src"), &sources);
    sources::remove_disassemblers(&sources);
    patches::apply(&sources);
    facts::write(compiler(&sources), &output.join("facts.rs"));
    // Errors unwind through the C frames.
    let exceptions = if system == "emscripten" { "-fwasm-exceptions" } else { "-fexceptions" };
    compiler(&sources).flag(exceptions).file(sources.join("ljamalg.c")).compile("lua");
    // The tests build the real one from there.
    println!("cargo::rustc-env=ORIGINAL_LUAJIT={}", original.display());
    println!("cargo::metadata=sources={}", sources.display());
}

fn compiler(sources: &Path) -> cc::Build {
    let mut compiler = cc::Build::new();
    compiler.include(sources).include("native").opt_level(2).warnings(false);
    compiler
}
