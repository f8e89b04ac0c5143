//! What a failed game leaves behind: a log in its save folder, and a message box if no error screen could be shown.

mod log;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::any::Any;
use std::backtrace::Backtrace;
use std::ffi::c_void;
use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::sync::Once;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

pub use log::is_log;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use super::message_box::{MessageBox, Severity};
use super::thread::panic_text;

/// For scripts that start games on a desktop, and want no boxes left on it.
const NO_BOX_VARIABLE: &str = "RUNTIME_NO_ERROR_BOX";
/// The system's boxes do not scroll. The log has the rest.
const LONGEST_NOTICE: usize = 1500;

/// Writes the calls that a Lua state is in. It takes no lock and allocates nothing.
pub struct Tracer {
    pub state: *mut c_void,
    pub write: unsafe fn(state: *mut c_void, &mut dyn Write) -> io::Result<()>,
}

/// Kept ready, since a crashed process can work nothing out.
struct Facts {
    game: String,
    /// Whether a player is there, and has had no box yet.
    may_show_box: bool,
    is_packed: bool,
    renderer: String,
    latest_panic: String,
    place: Option<log::Place>,
    /// The log that has the latest failure.
    written: Option<PathBuf>,
}

/// `None` until a game starts, so that the tools' errors are neither logged nor shown in a box.
static FACTS: Mutex<Option<Facts>> = Mutex::new(None);
static GAME_THREAD: AtomicUsize = AtomicUsize::new(0);
static TRACER: AtomicPtr<Tracer> = AtomicPtr::new(null_mut());

fn with_facts<R>(body: impl FnOnce(&mut Facts) -> R) -> Option<R> {
    FACTS.lock().as_mut().map(body)
}

/// To be called on the game's thread, before the game starts.
pub fn watch(game: &str, is_attended: bool, is_packed: bool) {
    *FACTS.lock() = Some(Facts {
        game: game.into(),
        may_show_box: is_attended,
        is_packed,
        renderer: "none".into(),
        latest_panic: String::new(),
        place: None,
        written: None,
    });
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        GAME_THREAD.store(system::thread_id(), Ordering::Relaxed);
        #[cfg(not(web))]
        system::catch_crashes();
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            note_panic(info);
            print(info);
        }));
    });
}

/// Where the log goes. Without a folder there is none. In a browser nobody could open it, and the console has the errors.
pub fn set_folder(folder: &Path) {
    with_facts(|facts| {
        if !cfg!(web) && facts.place.as_ref().is_none_or(|place| place.folder != folder) {
            facts.place = Some(log::Place::new(folder));
        }
    });
}

pub fn set_renderer(renderer: String) {
    with_facts(|facts| facts.renderer = renderer);
}

/// Runs Lua code. A crash inside it is logged with `tracer`'s traceback.
pub fn while_lua_runs<R>(mut tracer: Tracer, body: impl FnOnce() -> R) -> R {
    struct Restore(*mut Tracer);
    impl Drop for Restore {
        fn drop(&mut self) {
            TRACER.store(self.0, Ordering::Release);
        }
    }
    let _restore = is_game_thread().then(|| Restore(TRACER.swap(&raw mut tracer, Ordering::Release)));
    body()
}

fn is_game_thread() -> bool {
    GAME_THREAD.load(Ordering::Relaxed) == system::thread_id()
}

fn note_panic(info: &panic::PanicHookInfo) {
    // This follows a panic that cannot unwind, and says less. An abort comes next, which Windows lets nothing catch.
    if info.payload_as_str().is_some_and(|text| text.starts_with("panic in a ")) {
        if cfg!(windows) {
            log_error("The game crashed with a panic that could not be handled", "");
        }
        return;
    }
    // A backtrace can crash under compiled Lua code. A panic there becomes a Lua error, with Lua's traceback.
    let ends_game = is_game_thread() && TRACER.load(Ordering::Relaxed).is_null();
    let text = if ends_game { format!("{info}\n{}", Backtrace::force_capture()) } else { info.to_string() };
    if let Some(Some(facts)) = FACTS.try_lock().as_deref_mut() {
        facts.latest_panic = text;
    }
}

/// Adds an error to the log, and says where that is.
pub fn log_error(message: &str, traceback: &str) -> Option<PathBuf> {
    with_facts(|facts| {
        let entry = log::add_entry(facts, &message, |log| match traceback {
            "" => Ok(()),
            _ => writeln!(log, "stack traceback:\n{traceback}"),
        });
        facts.written = entry.map(Path::to_path_buf);
        facts.written.clone()
    })?
}

/// Logs an error that has ended the game from outside its Lua code. Only a packed game has a player to tell.
pub fn note_fatal(message: &str) {
    log_error(message, "");
    if with_facts(|facts| facts.is_packed) == Some(true) {
        tell_player(message);
    }
}

/// `None` after a panic, which is fatal.
pub fn catch_fatal_panic<R>(body: impl FnOnce() -> R) -> Option<R> {
    let note =
        |panic: Box<dyn Any + Send>| note_fatal(&format!("Internal error in the runtime: {}", panic_text(&*panic)));
    panic::catch_unwind(AssertUnwindSafe(body)).map_err(note).ok()
}

/// Tells a player with no terminal why the game is ending, unless it has been told.
pub fn tell_player(message: &str) {
    let notice = with_facts(|facts| {
        let mut message = message.to_owned();
        if let Some((end, _)) = message.char_indices().nth(LONGEST_NOTICE) {
            message.replace_range(end.., "…");
        }
        message.extend(facts.written.iter().map(|log| format!("\n\nThe log is in {}", log.display())));
        let notice = MessageBox::with_ok(Severity::Error, format!("{} has stopped", facts.game), message);
        std::mem::take(&mut facts.may_show_box).then_some(notice)
    });
    if let Some(Some(notice)) = notice
        && std::env::var_os(NO_BOX_VARIABLE).is_none()
        && (cfg!(web) || !system::has_lasting_terminal())
    {
        // Then stderr and the log are all there is.
        let _ = notice.leave_behind();
    }
}

/// Runs in a signal handler or an exception filter, as the process's last act. Nothing that it calls may allocate or
/// wait for a lock. Only the traceback, which comes last, reads memory that the crash may have damaged.
fn log_crash(cause: &dyn Display) {
    let wait = || std::thread::sleep(Duration::from_millis(1));
    let Some(facts) = (0..100).find_map(|_| FACTS.try_lock().ok_or_else(wait).ok()) else { return };
    // Unlocking could have to wake a thread.
    let Some(facts) = parking_lot::MutexGuard::leak(facts) else { return };
    log::add_entry(facts, cause, |log| {
        let tracer = TRACER.load(Ordering::Acquire);
        if tracer.is_null() || !is_game_thread() {
            return writeln!(log, "It happened outside the Lua code of the game's main thread.");
        }
        writeln!(log, "stack traceback (after compiled code, it may be out of date):")?;
        // SAFETY: `while_lua_runs` is further up this thread's stack, with the tracer and its state.
        unsafe { ((*tracer).write)((*tracer).state, log) }
    });
}
