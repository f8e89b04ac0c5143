//! The Lua stack as a binding sees it.

use std::cell::Cell;
use std::ffi::{CStr, c_int};

use anyhow::{Result, ensure};
use mlua_sys as ffi;

use super::kind::Kind;
use super::peek::{self, Peeked};

/// One call from Lua into Rust.
///
/// Invariant: `state` is the running Lua thread, and every stack slot up to `anchored` keeps its
/// value for as long as the `Call` lives. That is what keeps borrowed strings and tables alive.
pub struct Call {
    pub(super) state: *mut ffi::lua_State,
    count: c_int,
    anchored: Cell<c_int>,
    /// The `Call` that this one is a [`Call::scope`] of, or null.
    outer: *const Call,
}

/// A value on the stack.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) call: &'a Call,
    pub(super) index: c_int,
    /// The argument that errors blame: this value, or the table it came from. 0 for none.
    pub(super) argument: c_int,
}

/// A [`Value`] without its lifetime, so that a binding can return it.
#[derive(Clone, Copy)]
pub struct Slot(pub(super) c_int);

impl Call {
    /// # Safety
    /// `state` must be the running Lua thread, and outlive the result.
    #[inline]
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller vouches for `state`.
        let count = unsafe { peek::top(state) };
        Self { state, count, anchored: Cell::new(count), outer: std::ptr::null() }
    }

    /// How many arguments were given, explicit nils included.
    #[inline]
    pub fn len(&self) -> usize {
        self.count as usize
    }

    /// Argument `position`, counted from 1. In a method, 1 is the object.
    #[inline(always)]
    pub fn arg(&self, position: usize) -> Value<'_> {
        // No stack is this deep, so Lua reports "no value" and not one of our temporaries.
        const ABSENT: c_int = 1 << 20;
        let argument = position as c_int;
        let index = if (1..=self.len()).contains(&position) { argument } else { ABSENT };
        Value { call: self, index, argument }
    }

    /// The arguments from `first` on.
    pub fn rest(&self, first: usize) -> impl ExactSizeIterator<Item = Value<'_>> + Clone {
        (first..self.len() + 1).map(|position| self.arg(position))
    }

    /// An optional boolean. As in LÖVE, any other type counts as absent.
    pub fn flag(&self, position: usize, default: bool) -> bool {
        let value = self.arg(position);
        if value.kind() == Kind::Boolean { value.is_truthy() } else { default }
    }

    /// Runs `body`, then frees the stack slots of the values it made. Loops need this, since a
    /// call has only 8000 slots.
    pub fn scope<R>(&self, body: impl FnOnce(&Call) -> R) -> R {
        let top = self.top();
        let result = body(&Self { state: self.state, count: self.count, anchored: Cell::new(top), outer: self });
        self.truncate(top);
        result
    }

    #[inline]
    pub(super) fn top(&self) -> c_int {
        // SAFETY: `state` is running (type invariant).
        unsafe { peek::top(self.state) }
    }

    /// Pops down to `top`, but no value that this call or an outer one has lent out.
    #[inline]
    pub(super) fn truncate(&self, mut top: c_int) {
        let mut scope = Some(self);
        while let Some(call) = scope {
            top = top.max(call.anchored.get());
            // SAFETY: `outer` is null or the receiver of the `scope` call that made this `Call`.
            scope = unsafe { call.outer.as_ref() };
        }
        // SAFETY: `state` is running, and every anchored slot stays.
        unsafe { ffi::lua_settop(self.state, top) };
    }

    pub(super) fn reserve(&self, slots: usize) -> Result<()> {
        // SAFETY: `state` is running; `lua_checkstack` reports failure and does not raise.
        let fits = slots < 8000 && unsafe { ffi::lua_checkstack(self.state, slots as c_int + 8) } != 0;
        ensure!(fits, "Too many values for the Lua stack");
        Ok(())
    }

    /// Keeps the top value until the call ends, and lends it out.
    pub(super) fn anchor_top(&self, argument: c_int) -> Result<Value<'_>> {
        self.reserve(0)?;
        self.anchored.set(self.top());
        Ok(Value { call: self, index: self.top(), argument })
    }
}

impl<'a> Value<'a> {
    pub fn call(self) -> &'a Call {
        self.call
    }

    /// Lends the value to `body` in a [`Call::scope`].
    pub fn scoped<R>(self, body: impl FnOnce(Value) -> R) -> R {
        self.call.scope(|call| body(Value { call, ..self }))
    }

    pub fn slot(self) -> Slot {
        Slot(self.index)
    }

    #[inline(always)]
    pub(super) fn peek(self) -> Option<Peeked> {
        // SAFETY: the state is running (invariant of `Call`).
        unsafe { peek::at(self.call.state, self.index) }
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.peek().map_or(Kind::None, Peeked::kind)
    }

    /// Whether the value is nil or absent.
    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.peek().is_none_or(Peeked::is_nil)
    }

    #[inline]
    pub fn is_truthy(self) -> bool {
        // SAFETY: `lua_toboolean` accepts any positive index.
        unsafe { ffi::lua_toboolean(self.call.state, self.index) != 0 }
    }

    /// The address that identifies a table, function or userdata.
    pub fn address(self) -> usize {
        // SAFETY: `lua_topointer` accepts any positive index.
        unsafe { ffi::lua_topointer(self.call.state, self.index) as usize }
    }

    /// The class of one of our objects, or else the Lua type.
    pub fn type_name(self) -> &'static str {
        self.class().map(|class| class.name).unwrap_or_else(|| {
            let state = self.call.state;
            // SAFETY: `lua_typename` returns a static string for every result of `lua_type`.
            let name = unsafe { CStr::from_ptr(ffi::lua_typename(state, ffi::lua_type(state, self.index))) };
            name.to_str().unwrap_or_default()
        })
    }
}
