//! This process, where the standard library falls short.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

/// Whether somebody may have typed options for the runtime.
pub const HAS_COMMAND_LINE: bool = !cfg!(web);

/// A page names the game's archive as the program, so that it counts as packed.
pub fn executable() -> io::Result<PathBuf> {
    if cfg!(web) { Ok(std::env::args_os().next().unwrap_or_default().into()) } else { std::env::current_exe() }
}

/// # Safety
/// No other thread may have started.
pub unsafe fn prepare() {
    // With RUST_BACKTRACE set, every error value would record a backtrace. That is slow, and it
    // crashes in a finaliser that compiled Lua code has triggered. Panics still print theirs.
    // SAFETY: no other thread reads the environment.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
    // Without the folder, the Vulkan layer that sorts Mesa's GPUs prints an error while it looks for Wayland.
    let variables = ["XDG_RUNTIME_DIR", "DRI_PRIME", "MESA_VK_DEVICE_SELECT"].map(std::env::var_os);
    if cfg!(target_os = "linux") && variables.iter().all(Option::is_none) {
        // SAFETY: as above.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // Writing past a limit on file sizes is then an error, where it would end the process.
    #[cfg(all(unix, not(web)))]
    // SAFETY: ignoring a signal has no preconditions.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    // Windows would otherwise round the timeout of every wait up to about 16 ms.
    #[cfg(windows)]
    // SAFETY: has no preconditions, and ends with the process.
    unsafe {
        windows_sys::Win32::Media::timeBeginPeriod(1);
    }
    #[cfg(windows)]
    super::console::unbuffer_errors();
}

/// The standard input, for the caller alone. The game and the programs that it starts find theirs empty.
pub fn take_standard_input() -> io::Result<std::fs::File> {
    let (taken, nothing) = cfg_select! {
        windows => (std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?, c"NUL"),
        _ => (std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?, c"/dev/null"),
    };
    // SAFETY: the name ends in a zero, and the number that is closed is the one just opened.
    unsafe {
        let empty = libc::open(nothing.as_ptr(), libc::O_RDONLY);
        if empty < 0 || libc::dup2(empty, 0) < 0 || libc::close(empty) < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(taken.into())
}

/// Ends the process from any thread. `exit` would tear down drivers that the main thread is using.
pub fn exit_at_once(code: i32) -> ! {
    // SAFETY: has no preconditions.
    unsafe { libc::_exit(code) }
}

/// Writes out what Lua's `print` and `io` have buffered, at the end. A stream that another thread is reading stays
/// locked, so this gives up after a while.
pub fn flush_c_streams() {
    unsafe extern "C" {
        /// What glibc's `exit` does, which gets past such a stream. It closes nothing.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        safe fn fcloseall() -> i32;
    }
    let flush = || {
        cfg_select! {
            all(target_os = "linux", target_env = "gnu") => fcloseall(),
            // SAFETY: a null stream means all of them.
            _ => unsafe { libc::fflush(std::ptr::null_mut()) },
        }
    };
    let (done, outcome) = mpsc::channel();
    match super::thread::spawn("flush", move || done.send(flush())) {
        Ok(_) => drop(outcome.recv_timeout(Duration::from_secs(1))),
        Err(_) => _ = flush(),
    }
}
