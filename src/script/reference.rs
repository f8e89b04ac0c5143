//! Lua values that Rust keeps between calls, such as callbacks.

use std::cell::RefCell;
use std::ffi::c_int;
use std::rc::{Rc, Weak};

use anyhow::{Result, ensure};
use mlua_sys as ffi;

use super::{Call, FromLua, IntoLua, Value};
use crate::context;

type Dropped = RefCell<Vec<c_int>>;

/// Registry slots to free. A `Reference` can be dropped where Lua must not be entered.
static DROPPED: context::Slot<Rc<Dropped>> = context::Slot::new();

/// Keeps a Lua value alive. Get the value back with [`Call::create`].
pub struct Reference {
    slot: c_int,
    /// That of the reference's state.
    dropped: Weak<Dropped>,
}

impl FromLua<'_> for Reference {
    fn from_lua(value: Value) -> Result<Self> {
        free_dropped(value.call);
        value.push(value.call)?;
        // SAFETY: pops the value just pushed into the registry.
        let slot = unsafe { ffi::luaL_ref(value.call.state, ffi::LUA_REGISTRYINDEX) };
        Ok(Self { slot, dropped: DROPPED.with(Rc::downgrade) })
    }
}

impl IntoLua for &Reference {
    fn push(self, call: &Call) -> Result<c_int> {
        ensure!(self.dropped.strong_count() > 0, "The value belongs to a Lua state that has ended");
        let is_own = DROPPED.with(|dropped| Rc::as_ptr(dropped) == self.dropped.as_ptr());
        ensure!(is_own, "The value belongs to another Lua state");
        // SAFETY: raw access to the registry does not raise.
        unsafe { ffi::lua_rawgeti_(call.state, ffi::LUA_REGISTRYINDEX, self.slot) };
        Ok(1)
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        if let Some(dropped) = self.dropped.upgrade() {
            Vec::push(&mut dropped.borrow_mut(), self.slot);
        }
    }
}

pub(super) fn free_dropped(call: &Call) {
    for slot in DROPPED.with(|dropped| dropped.take()) {
        // SAFETY: `luaL_ref` returned the slot in this state, and it is freed once.
        unsafe { ffi::luaL_unref(call.state, ffi::LUA_REGISTRYINDEX, slot) };
    }
}
