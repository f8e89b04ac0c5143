//! Builds Box2D and LuaJIT, and tells the linker what the executable exports and what it must not need from the system.

mod additions;
mod box2d;
mod declarations;
mod gamepads;
#[path = "../src/script/layout.rs"]
mod layout;
mod lua_dll;
mod luajit;
mod patch;
mod windows;

use std::path::{Path, PathBuf};

fn main() {
    let output = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    println!("cargo::rustc-check-cfg=cfg(web)");
    let is_web = std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("emscripten");
    if is_web {
        println!("cargo::rustc-cfg=web");
    } else {
        gamepads::split_database(&output);
    }
    std::thread::scope(|scope| {
        scope.spawn(|| luajit::build(&output));
        box2d::build(&output);
    });
    link_cpp_library_statically(&output);
    configure_executable(&output);
}

/// A packed game must start where GCC's C++ library is older or absent.
///
/// Dependencies ask for `-lstdc++` too. The linker takes it from the first folder that has it in any form, so a folder
/// with only the static form settles it for all of them.
fn link_cpp_library_statically(output: &Path) {
    const LIBRARY: &str = "libstdc++.a";
    if std::env::var("CARGO_CFG_TARGET_ENV").as_deref() != Ok("gnu") {
        return;
    }
    let mut compiler = cc::Build::new().cpp(true).get_compiler().to_command();
    let answer = compiler.arg(format!("-print-file-name={LIBRARY}")).output().expect("it has just compiled Box2D");
    let folder = output.join("static");
    let source = String::from_utf8_lossy(&answer.stdout);
    match std::fs::create_dir_all(&folder).and_then(|()| std::fs::copy(source.trim(), folder.join(LIBRARY))) {
        Ok(_) => println!("cargo::rustc-link-search=native={}", folder.display()),
        Err(error) => println!("cargo::warning=The executable will need the system's libstdc++. {LIBRARY}: {error}"),
    }
}

/// Native Lua modules link against LuaJIT's C API in the executable.
fn configure_executable(output: &Path) {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => {
            for symbols in ["lua_*", "luaL_*", "luaJIT_*", "luaopen_*"] {
                println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol={symbols}");
            }
        }
        Ok("macos") => println!("cargo::rustc-link-arg-bins=-Wl,-export_dynamic"),
        Ok("windows") => windows::configure_executable(output),
        _ => {}
    }
}
