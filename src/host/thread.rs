//! Threads of the operating system. A host may have none to give, so each user does without one when it is refused.

use std::io;
use std::sync::LazyLock;
use std::thread::Builder;
pub use std::thread::JoinHandle as Thread;

/// Shows on a desktop what a host without threads will do.
static ARE_REFUSED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("RUNTIME_NO_THREADS").is_some());

const DEFAULT_STACK: usize = 2 << 20;

/// As large as the main thread's, for Lua and for code that recurses over a shader.
pub const LARGE_STACK: usize = 8 << 20;

pub fn spawn<T: Send + 'static>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> io::Result<Thread<T>> {
    spawn_with_stack(name, DEFAULT_STACK, work)
}

pub fn spawn_with_stack<T: Send + 'static>(
    name: &str,
    stack_bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Thread<T>> {
    if *ARE_REFUSED {
        return Err(io::Error::new(io::ErrorKind::Unsupported, "RUNTIME_NO_THREADS is set"));
    }
    Builder::new().name(name.into()).stack_size(stack_bytes).spawn(work)
}
