//! What a debugger needs from LuaJIT: breakpoints, and a way to interrupt. `native/traps.c` does the work.

use std::ffi::{c_int, c_void};
use std::time::Duration;

use anyhow::Result;
use mlua_sys as ffi;

use super::{Call, Function, Sampler, Table};
use crate::context;

const INTERRUPT_INTERVAL: Duration = Duration::from_millis(5);

unsafe extern "C-unwind" {
    fn rt_open_traps(state: *mut ffi::lua_State) -> c_int;
}

unsafe extern "C" {
    fn rt_close_traps();
    fn rt_interrupt();
}

/// Is dropped with the state's context, so that a later state at its address is not taken for it.
struct Debugged;

static DEBUGGED: context::Slot<Debugged> = context::Slot::new();

impl Drop for Debugged {
    fn drop(&mut self) {
        // SAFETY: has no preconditions.
        unsafe { rt_close_traps() };
    }
}

impl Call {
    /// Has this state mark the statements of what it compiles, and returns the functions that arm them. `handler` gets the
    /// line of each trap that is reached, or nil for an interrupt. Only the process's main state may ask for this.
    pub fn open_traps(&self, handler: Function) -> Result<Table<'_>> {
        DEBUGGED.fill(|| Debugged);
        // SAFETY: pushes one value on a running state.
        unsafe { ffi::lua_pushcfunction(self.state, rt_open_traps) };
        self.call_top(handler.value(), 1)?;
        self.take_top(0)
    }

    /// Interrupts the state's Lua code, also in a compiled loop, for as long as `is_wanted` says so. It must not use Lua.
    pub fn start_interrupts(&self, is_wanted: fn() -> bool) -> Result<Sampler> {
        unsafe extern "C" fn tick(data: *mut c_void, _: *mut ffi::lua_State, _: c_int, _: c_int) {
            // SAFETY: the data was made from such a function, and this runs on the state's thread.
            unsafe {
                if std::mem::transmute::<*mut c_void, fn() -> bool>(data)() {
                    rt_interrupt();
                }
            }
        }
        // SAFETY: `tick` gets the data that it expects.
        unsafe { self.start_profiler("", INTERRUPT_INTERVAL, is_wanted, tick, is_wanted as *mut c_void) }
    }
}
