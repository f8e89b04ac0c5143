//! Pushing Rust values. Tuples, arrays and vectors give several Lua values; a `Vec` gives a list.

use std::ffi::c_int;

use anyhow::{Result, ensure};
use glam::{DVec2, Vec2};
use mlua_sys as ffi;

use super::{Call, Slot, Value};
use crate::buffer::MAX_SIZE;
use crate::named::Named;

pub trait IntoLua {
    /// Pushes the values and returns their number. Outside this module, implement it by
    /// delegating to another type's `push`.
    fn push(self, call: &Call) -> Result<c_int>;
}

impl Call {
    /// Turns a Rust value into a Lua one.
    pub fn create(&self, value: impl IntoLua) -> Result<Value<'_>> {
        self.push_one(value)?;
        self.anchor_top(0)
    }

    /// Pushes exactly one value: the first of several, or nil for none.
    pub(super) fn push_one(&self, value: impl IntoLua) -> Result<()> {
        let count = value.push(self)?;
        if count != 1 {
            // SAFETY: only the `count` values just pushed are popped.
            unsafe { ffi::lua_settop(self.state, self.top() - count + 1) };
        }
        Ok(())
    }
}

pub struct Nil;

/// A Lua string made of any bytes.
pub struct Bytes<T>(pub T);

/// A light userdata.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer(pub usize);

/// Each item as a value of its own.
pub struct Many<I>(pub I);

/// The value, or `nil, message`.
pub struct Fallible<T>(pub Result<T>);

/// Implements [`IntoLua`] with one call of the C API that pushes one value.
macro_rules! into_lua {
    ($($type:ty),* => |$this:pat_param, $state:ident| $push:expr) => {$(
        impl IntoLua for $type {
            #[inline]
            fn push(self, call: &Call) -> Result<c_int> {
                let ($this, $state) = (self, call.state);
                // SAFETY: the state is running, and LuaJIT grows its stack on every push.
                unsafe { $push };
                Ok(1)
            }
        }
    )*};
}
into_lua!(Nil => |_, state| ffi::lua_pushnil(state));
into_lua!(bool => |flag, state| ffi::lua_pushboolean(state, flag.into()));
into_lua!(f64 => |number, state| ffi::lua_pushnumber(state, number));
into_lua!(f32, i32, u8, u16, u32 => |number, state| ffi::lua_pushnumber(state, number.into()));
into_lua!(i64, u64, usize => |number, state| ffi::lua_pushnumber(state, number as f64));
into_lua!(Pointer => |pointer, state| ffi::lua_pushlightuserdata(state, pointer.0 as _));
// An index above the top pushes nil.
into_lua!(Slot => |slot, state| ffi::lua_pushvalue(state, slot.0));

impl IntoLua for Value<'_> {
    fn push(self, call: &Call) -> Result<c_int> {
        ensure!(self.call.state == call.state, "A value cannot leave its coroutine");
        self.slot().push(call)
    }
}

impl IntoLua for () {
    #[inline]
    fn push(self, _: &Call) -> Result<c_int> {
        Ok(0)
    }
}

impl<T: AsRef<[u8]>> IntoLua for Bytes<T> {
    fn push(self, call: &Call) -> Result<c_int> {
        let bytes = self.0.as_ref();
        ensure!(bytes.len() <= MAX_SIZE, "{} bytes is more than a Lua string can hold", bytes.len());
        // SAFETY: Lua copies the bytes, and the length is one that it accepts.
        unsafe { ffi::lua_pushlstring(call.state, bytes.as_ptr().cast(), bytes.len()) };
        Ok(1)
    }
}

impl IntoLua for &str {
    fn push(self, call: &Call) -> Result<c_int> {
        Bytes(self).push(call)
    }
}

impl IntoLua for String {
    fn push(self, call: &Call) -> Result<c_int> {
        Bytes(self).push(call)
    }
}

impl<T: Named> IntoLua for T {
    fn push(self, call: &Call) -> Result<c_int> {
        self.name().push(call)
    }
}

impl<T: IntoLua> IntoLua for Option<T> {
    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        match self {
            Some(value) => value.push(call),
            None => Nil.push(call),
        }
    }
}

impl<T: IntoLua> IntoLua for Fallible<T> {
    fn push(self, call: &Call) -> Result<c_int> {
        match self.0 {
            Ok(value) => value.push(call),
            Err(error) => (Nil, format!("{error:#}")).push(call),
        }
    }
}

impl<I: IntoIterator<Item: IntoLua>> IntoLua for Many<I> {
    fn push(self, call: &Call) -> Result<c_int> {
        self.0.into_iter().try_fold(0, |count, item| {
            call.reserve(1)?;
            Ok(count + item.push(call)?)
        })
    }
}

impl<T: IntoLua, const N: usize> IntoLua for [T; N] {
    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        let mut count = 0;
        for item in self {
            count += item.push(call)?;
        }
        Ok(count)
    }
}

impl IntoLua for Vec2 {
    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        self.to_array().push(call)
    }
}

impl IntoLua for DVec2 {
    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        self.to_array().push(call)
    }
}

/// A list. An item that is several values, such as a point, takes as many entries.
impl<T: IntoLua> IntoLua for Vec<T> {
    fn push(self, call: &Call) -> Result<c_int> {
        ensure!(self.len() < 1 << 26, "{} items are too many for a Lua table", self.len());
        // SAFETY: the size is one that Lua accepts.
        unsafe { ffi::lua_createtable(call.state, self.len() as c_int, 0) };
        let (table, mut length) = (call.top(), 0);
        for item in self {
            let count = item.push(call)?;
            for offset in (1..=count).rev() {
                // SAFETY: `table` is the table made above; this pops one of the item's values.
                unsafe { ffi::lua_rawseti_(call.state, table, length + offset) };
            }
            length += count;
        }
        Ok(1)
    }
}

macro_rules! tuple_into_lua {
    ($($item:ident $offset:tt),*) => {
        impl<$($item: IntoLua),*> IntoLua for ($($item,)*) {
            #[inline]
            fn push(self, call: &Call) -> Result<c_int> {
                Ok(0 $(+ self.$offset.push(call)?)*)
            }
        }
    };
}
tuple_into_lua!(A 0, B 1);
tuple_into_lua!(A 0, B 1, C 2);
tuple_into_lua!(A 0, B 1, C 2, D 3);
tuple_into_lua!(A 0, B 1, C 2, D 3, E 4);
tuple_into_lua!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple_into_lua!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
