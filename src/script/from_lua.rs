//! Reading Lua values as Rust ones. Numbers and strings convert into each other, as in Lua.

use std::ffi::c_int;

use anyhow::Result;
use glam::{DVec2, Vec2};
use mlua_sys as ffi;

use super::peek::Peeked;
use super::{Call, Kind, Pointer, Value};
use crate::named::Named;

pub trait FromLua<'a>: Sized {
    /// Whether the result points into the Lua value, which must then stay on the stack.
    const BORROWS: bool = false;

    fn from_lua(value: Value<'a>) -> Result<Self>;

    /// A shortcut for a table's entry that need not be put on the stack. `None` takes the long way.
    #[inline(always)]
    fn from_peeked(_entry: Peeked) -> Option<Self> {
        None
    }
}

impl Call {
    #[inline]
    pub fn get<'a, T: FromLua<'a>>(&'a self, position: usize) -> Result<T> {
        self.arg(position).get()
    }

    /// Argument `position`, or `default` if it is nil or absent.
    #[inline(always)]
    pub fn opt<'a, T: FromLua<'a>>(&'a self, position: usize, default: T) -> Result<T> {
        Ok(self.get::<Option<T>>(position)?.unwrap_or(default))
    }

    /// Consecutive arguments from `first` on, as a tuple, an array or a vector.
    #[inline(always)]
    pub fn many<'a, T: FromLuaMany<'a>>(&'a self, first: usize) -> Result<T> {
        T::from_values(|offset| self.arg(first + offset))
    }

    /// Converts the top value, and pops it unless the result borrows it.
    #[inline]
    pub(super) fn take_top<'a, T: FromLua<'a>>(&'a self, argument: c_int) -> Result<T> {
        if T::BORROWS {
            return self.anchor_top(argument)?.get();
        }
        let index = self.top();
        let result = Value { call: self, index, argument }.get();
        self.truncate(index - 1);
        result
    }
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub fn get<T: FromLua<'a>>(self) -> Result<T> {
        T::from_lua(self)
    }
}

impl<'a> FromLua<'a> for Value<'a> {
    const BORROWS: bool = true;

    fn from_lua(value: Value<'a>) -> Result<Self> {
        Ok(value)
    }
}

impl<'a, T: FromLua<'a>> FromLua<'a> for Option<T> {
    const BORROWS: bool = T::BORROWS;

    #[inline(always)]
    fn from_lua(value: Value<'a>) -> Result<Self> {
        if value.is_nil() { Ok(None) } else { value.get().map(Some) }
    }

    #[inline(always)]
    fn from_peeked(entry: Peeked) -> Option<Self> {
        if entry.is_nil() { Some(None) } else { T::from_peeked(entry).map(Some) }
    }
}

impl FromLua<'_> for bool {
    fn from_lua(value: Value) -> Result<Self> {
        if value.kind() == Kind::Boolean { Ok(value.is_truthy()) } else { Err(value.type_error("boolean")) }
    }
}

impl FromLua<'_> for f64 {
    #[inline(always)]
    fn from_lua(value: Value) -> Result<Self> {
        match value.peek().and_then(Peeked::number) {
            Some(number) => Ok(number),
            None => convert_to_number(value),
        }
    }

    #[inline(always)]
    fn from_peeked(entry: Peeked) -> Option<Self> {
        entry.number()
    }
}

#[cold]
fn convert_to_number(value: Value) -> Result<f64> {
    let Value { call, index, .. } = value;
    // SAFETY: both functions accept any positive index and do not raise.
    let number = unsafe { (ffi::lua_isnumber(call.state, index) != 0).then(|| ffi::lua_tonumber(call.state, index)) };
    number.ok_or_else(|| value.type_error("number"))
}

/// Fractions are cut off, and numbers out of range saturate.
macro_rules! signed_from_lua {
    ($($number:ty),*) => {$(
        impl FromLua<'_> for $number {
            #[inline(always)]
            fn from_lua(value: Value) -> Result<Self> {
                Ok(value.get::<f64>()? as Self)
            }

            #[inline(always)]
            fn from_peeked(entry: Peeked) -> Option<Self> {
                Some(entry.number()? as Self)
            }
        }
    )*};
}
signed_from_lua!(f32, i32, i64);

