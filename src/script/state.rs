//! Opening and closing a Lua state.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr::NonNull;

use anyhow::{Context, Error, Result, anyhow, ensure};
use mlua::{Lua, ffi};

use super::object::PROXIES;
use super::{Call, loan, native_stack, peek, reference};

thread_local!(static ABANDONED: Cell<bool> = const { Cell::new(false) });

/// A LuaJIT state with the standard libraries. A thread has at most one at a time.
pub struct State(NonNull<ffi::lua_State>);

impl State {
    pub fn new() -> Result<Self> {
        // SAFETY: has no preconditions. The state is made here because `Lua::new` would replace
        // LuaJIT's allocator with Rust's, which makes table churn six times slower.
        let state = Self(NonNull::new(unsafe { ffi::luaL_newstate() }).context("Out of memory for a Lua state")?);
        // SAFETY: the state is fresh.
        let is_known = unsafe { peek::agrees_with_the_api(state.0.as_ptr()) };
        ensure!(is_known, "The runtime was built with a LuaJIT that it does not know. Build it with --locked.");
        // SAFETY: the state is fresh, and outlives `lua`, which ends with this function.
        let lua = unsafe {
            ffi::luaL_openlibs(state.0.as_ptr());
            native_stack::guard(state.0.as_ptr());
            // Lua code cannot get the main thread, whose stack the tools search.
            ffi::lua_pushthread(state.0.as_ptr());
            ffi::lua_setfield(state.0.as_ptr(), ffi::LUA_REGISTRYINDEX, c"runtime.mainThread".as_ptr());
            Lua::get_or_init_from_ptr(state.0.as_ptr())
        };
        create_proxy_table(lua).map_err(|error| anyhow!("Could not set up Lua: {error}"))?;
        Ok(state)
    }

    /// Gives `body` the state's stack.
    pub fn enter<R>(&mut self, body: impl FnOnce(&Call) -> R) -> R {
        // SAFETY: `&mut self` means that no Lua code is running, so the main thread is current.
        unsafe { Call::new(self.0.as_ptr()) }.scope(body)
    }
}

unsafe extern "C-unwind" {
    /// What `lua_error` calls once the message handler has run.
    fn lj_err_throw(state: *mut ffi::lua_State, status: c_int) -> !;
}

/// Raises at every instruction, so that no `pcall` can keep the script going. It skips message handlers, which would run
/// with hooks switched off.
unsafe extern "C-unwind" fn unwind_hook(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a hook may raise, and this frame holds nothing to drop.
    unsafe {
        ffi::lua_pushnil(state);
        lj_err_throw(state, ffi::LUA_ERRRUN)
    }
}

impl Call {
    /// Ends all Lua code that is running in this state, once the binding returns this error.
    pub fn abandon(&self) -> Error {
        // SAFETY: the state is running on this thread.
        unsafe { ffi::lua_sethook(self.state, Some(unwind_hook), ffi::LUA_MASKCOUNT, 1) };
        ABANDONED.set(true);
        anyhow!("The game has ended")
    }

    pub fn is_abandoned(&self) -> bool {
        ABANDONED.get()
    }
}

fn create_proxy_table(lua: &Lua) -> mlua::Result<()> {
    let proxies = lua.create_table()?;
    proxies.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
    lua.set_named_registry_value(&PROXIES.to_string_lossy(), proxies)
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: the state is ours, and no `Call` outlives `enter`.
        unsafe { ffi::lua_close(self.0.as_ptr()) };
        loan::forget_all();
        reference::forget_all();
        ABANDONED.set(false);
    }
}
