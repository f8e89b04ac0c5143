//! Reads values straight from LuaJIT's memory. Its C API takes a function call, or three, for each
//! argument, which costs more than most bindings do themselves.
//!
//! The build checks [`super::layout`] against LuaJIT's headers.

use std::ffi::c_int;

use mlua_sys as ffi;

use super::kind::Kind;
use super::layout::*;

const THREAD_TOP: usize = THREAD_TOP_LESS_POINTER + size_of::<usize>();

const KINDS_BY_TAG: [Kind; INTEGER_TAG] = {
    let mut kinds = [Kind::None; _];
    kinds[NIL_TAG] = Kind::Nil;
    kinds[FALSE_TAG] = Kind::Boolean;
    kinds[TRUE_TAG] = Kind::Boolean;
    kinds[POINTER_TAG] = Kind::Pointer;
    kinds[STRING_TAG] = Kind::String;
    kinds[THREAD_TAG] = Kind::Thread;
    kinds[FUNCTION_TAG] = Kind::Function;
    kinds[CDATA_TAG] = Kind::Cdata;
    kinds[TABLE_TAG] = Kind::Table;
    kinds[USERDATA_TAG] = Kind::Userdata;
    kinds
};

const _: () = assert!(size_of::<Peeked>() == VALUE_SIZE && size_of::<u32>() == LENGTH_SIZE);

/// # Safety
/// `object` must be alive, and have a `T` at `offset`.
#[inline(always)]
unsafe fn field<T>(object: *const u8, offset: usize) -> T {
    // SAFETY: the caller vouches for it.
    unsafe { object.add(offset).cast::<T>().read() }
}

/// A copy of a Lua value, which does not keep it alive.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Peeked(u64);

/// # Safety
/// `state` must be a live Lua thread.
#[inline(always)]
pub(super) unsafe fn top(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the caller vouches for `state`, and both pointers are into its stack.
    unsafe { field::<*const Peeked>(state.cast(), THREAD_TOP).offset_from(field(state.cast(), THREAD_BASE)) as c_int }
}

/// The value at a positive `index`, unless that is above the top.
///
/// # Safety
/// `state` must be a live Lua thread.
#[inline(always)]
pub(super) unsafe fn at(state: *mut ffi::lua_State, index: c_int) -> Option<Peeked> {
    // SAFETY: the caller vouches for `state`, and the slot is between its base and its top.
    unsafe {
        let offset = (index as usize).wrapping_sub(1);
        (offset < top(state) as usize).then(|| *field::<*const Peeked>(state.cast(), THREAD_BASE).add(offset))
    }
}

impl Peeked {
    const NIL: Self = Self(u64::MAX);

    #[inline(always)]
    fn tag(self) -> usize {
        !(self.0 as i64 >> TAG_SHIFT) as u32 as usize
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        KINDS_BY_TAG.get(self.tag()).copied().unwrap_or(Kind::Number)
    }

    #[inline(always)]
    pub(super) fn is_nil(self) -> bool {
        self.0 == Self::NIL.0
    }

    #[inline(always)]
    pub(super) fn number(self) -> Option<f64> {
        match self.tag() {
            ..INTEGER_TAG => None,
            INTEGER_TAG => Some((self.0 as i32).into()),
            _ => Some(f64::from_bits(self.0)),
        }
    }

    #[inline(always)]
    fn object(self, tag: usize) -> Option<*const u8> {
        (self.tag() == tag).then(|| std::ptr::with_exposed_provenance((self.0 & ((1 << TAG_SHIFT) - 1)) as usize))
    }

    /// # Safety
    /// The value must stay alive for all of `'a`.
    #[inline(always)]
    pub(super) unsafe fn string<'a>(self) -> Option<&'a [u8]> {
        let string = self.object(STRING_TAG)?;
        // SAFETY: the tag says that it is a string, which never changes or moves.
        Some(unsafe {
            std::slice::from_raw_parts(string.add(STRING_BYTES), field::<u32>(string, STRING_LENGTH) as usize)
        })
    }

    /// The contents of a userdata, and their size.
    ///
    /// # Safety
    /// The value must be alive.
    #[inline(always)]
    pub(super) unsafe fn userdata(self) -> Option<(*const (), usize)> {
        let userdata = self.object(USERDATA_TAG)?;
        // SAFETY: the tag says that it is a userdata.
        Some(unsafe { (userdata.add(USERDATA_CONTENTS).cast(), field::<u32>(userdata, USERDATA_LENGTH) as usize) })
    }

    /// A table's entry, if finding it takes no hashing.
    ///
    /// # Safety
    /// The value must be alive.
    #[inline(always)]
    pub(super) unsafe fn entry(self, index: usize) -> Option<Self> {
        // SAFETY: the tag says that it is a table, and the index is checked against its list.
        unsafe {
            let table = self.object(TABLE_TAG)?;
            if index < field::<u32>(table, TABLE_LIST_LENGTH) as usize {
                return Some(*field::<*const Peeked>(table, TABLE_LIST).add(index));
            }
            (field::<u32>(table, TABLE_HASH_MASK) == 0).then_some(Self::NIL)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Headers cannot tell how the fields are used.
    #[test]
    fn peeking_gives_what_the_api_does() {
        // SAFETY: none of these calls raises, and each value is on the stack while it is read.
        unsafe {
            let state = ffi::luaL_newstate();
            ffi::lua_pushnumber(state, -1.5);
            let contents = ffi::lua_newuserdata(state, 3).cast_const().cast();
            ffi::lua_pushstring(state, c"text".as_ptr());
            ffi::lua_createtable(state, 1, 0);
            ffi::lua_pushinteger(state, 7);
            ffi::lua_rawseti_(state, -2, 1);
            ffi::lua_pushnil(state);
            let [number, userdata, string, table, nil] = [1, 2, 3, 4, 5].map(|index| at(state, index).unwrap());
            assert!(top(state) == 5 && at(state, 6).is_none() && nil.is_nil());
            assert_eq!((number.number(), userdata.userdata()), (Some(-1.5), Some((contents, 3))));
            assert_eq!(string.string(), Some(&b"text"[..]));
            assert_eq!(table.entry(1).unwrap().number(), Some(7.0));
            assert!(table.entry(9).unwrap().is_nil());
            ffi::lua_close(state);
        }
    }
}
