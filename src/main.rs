//! The `runtime` executable.

static LUA: include_dir::Dir = cfg_select! {
    // A copy without what only the tools use, which `scripts/toolchains.sh` makes.
    web => include_dir::include_dir!("$WEB_PLAYER_LUA"),
    _ => include_dir::include_dir!("$CARGO_MANIFEST_DIR/lua"),
};

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has started yet.
    unsafe { love_runtime::main(&LUA) }
}