macro_rules! unsigned_from_lua {
    ($($number:ty),*) => {$(
        impl FromLua<'_> for $number {
            #[inline]
            fn from_lua(value: Value) -> Result<Self> {
                match value.get::<f64>()? {
                    number if number > -1.0 => Ok(number as Self),
                    number => Err(value.error(format!("a number of 0 or more expected, got {number}"))),
                }
            }
        }
    )*};
}
unsigned_from_lua!(u32, u64, usize);

impl<'a> FromLua<'a> for &'a [u8] {
    const BORROWS: bool = true;

    #[inline]
    fn from_lua(value: Value<'a>) -> Result<Self> {
        // SAFETY: the string stays in its slot, and so alive, for all of `'a`.
        if let Some(string) = value.peek().and_then(|peeked| unsafe { peeked.string() }) {
            return Ok(string);
        }
        let mut length = 0;
        // SAFETY: the string stays in its slot, and so alive and unmoved, for all of `'a`.
        unsafe {
            let start = ffi::lua_tolstring(value.call.state, value.index, &mut length);
            if start.is_null() {
                return Err(value.type_error("string"));
            }
            Ok(std::slice::from_raw_parts(start.cast(), length))
        }
    }
}

impl<'a> FromLua<'a> for &'a str {
    const BORROWS: bool = true;

    #[inline]
    fn from_lua(value: Value<'a>) -> Result<Self> {
        str::from_utf8(value.get()?)
            .map_err(|error| value.error(format!("UTF-8 decoding error at byte {}", error.valid_up_to() + 1)))
    }
}

impl FromLua<'_> for String {
    fn from_lua(value: Value) -> Result<Self> {
        value.get::<&str>().map(Self::from)
    }
}

impl FromLua<'_> for Pointer {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Pointer => Ok(Self(value.address())),
            _ => Err(value.type_error("light userdata")),
        }
    }
}

impl<T: Named> FromLua<'_> for T {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        T::parse(value.get()?)
    }
}

/// Several consecutive values.
pub trait FromLuaMany<'a>: Sized {
    /// `next` is asked for offsets 0, 1, 2 and so on, in order.
    fn from_values(next: impl FnMut(usize) -> Value<'a>) -> Result<Self>;
}

impl<'a, T: FromLua<'a> + Copy + Default, const N: usize> FromLuaMany<'a> for [T; N] {
    #[inline(always)]
    fn from_values(mut next: impl FnMut(usize) -> Value<'a>) -> Result<Self> {
        let mut items = [T::default(); N];
        for (offset, item) in items.iter_mut().enumerate() {
            *item = next(offset).get()?;
        }
        Ok(items)
    }
}

impl<'a> FromLuaMany<'a> for Vec2 {
    #[inline(always)]
    fn from_values(next: impl FnMut(usize) -> Value<'a>) -> Result<Self> {
        FromLuaMany::from_values(next).map(Self::from_array)
    }
}

impl<'a> FromLuaMany<'a> for DVec2 {
    #[inline(always)]
    fn from_values(next: impl FnMut(usize) -> Value<'a>) -> Result<Self> {
        FromLuaMany::from_values(next).map(Self::from_array)
    }
}

macro_rules! tuple_from_lua {
    ($($item:ident $offset:tt),*) => {
        impl<'a, $($item: FromLua<'a>),*> FromLuaMany<'a> for ($($item,)*) {
            #[inline(always)]
            fn from_values(mut next: impl FnMut(usize) -> Value<'a>) -> Result<Self> {
                Ok(($(next($offset).get::<$item>()?,)*))
            }
        }
    };
}
tuple_from_lua!(A 0, B 1);
tuple_from_lua!(A 0, B 1, C 2);
tuple_from_lua!(A 0, B 1, C 2, D 3);
tuple_from_lua!(A 0, B 1, C 2, D 3, E 4);
tuple_from_lua!(A 0, B 1, C 2, D 3, E 4, F 5);
