//! Looks at the Lua stack about once a millisecond, through LuaJIT's profiler.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::time::Duration;

use anyhow::Result;
use mlua_sys as ffi;

use super::Call;
use crate::host::ticker::{self, Ticker};

/// How many of the innermost frames a sample holds.
const MAX_DEPTH: c_int = 128;

type Callback = unsafe extern "C" fn(*mut c_void, *mut ffi::lua_State, c_int, c_int);

unsafe extern "C" {
    fn luaJIT_profile_start(state: *mut ffi::lua_State, mode: *const c_char, callback: Callback, data: *mut c_void);
}

/// What LuaJIT was doing for the innermost frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Running,
    Collecting,
    Compiling,
}

/// A Lua function on the stack.
pub struct StackFrame<'a> {
    /// The name of its chunk, such as `@main.lua`.
    pub source: &'a [u8],
    /// The line that it starts on, or 0 for a chunk.
    pub line: i32,
    /// What its caller calls it.
    pub name: Option<&'a [u8]>,
}

/// Takes a sample's frames, innermost first. It must not use Lua.
pub type Listener = fn(&[StackFrame], Activity);

/// Takes samples until it is dropped, which must happen before the state closes.
pub struct Sampler {
    _ticker: Option<Ticker>,
}

impl Call {
    pub fn start_sampling(&self, listener: Listener) -> Result<Sampler> {
        // SAFETY: `sample` gets the data that it expects.
        unsafe { self.start_profiler("f", Duration::from_millis(1), || true, sample, listener as *mut c_void) }
    }

    /// Calls back after each interval, or at least after those at whose end `is_wanted`. A process has one profiler.
    ///
    /// # Safety
    /// `callback` must be sound for this `data`.
    pub(super) unsafe fn start_profiler(
        &self,
        precision: &str,
        interval: Duration,
        is_wanted: fn() -> bool,
        callback: Callback,
        data: *mut c_void,
    ) -> Result<Sampler> {
        // With signals, LuaJIT's own timer counts the CPU time of all threads, and interrupts any of
        // them. So it is set to a day, until the ticker stops it and stands in for it.
        let own_interval = if ticker::HAS_SIGNALS { Duration::from_hours(24) } else { interval };
        let mode = CString::new(format!("{precision}i{}", own_interval.as_millis()))?;
        // SAFETY: the state is running, and the caller vouches for the rest.
        unsafe { luaJIT_profile_start(self.state, mode.as_ptr(), callback, data) };
        Ok(Sampler { _ticker: ticker::HAS_SIGNALS.then(|| Ticker::start(interval, is_wanted)).transpose()? })
    }
}

unsafe extern "C" fn sample(data: *mut c_void, state: *mut ffi::lua_State, _: c_int, vm_state: c_int) {
    let frame_at = |level| {
        // SAFETY: LuaJIT calls this between two instructions of `state`. `lua_Debug` is plain data,
        // neither function raises, and the strings live while their frame is on the stack.
        unsafe {
            let mut debug: ffi::lua_Debug = std::mem::zeroed();
            (ffi::lua_getstack(state, level, &mut debug) != 0).then(|| {
                ffi::lua_getinfo(state, c"Sn".as_ptr(), &mut debug);
                let name = (!debug.name.is_null()).then(|| CStr::from_ptr(debug.name).to_bytes());
                StackFrame { source: CStr::from_ptr(debug.source).to_bytes(), line: debug.linedefined, name }
            })
        }
    };
    let frames: Vec<_> = (0..MAX_DEPTH).map_while(frame_at).filter(|frame| frame.line >= 0).collect();
    let activity = match vm_state as u8 {
        b'G' => Activity::Collecting,
        b'J' => Activity::Compiling,
        _ => Activity::Running,
    };
    // SAFETY: `start_sampling` made the data from a `Listener`.
    let listener = unsafe { std::mem::transmute::<*mut c_void, Listener>(data) };
    listener(&frames, activity);
}
