//! The system's memory.

/// wgpu allocates for every command, and frames are made on one thread and freed on another.
#[cfg(not(web))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Hands freed memory back to the system. glibc would keep it in the arenas of threads that have ended.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: has no preconditions.
    unsafe {
        libc::malloc_trim(0);
    }
}
