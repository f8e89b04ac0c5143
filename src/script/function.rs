//! Calls in both directions: Rust bindings as Lua functions, and Lua functions from Rust.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, ensure};
use mlua_sys as ffi;

use super::error::{RaisedError, push_message};
use super::{Call, FromLua, IntoLua, Kind, Object, Table, Value};
use crate::context;

/// The most calls from Rust into Lua inside each other. LuaJIT does not guard the native stack.
const MAX_DEPTH: u32 = 200;

static DEPTH: context::Slot<Cell<u32>> = context::Slot::new();

static IS_OBSERVED: context::Slot<Cell<bool>> = context::Slot::new();
const OBSERVER: &CStr = c"runtime.callbackObserver";

/// Results that [`Call::returns`] has already put on the stack.
pub struct Pushed(pub(super) c_int);

impl Call {
    /// Pushes a binding's results early. For results that borrow, or whose types differ by branch.
    #[inline]
    pub fn returns(&self, results: impl IntoLua) -> Result<Pushed> {
        results.push(self).map(Pushed)
    }
}

/// What a binding may return.
pub trait Returns {
    fn finish(self, call: &Call) -> Result<c_int>;
}

impl<T: IntoLua> Returns for T {
    #[inline]
    fn finish(self, call: &Call) -> Result<c_int> {
        self.push(call)
    }
}

impl Returns for Pushed {
    #[inline]
    fn finish(self, _: &Call) -> Result<c_int> {
        Ok(self.0)
    }
}

/// Runs a binding as a `lua_CFunction`. `binding` must have no size, so that each binding gets a
/// C function of its own and no upvalue has to be fetched.
fn c_function<F: Fn(&Call) -> Result<c_int> + Copy + 'static>(_binding: F) -> ffi::lua_CFunction {
    const { assert!(size_of::<F>() == 0, "a binding cannot capture variables") };

    unsafe extern "C-unwind" fn trampoline<F: Fn(&Call) -> Result<c_int> + Copy>(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: Lua passes the running thread. `F` has no size and is `Copy`, and `c_function`
        // was given a value of it, so this is a copy of that value.
        let (call, binding) = unsafe { (Call::new(state), std::mem::zeroed::<F>()) };
        match catch_unwind(AssertUnwindSafe(|| binding(&call))) {
            Ok(Ok(count)) => return count,
            Ok(Err(error)) => push_message(&call, error),
            // Such as a lack of memory. Lua has already unwound its own stack.
            #[cfg(portable_lua)]
            Err(error) if lua_interpreter::is_lua_error(&*error) => std::panic::resume_unwind(error),
            Err(panic) => push_message(&call, describe_panic(panic)),
        }
        // SAFETY: nothing that needs dropping is alive in this frame, and the message is on top.
        unsafe { ffi::lua_error(state) }
    }
    trampoline::<F>
}

#[cold]
fn describe_panic(panic: Box<dyn std::any::Any + Send>) -> anyhow::Error {
    anyhow!("Internal error in the runtime: {}", crate::host::thread::panic_text(&*panic))
}

/// A binding, ready to be pushed.
struct Native(ffi::lua_CFunction);

impl IntoLua for Native {
    fn push(self, call: &Call) -> Result<c_int> {
        // SAFETY: pushes one value on a running state.
        unsafe { ffi::lua_pushcfunction(call.state, self.0) };
        Ok(1)
    }
}

impl Table<'_> {
    /// Adds a binding, which is a function or a closure that captures nothing.
    pub fn function<R: Returns>(&self, name: &str, binding: impl Fn(&Call) -> Result<R> + Copy + 'static) {
        self.add_native(name, c_function(move |call| binding(call)?.finish(call)));
    }

    /// Adds a binding whose first argument is a `T`. Its other arguments start at position 2.
    pub fn method<T: Object, R: Returns>(&self, name: &str, binding: impl Fn(&T, &Call) -> Result<R> + Copy + 'static) {
        self.add_native(name, c_function(move |call| call.arg(1).with(|this| binding(this, call))??.finish(call)));
    }

    fn add_native(&self, name: &str, function: ffi::lua_CFunction) {
        self.set(name, Native(function)).expect("a short string is a valid key");
    }
}

