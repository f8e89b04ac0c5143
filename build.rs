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
        _ => {}
    }
}
