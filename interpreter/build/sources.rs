//! Gets LuaJIT's source out of `luajit-src`, with the headers that its build generates.

use std::path::{Path, PathBuf};
use std::{env, fs};

const GENERATED: &str = "luajit.h lj_bcdef.h lj_ffdef.h lj_libdef.h jit/vmdef.lua";
/// The generators run once, so they are not worth optimising.
const FLAGS: &str = "-DLUAJIT_DISABLE_JIT -O0";

/// Returns its folder.
///
/// `luajit-src` offers only to build, so its Makefile is told to stop at the headers. They serve any target.
pub fn unpack(output: &Path) -> PathBuf {
    let host = env::var("HOST").unwrap();
    let settings = [
        ("TARGET", host.as_str()),
        ("CARGO_CFG_TARGET_POINTER_WIDTH", "64"),
        ("TARGET_T", GENERATED),
        ("TARGET_CFLAGS", FLAGS),
        ("HOST_CFLAGS", FLAGS),
    ];
    with_environment(&settings, || luajit_src::Build::new().out_dir(output).debug(false).build());
    output.join("luajit-build")
}

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// The `jit.*` modules are embedded, and without a compiler there is no machine code for these.
pub fn remove_disassemblers(sources: &Path) {
    let modules = fs::read_dir(sources.join("jit")).unwrap().map(Result::unwrap);
    for module in modules.filter(|module| module.file_name().as_encoded_bytes().starts_with(b"dis_")) {
        fs::remove_file(module.path()).unwrap();
    }
}

/// Hides what Cargo says about the target meanwhile, since `cc` would choose its compiler by that.
fn with_environment<R>(settings: &[(&str, &str)], body: impl FnOnce() -> R) {
    let before = Vec::from_iter(env::vars_os());
    let describes_target = |name: &str| name.starts_with("CARGO_CFG_TARGET_") || name == "CARGO_ENCODED_RUSTFLAGS";
    // SAFETY: this build script has one thread.
    unsafe {
        let hidden = before.iter().filter(|(name, _)| name.to_str().is_some_and(describes_target));
        hidden.for_each(|(name, _)| env::remove_var(name));
        settings.iter().for_each(|(name, value)| env::set_var(name, value));
        body();
        settings.iter().for_each(|(name, _)| env::remove_var(name));
        before.iter().for_each(|(name, value)| env::set_var(name, value));
    }
}
