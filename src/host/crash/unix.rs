//! Catching the signals of a crash, and files through calls that are safe in their handler.

use std::ffi::{CStr, CString, c_int, c_void};
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize, Ordering};
use std::time::Duration;

use libc::{SA_NODEFER, SA_ONSTACK, SA_SIGINFO, SIG_DFL, SIG_IGN, SIGABRT, SIGALRM, sigaction, siginfo_t};

type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

const SIGNALS: [(c_int, &str); 6] = [
    (libc::SIGSEGV, "SIGSEGV, a bad memory access or a stack overflow"),
    (libc::SIGBUS, "SIGBUS, a bad memory access"),
    (libc::SIGILL, "SIGILL, a bad instruction"),
    (libc::SIGFPE, "SIGFPE, a bad division"),
    (libc::SIGTRAP, "SIGTRAP, a failed check"),
    (SIGABRT, "SIGABRT, a call of abort"),
];
/// Room for a second signal inside the first one's handler, which Rust's own signal stack lacks.
const STACK_BYTES: usize = 128 << 10;
/// How long writing the log may take.
const SECONDS_TO_LOG: u32 = 5;

/// What each of [`SIGNALS`] did before. Rust's handlers report a stack overflow.
static EARLIER: OnceLock<[sigaction; SIGNALS.len()]> = OnceLock::new();
/// The first crash, which is the one that counts.
static THREAD: AtomicUsize = AtomicUsize::new(0);
static SIGNAL: AtomicI32 = AtomicI32::new(SIGABRT);
static DETAILS: [AtomicPtr<c_void>; 2] = [const { AtomicPtr::new(null_mut()) }; 2];

#[cfg(not(web))]
pub fn catch_crashes() {
    let stack = vec![0_u8; STACK_BYTES].leak();
    let stack = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: STACK_BYTES };
    // SAFETY: the stack is never freed.
    unsafe { libc::sigaltstack(&stack, null_mut()) };
    let earlier = EARLIER.get_or_init(|| {
        // SAFETY: zeros are a valid action, and this only reads the present one into it.
        SIGNALS.map(|(signal, _)| unsafe {
            let mut action = std::mem::zeroed();
            sigaction(signal, null(), &mut action);
            action
        })
    });
    for ((signal, _), _) in SIGNALS.iter().zip(earlier).filter(|(_, action)| action.sa_sigaction != SIG_IGN) {
        catch(*signal);
    }
}

fn catch(signal: c_int) {
    // SAFETY: zeros are a valid action, and the handler has the signature that SA_SIGINFO asks for.
    unsafe {
        let mut action: sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_crash as Handler as usize, SA_SIGINFO | SA_ONSTACK | SA_NODEFER);
        sigaction(signal, &action, null_mut());
    }
}

extern "C" fn on_crash(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    match THREAD.compare_exchange(0, thread_id(), Ordering::SeqCst, Ordering::SeqCst) {
        Ok(_) => {
            SIGNAL.store(signal, Ordering::SeqCst);
            DETAILS.iter().zip([info.cast(), context]).for_each(|(kept, detail)| kept.store(detail, Ordering::SeqCst));
            catch(SIGALRM);
            // SAFETY: has no preconditions.
            unsafe { libc::alarm(SECONDS_TO_LOG) };
            let name = SIGNALS.iter().find(|known| known.0 == signal).map_or("", |known| known.1);
            super::log_crash(&format_args!("The game crashed with {name}"));
        }
        // Writing the log has crashed too, or is stuck.
        Err(first) if first == thread_id() || signal == SIGALRM => {}
        Err(_) => std::thread::sleep(Duration::from_secs(SECONDS_TO_LOG.into())),
    }
    end_as_if_uncaught();
}

fn end_as_if_uncaught() {
    let signal = SIGNAL.load(Ordering::SeqCst);
    let [info, context] = DETAILS.each_ref().map(|detail| detail.load(Ordering::SeqCst));
    let earlier = EARLIER.get().zip(SIGNALS.iter().position(|known| known.0 == signal)).map(|(all, index)| all[index]);
    // SAFETY: these calls are async-signal-safe. With SA_SIGINFO an action is a `Handler`, and the first crash's details
    // stay valid since its handler never returns.
    unsafe {
        libc::signal(SIGABRT, SIG_DFL);
        libc::signal(signal, SIG_DFL);
        if let Some(action) =
            earlier.filter(|action| action.sa_flags & SA_SIGINFO != 0 && action.sa_sigaction != SIG_DFL)
        {
            std::mem::transmute::<usize, Handler>(action.sa_sigaction)(signal, info.cast(), context);
        }
        libc::raise(signal);
        // Only the first process of a container survives that.
        libc::_exit(128 + signal);
    }
}

pub fn thread_id() -> usize {
    // SAFETY: has no preconditions.
    unsafe { libc::pthread_self() as usize }
}

pub fn has_lasting_terminal() -> bool {
    io::stderr().is_terminal()
}

/// The kernel's.
pub fn write_version(out: &mut File) -> io::Result<()> {
    // SAFETY: the names start as zeros, and `uname` ends each with one.
    unsafe {
        let mut names: libc::utsname = std::mem::zeroed();
        libc::uname(&mut names);
        out.write_all(CStr::from_ptr(names.release.as_ptr()).to_bytes())
    }
}

pub struct RawPath(CString);

impl RawPath {
    pub fn new(path: &Path) -> Self {
        Self(CString::new(path.as_os_str().as_bytes()).unwrap_or_default())
    }

    pub fn create_folder(&self) {
        // SAFETY: the path is a C string.
        unsafe { libc::mkdir(self.0.as_ptr(), 0o700) };
    }

    /// To read and write. It fails unless the file is as new or as old as asked, and follows no link.
    pub fn open(&self, is_new: bool) -> Option<File> {
        let creation = if is_new { libc::O_CREAT | libc::O_EXCL } else { 0 };
        let flags = libc::O_RDWR | libc::O_NOFOLLOW | libc::O_NONBLOCK | libc::O_CLOEXEC | creation;
        // SAFETY: the path is a C string, and nothing else owns the new descriptor.
        unsafe {
            Some(libc::open(self.0.as_ptr(), flags, 0o600))
                .filter(|&file| file >= 0)
                .map(|file| File::from_raw_fd(file))
        }
    }

    pub fn remove(&self) {
        // SAFETY: the path is a C string.
        unsafe { libc::unlink(self.0.as_ptr()) };
    }
}
