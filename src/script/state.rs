//! Opening, entering and closing a Lua state.

use std::cell::Cell;
use std::ffi::c_int;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use mlua_sys as ffi;

use super::function::check_status;
use super::{Call, Function, IntoLua, Reference, Step, Value, crash_trace, identity, loan, native_stack, pause};
use crate::context::{self, Context};
use crate::host::crash::Tracer;

/// What [`State::resume`] is to start: `pcall`, the body and its argument.
static MAIN_BODY: context::Slot<Cell<Option<[Reference; 3]>>> = context::Slot::new();
static ABANDONED: context::Slot<Cell<bool>> = context::Slot::new();

/// A LuaJIT state with the standard libraries, and its context. Dropping it closes the state, and then the context.
pub struct State {
    main: *mut ffi::lua_State,
    /// A coroutine whose stack is used while the main thread is suspended, which any error there would undo.
    spare: *mut ffi::lua_State,
    context: Context,
}

impl State {
    pub fn new(context: Context) -> Result<Self> {
        #[cfg(feature = "tools")]
        super::order::settle();
        // SAFETY: has no preconditions. The state keeps LuaJIT's own allocator, since games
        // run no faster on mimalloc.
        let main = unsafe { ffi::luaL_newstate() };
        ensure!(!main.is_null(), "Out of memory for a Lua state");
        let mut state = Self { main, spare: main, context };
        // SAFETY: the state is fresh.
        unsafe {
            ffi::luaL_openlibs(main);
            native_stack::guard(main);
            // Lua code cannot get the main thread, whose stack the tools search.
            ffi::lua_pushthread(main);
            ffi::lua_setfield(main, ffi::LUA_REGISTRYINDEX, c"runtime.mainThread".as_ptr());
            state.spare = ffi::lua_newthread(main);
            ffi::lua_setfield(main, ffi::LUA_REGISTRYINDEX, c"runtime.spareThread".as_ptr());
        }
        state.enter(identity::create_list)?;
        Ok(state)
    }

    /// Gives `body` a stack of the state, in the state's context. Another state may be in the middle of a binding.
    pub fn enter<R>(&mut self, body: impl FnOnce(&Call) -> R) -> R {
        let thread = if self.is_suspended() { self.spare } else { self.main };
        // SAFETY: `&mut self` means that none of the state's code is running, and the thread is not suspended.
        native_stack::enter(&mut self.context, || unsafe { Call::new(thread) }.scope(body))
    }

    /// Runs the body from [`Call::set_main_body`] until it yields or ends, or pauses where states take turns, which it does
    /// after `turn` at the latest. At its end, `conclude` gets its first result or its error. As in LÖVE, the body runs on
    /// the main thread, so `coroutine.running()` is nil.
    pub fn resume<R>(&mut self, turn: Duration, conclude: impl FnOnce(Result<Value>) -> R) -> Step<R> {
        let (main, is_suspended) = (self.main, self.is_suspended());
        native_stack::enter(&mut self.context, || {
            // SAFETY: none of the state's code is running, and no `Call` is used after the stack has changed under it. After
            // a yield or the end, the stack holds only what was yielded or returned. `pcall` lets no error out.
            let call = unsafe {
                let arguments = match if is_suspended { Ok(0) } else { push_main_body(&Call::new(main)) } {
                    Ok(arguments) => arguments,
                    Err(error) => return Step::Ended(conclude(Err(error))),
                };
                match pause::run(main, arguments, turn) {
                    Step::Paused => return Step::Paused,
                    Step::Yielded => {
                        ffi::lua_settop(main, 0);
                        return Step::Yielded;
                    }
                    Step::Ended(()) => ffi::lua_settop(main, 2),
                }
                Call::new(main)
            };
            let status = if call.arg(1).is_truthy() { ffi::LUA_OK } else { ffi::LUA_ERRRUN };
            let conclusion = conclude(check_status(&call, status).map(|()| call.arg(2)));
            // SAFETY: nothing borrows from the stack any more.
            unsafe { ffi::lua_settop(main, 0) };
            Step::Ended(conclusion)
        })
    }

    pub fn tracer(&self) -> Tracer {
        Tracer { state: self.main.cast(), write: crash_trace::write }
    }

    fn is_suspended(&self) -> bool {
        // SAFETY: the state is open.
        unsafe { ffi::lua_status(self.main) == ffi::LUA_YIELD || pause::is_paused(self.main) }
    }
}

/// Returns the number of arguments.
fn push_main_body(call: &Call) -> Result<c_int> {
    let body = MAIN_BODY.with(Cell::take).ok_or_else(|| anyhow!("The main thread has no body"))?;
    Ok(body.each_ref().push(call)? - 1)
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
    /// Says what [`State::resume`] runs.
    pub fn set_main_body(&self, body: Function, argument: impl IntoLua) -> Result<()> {
        // An error that ended the main thread would leave the state unusable.
        let parts = [self.globals()?.get("pcall")?, body.value().get()?, self.create(argument)?.get()?];
        MAIN_BODY.with(|body| body.set(Some(parts)));
        Ok(())
    }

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

impl Drop for State {
    fn drop(&mut self) {
        native_stack::enter(&mut self.context, || {
            // SAFETY: the state is ours, and no `Call` outlives `enter`.
            unsafe { ffi::lua_close(self.main) };
            loan::forget_all();
        });
    }
}
