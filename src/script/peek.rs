//! Reads values straight from LuaJIT's memory. Its C API takes a function call, or three, for each
//! argument, which costs more than most bindings do themselves.
//!
//! The layouts are those of LuaJIT 2.1 on 64-bit systems. Elsewhere nothing can be peeked at, and
//! callers use the C API. `State::new` refuses a LuaJIT for which the two disagree.

use std::ffi::c_int;

use mlua::ffi;

use super::Kind;

pub(super) const IS_POSSIBLE: bool = cfg!(target_pointer_width = "64");

/// Every other value is a NaN with a tag above this bit, and an address or an integer below it.
const TAG_SHIFT: u32 = 47;
const INTEGER_TAG: u32 = 13;
const KINDS_BY_TAG: [Kind; INTEGER_TAG as usize] = {
    use Kind::*;
    [Nil, Boolean, Boolean, Pointer, String, None, Thread, None, Function, None, Cdata, Table, Userdata]
};

#[repr(C)]
struct ThreadLayout {
    _header: [u64; 4],
    base: *const Peeked,
    top: *const Peeked,
}

/// The bytes follow.
#[repr(C)]
struct StringLayout {
    _header: [u32; 5],
    length: u32,
}

/// The contents follow.
#[repr(C)]
struct UserdataLayout {
    _header: [u64; 3],
    size: u32,
    _rest: [u64; 2],
}

#[repr(C)]
struct TableLayout {
    _header: [u64; 2],
    /// The entries from key 0 on.
    list: *const Peeked,
    _links: [u64; 3],
    list_size: u32,
    hash_mask: u32,
}

/// A copy of a Lua value, which does not keep it alive.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Peeked(u64);

/// # Safety
/// `state` must be a live Lua thread.
#[inline(always)]
pub(super) unsafe fn top(state: *mut ffi::lua_State) -> c_int {
    let thread = state.cast::<ThreadLayout>();
    // SAFETY: the caller vouches for `state`, and both pointers are into its stack.
    unsafe { if IS_POSSIBLE { (*thread).top.offset_from((*thread).base) as c_int } else { ffi::lua_gettop(state) } }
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
        (IS_POSSIBLE && offset < top(state) as usize).then(|| *(*state.cast::<ThreadLayout>()).base.add(offset))
    }
}

impl Peeked {
    const NIL: Self = Self(u64::MAX);

    #[inline(always)]
    fn tag(self) -> u32 {
        !(self.0 as i64 >> TAG_SHIFT) as u32
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        KINDS_BY_TAG.get(self.tag() as usize).copied().unwrap_or(Kind::Number)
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
    fn object<T>(self, tag: u32) -> Option<*const T> {
        (self.tag() == tag).then(|| std::ptr::with_exposed_provenance((self.0 & ((1 << TAG_SHIFT) - 1)) as usize))
    }

    /// # Safety
    /// The value must stay alive for all of `'a`.
    #[inline(always)]
    pub(super) unsafe fn string<'a>(self) -> Option<&'a [u8]> {
        let string = self.object::<StringLayout>(4)?;
        // SAFETY: the tag says that it is a string, which never changes or moves.
        Some(unsafe { std::slice::from_raw_parts(string.add(1).cast(), (*string).length as usize) })
    }

    /// The contents of a userdata, and their size.
    ///
    /// # Safety
    /// The value must be alive.
    #[inline(always)]
    pub(super) unsafe fn userdata(self) -> Option<(*const (), usize)> {
        let userdata = self.object::<UserdataLayout>(12)?;
        // SAFETY: the tag says that it is a userdata.
        Some(unsafe { (userdata.add(1).cast(), (*userdata).size as usize) })
    }

    /// A table's entry, if finding it takes no hashing.
    ///
    /// # Safety
    /// The value must be alive.
    #[inline(always)]
    pub(super) unsafe fn entry(self, index: usize) -> Option<Self> {
        // SAFETY: the tag says that it is a table, and the index is checked against its list.
        unsafe {
            let table = &*self.object::<TableLayout>(11)?;
            if index < table.list_size as usize {
                return Some(*table.list.add(index));
            }
            (table.hash_mask == 0).then_some(Self::NIL)
        }
    }
}

/// Whether peeking gives what the C API does, for one value of each kind that bindings take.
///
/// # Safety
/// `state` must be a live Lua thread with an empty stack.
pub(super) unsafe fn agrees_with_the_api(state: *mut ffi::lua_State) -> bool {
    // SAFETY: none of these calls raises, and each value is on the stack while it is read. Tags are
    // compared before anything that they point to is followed.
    unsafe {
        ffi::lua_pushnumber(state, -1.5);
        let (text, contents) = (c"text", ffi::lua_newuserdata(state, 3).cast_const().cast::<()>());
        ffi::lua_pushstring(state, text.as_ptr());
        ffi::lua_createtable(state, 1, 0);
        ffi::lua_pushinteger(state, 7);
        ffi::lua_rawseti_(state, -2, 1);
        let agrees = || {
            let [number, userdata, string, table] = [1, 2, 3, 4].map(|index| at(state, index));
            Some(
                number?.number()? == -1.5
                    && userdata?.userdata()? == (contents, 3)
                    && string?.string()? == text.to_bytes()
                    && table?.entry(1)?.number()? == 7.0
                    && table?.entry(9)?.is_nil(),
            )
        };
        let agrees = !IS_POSSIBLE || (top(state) == 4 && agrees() == Some(true));
        ffi::lua_settop(state, 0);
        agrees
    }
}
