//! Turns runaway recursion that uses up the native stack into a Lua error.
//!
//! LuaJIT limits only Lua's own stack. That comes too late through `string.gsub`, which has a large frame, and never
//! through coroutines, which each have a stack of their own. The portable interpreter has limits of its own for both.

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::sync::OnceLock;

use mlua_sys as ffi;

use crate::context::{Context, Slot};

/// How much of the stack may be in use at a call. Every thread that runs Lua has 8 MiB.
const GSUB_ROOM: usize = 7 << 20;
/// Some thousands of levels. An error grows at each as it passes, so more would take gigabytes to unwind.
const COROUTINE_ROOM: usize = 512 << 10;

const GUARDED: [(&CStr, &CStr, ffi::lua_CFunction); 3] = [
    (c"string", c"gsub", guarded::<0, GSUB_ROOM>),
    (c"coroutine", c"create", guarded::<1, COROUTINE_ROOM>),
    (c"coroutine", c"wrap", guarded::<2, COROUTINE_ROOM>),
];

static ORIGINALS: [OnceLock<ffi::lua_CFunction>; GUARDED.len()] = [const { OnceLock::new() }; _];

static START: Slot<Cell<usize>> = Slot::new();

#[inline(always)]
fn position() -> usize {
    let marker = 0u8;
    std::hint::black_box(&raw const marker).addr()
}

/// Enters a state's context, and measures the stack from here. A state inside another shares the stack with that one.
pub(super) fn enter<R>(context: &mut Context, body: impl FnOnce() -> R) -> R {
    let start = START.if_filled(Cell::get).unwrap_or_else(position);
    context.enter(|| {
        START.set(start);
        body()
    })
}

unsafe extern "C-unwind" fn guarded<const INDEX: usize, const ROOM: usize>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua passes the running thread, the originals use no upvalues, and this frame holds nothing to drop.
    unsafe {
        match ORIGINALS[INDEX].get() {
            Some(original) if START.get().abs_diff(position()) < ROOM => original(state),
            _ => ffi::luaL_error(state, c"stack overflow".as_ptr()),
        }
    }
}

/// # Safety
/// `state` must be a new state, with the standard libraries.
pub(super) unsafe fn guard(state: *mut ffi::lua_State) {
    if cfg!(portable_lua) {
        return;
    }
    for ((library, name, replacement), original) in GUARDED.into_iter().zip(&ORIGINALS) {
        // SAFETY: the library is a table with no metatable, and the stack is left as it was.
        unsafe {
            ffi::lua_getglobal(state, library.as_ptr());
            ffi::lua_getfield(state, -1, name.as_ptr());
            if let Some(function) = ffi::lua_tocfunction(state, -1) {
                original.get_or_init(|| function);
                ffi::lua_pushcfunction(state, replacement);
                ffi::lua_setfield(state, -3, name.as_ptr());
            }
            ffi::lua_pop(state, 2);
        }
    }
}
