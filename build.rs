//! Exports LuaJIT's C API from the executable, which native Lua modules link against.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => {
            for symbols in ["lua_*", "luaL_*", "luaJIT_*"] {
                println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol={symbols}");
            }
        }
        Ok("macos") => println!("cargo::rustc-link-arg-bins=-Wl,-export_dynamic"),
        // Windows gives the main thread 1 MiB. Shader compilers and Lua's callbacks count on the 8 of other systems.
        Ok("windows") if std::env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") => {
            println!("cargo::rustc-link-arg-bins=/STACK:8388608");
        }
        Ok("windows") => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        _ => {}
    }
}
