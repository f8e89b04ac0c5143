//! The `runtime` executable.

/// wgpu allocates for every command, and frames are made on one thread and freed on another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static LUA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/lua");

fn main() -> std::process::ExitCode {
    // With RUST_BACKTRACE set, every error value would record a backtrace. That is slow, and it
    // crashes in a finaliser that compiled Lua code has triggered. Panics still print theirs.
    // SAFETY: no other thread has started yet.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
    // Without the folder, the Vulkan layer that sorts Mesa's GPUs prints an error while it looks for Wayland.
    let variables = ["XDG_RUNTIME_DIR", "DRI_PRIME", "MESA_VK_DEVICE_SELECT"].map(std::env::var_os);
    if cfg!(target_os = "linux") && variables.iter().all(Option::is_none) {
        // SAFETY: as above.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    love_runtime::main(&LUA)
}
