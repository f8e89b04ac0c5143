//! The `runtime` executable.

/// wgpu allocates for every command, and frames are made on one thread and freed on another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static LUA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/lua");

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has started yet.
    unsafe { love_runtime::main(&LUA) }
}
