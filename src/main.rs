//! The `runtime` executable.

fn main() -> std::process::ExitCode {
    // With RUST_BACKTRACE set, every error value would record a backtrace. That is slow, and it
    // crashes in a finaliser that compiled Lua code has triggered. Panics still print theirs.
    // SAFETY: no other thread has started yet.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
    love_runtime::main()
}
