//! The system's memory.

/// Hands freed memory back to the system. glibc would keep it in the arenas of threads that have ended.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: has no preconditions.
    unsafe {
        libc::malloc_trim(0);
    }
}