/// A Lua function.
#[derive(Clone, Copy)]
pub struct Function<'a>(Value<'a>);

impl Call {
    /// A binding as a value, such as an iterator to return.
    pub fn new_function<R: Returns>(
        &self,
        binding: impl Fn(&Call) -> Result<R> + Copy + 'static,
    ) -> Result<Function<'_>> {
        self.create(Native(c_function(move |call| binding(call)?.finish(call)))).map(Function)
    }

    /// From now on, `observer` is the message handler of the Lua functions that bindings call.
    pub fn observe_callbacks(&self, observer: Function) -> Result<()> {
        self.registry()?.set(OBSERVER.to_str()?, observer.value()).map(|()| IS_OBSERVED.set(true))
    }

    /// Calls the value on top of the stack, and returns the index of the first result.
    pub(super) fn call_top(&self, arguments: impl IntoLua, results: c_int) -> Result<c_int> {
        let function = self.top();
        arguments.push(self)?;
        self.reserve(results as usize)?;
        let depth = DEPTH.get();
        ensure!(depth < MAX_DEPTH, "stack overflow: callbacks are nested more than {MAX_DEPTH} deep");
        DEPTH.set(depth + 1);
        let count = self.top() - function;
        // SAFETY: the function and its arguments are on top, with room for one more, and none of these calls raises.
        let status = unsafe {
            if IS_OBSERVED.get() {
                ffi::lua_getfield(self.state, ffi::LUA_REGISTRYINDEX, OBSERVER.as_ptr());
                ffi::lua_insert(self.state, function);
                let status = ffi::lua_pcall(self.state, count, results, function);
                ffi::lua_remove(self.state, function);
                status
            } else {
                ffi::lua_pcall(self.state, count, results, 0)
            }
        };
        DEPTH.set(depth);
        check_status(self, status).map(|()| function)
    }

    /// Compiles source or bytecode. `name` is a Lua chunk name, such as `@main.lua`.
    pub fn load(&self, code: &[u8], name: &str) -> Result<Function<'_>> {
        let name = CString::new(name)?;
        // SAFETY: both pointers are valid for the call, which reports errors and does not raise.
        let status = unsafe { ffi::luaL_loadbuffer(self.state, code.as_ptr().cast(), code.len(), name.as_ptr()) };
        check_status(self, status)?;
        self.anchor_top(0).map(Function)
    }
}

impl<'a> Function<'a> {
    pub fn value(self) -> Value<'a> {
        self.0
    }

    /// Calls the function and drops its results. Lua code can call any binding, so hold no lock
    /// or `RefCell` borrow meanwhile.
    pub fn run(self, arguments: impl IntoLua) -> Result<()> {
        self.push(self.0.call)?;
        self.0.call.call_top(arguments, 0).map(drop)
    }

    /// Like [`Function::run`], for the first result.
    pub fn call<R: FromLua<'a>>(self, arguments: impl IntoLua) -> Result<R> {
        self.push(self.0.call)?;
        self.0.call.call_top(arguments, 1)?;
        self.0.call.take_top(0)
    }
}

pub(super) fn check_status(call: &Call, status: c_int) -> Result<()> {
    if status == ffi::LUA_OK {
        return Ok(());
    }
    let error = Value { call, index: call.top(), argument: 0 };
    let message = match error.get::<&[u8]>() {
        Ok(text) => text.to_vec(),
        Err(_) => format!("(error object is a {} value)", error.type_name()).into_bytes(),
    };
    call.truncate(error.index - 1);
    Err(RaisedError(message).into())
}

impl<'a> FromLua<'a> for Function<'a> {
    const BORROWS: bool = true;

    fn from_lua(value: Value<'a>) -> Result<Self> {
        if value.kind() == Kind::Function { Ok(Self(value)) } else { Err(value.type_error("function")) }
    }
}

impl IntoLua for Function<'_> {
    fn push(self, call: &Call) -> Result<c_int> {
        self.0.push(call)
    }
}
