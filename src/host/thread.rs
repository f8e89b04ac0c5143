//! Threads of the operating system. A host may have none to give, so each user does without one when it is refused.

use std::cell::Cell;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{LazyLock, Once};
use std::thread::Builder;
pub use std::thread::JoinHandle as Thread;
use std::time::{Duration, Instant};

/// Shows on a desktop what a host without threads will do.
static ARE_REFUSED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("RUNTIME_NO_THREADS").is_some());

const DEFAULT_STACK: usize = 2 << 20;

/// As large as the main thread's, for Lua and for code that recurses over a shader.
pub const LARGE_STACK: usize = 8 << 20;

pub fn are_available() -> bool {
    !cfg!(web) && !*ARE_REFUSED
}

pub fn spawn<T: Send + 'static>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> io::Result<Thread<T>> {
    spawn_with_stack(name, DEFAULT_STACK, work)
}

pub fn spawn_with_stack<T: Send + 'static>(
    name: &str,
    stack_bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Thread<T>> {
    if !are_available() {
        return Err(io::Error::new(io::ErrorKind::Unsupported, "RUNTIME_NO_THREADS is set"));
    }
    Builder::new().name(name.into()).stack_size(stack_bytes).spawn(work)
}

/// Runs `work` on this thread, with a new stack of that size unless most of it is left of the present one.
pub fn with_stack<T>(stack_bytes: usize, work: impl FnOnce() -> T) -> T {
    cfg_select! {
        // A page's one stack has room for that too.
        web => (stack_bytes, work()).1,
        _ => stacker::maybe_grow(stack_bytes / 8 * 7, stack_bytes, work),
    }
}

/// Waits for another thread. Falling asleep and being woken can take longer than a short wait, so while waits are short
/// it stays awake and lets others run.
#[derive(Clone, Copy, Default)]
pub struct Eagerness {
    /// Goes up with each long wait, and down with each short one.
    long_waits: u8,
}

impl Eagerness {
    const SHORT: Duration = Duration::from_micros(150);

    /// `ask` must not block, and `sleep` does.
    pub fn wait<T>(&mut self, mut ask: impl FnMut() -> Option<T>, sleep: impl FnOnce() -> Option<T>) -> Option<T> {
        if let answer @ Some(_) = ask() {
            return answer;
        }
        let (start, mut answer) = (Instant::now(), None);
        while are_available() && self.long_waits < 2 && answer.is_none() && start.elapsed() < Self::SHORT {
            std::thread::yield_now();
            answer = ask();
        }
        let answer = answer.or_else(sleep);
        // A sleep takes a while to end.
        self.long_waits = if start.elapsed() < Self::SHORT * 3 / 2 {
            self.long_waits.saturating_sub(1)
        } else {
            (self.long_waits + 1).min(3)
        };
        answer
    }
}

/// For libraries that panic where they should fail. The panic is not printed, and its text is the error.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                report(info);
            }
        }));
    });
    let was_expected = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(was_expected);
    result.map_err(|panic| panic_text(&*panic).into())
}

pub fn panic_text(panic: &dyn std::any::Any) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    text.unwrap_or("unknown cause")
}
