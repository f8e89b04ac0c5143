//! Strings, functions and upvalues.

use mlua_sys::lua_CFunction;

use super::{Constants, Pc, Slot, Table, Value, advance, handle, read};
use crate::facts::{builtin, flag, offset, size};

handle! {
    /// Anything that the collector knows.
    Object;
    get marks: u8 = offset::MARKS;
    get /** Only a table or a userdata has this field. */ metatable: Option<Table> = offset::METATABLE;
}

handle! {
    Str;
    get /** What tables hash it by. */ id: u32 = offset::STRING_ID;
    get length: u32 = offset::STRING_LENGTH;
}

impl Str {
    /// They must not be kept while garbage is collected.
    #[inline(always)]
    pub fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the string is alive (see `memory`), never changes, and has its bytes after its header.
        unsafe { std::slice::from_raw_parts(advance(self.0, size::STRING).as_ptr(), self.length() as usize) }
    }
}

handle! {
    Function;
    get /** One of [`builtin`], or another number for other C functions. */ id: u8 = offset::FUNCTION_ID;
    get environment: Table = offset::FUNCTION_ENVIRONMENT;
    get /** Its first instruction tells its kind and the size of its frame. */ header: Pc = offset::FUNCTION_CODE;
    get /** Only a C function has this field. */ native: lua_CFunction = offset::FUNCTION_NATIVE;
}

impl Function {
    #[inline(always)]
    pub fn is_lua(self) -> bool {
        self.id() == builtin::LUA
    }

    /// A field of a Lua function's prototype, which lies just before its code.
    #[inline(always)]
    fn prototype<T>(self, offset: usize) -> T {
        // SAFETY: the function keeps its prototype alive, and the offset comes from its header.
        unsafe { self.header().0.byte_sub(size::PROTOTYPE - offset).cast::<T>().read() }
    }

    #[inline(always)]
    pub fn constants(self) -> Constants {
        self.prototype(offset::PROTOTYPE_CONSTANTS)
    }

    #[inline(always)]
    pub fn parameters(self) -> usize {
        self.prototype::<u8>(offset::PROTOTYPE_PARAMETERS).into()
    }

    #[inline(always)]
    pub fn frame_size(self) -> usize {
        self.header().next().a()
    }

    /// Of a Lua function.
    #[inline(always)]
    pub fn upvalue(self, index: usize) -> Upvalue {
        read(self.0, offset::FUNCTION_UPVALUES + index * size_of::<u64>())
    }

    /// An upvalue of a C function.
    #[inline(always)]
    pub fn value(self, index: usize) -> Value {
        read(self.0, offset::FUNCTION_VALUES + index * size_of::<Value>())
    }
}

handle! {
    Upvalue;
    get marks: u8 = offset::MARKS;
    get is_closed: bool = offset::UPVALUE_CLOSED;
    get slot: Slot = offset::UPVALUE_SLOT;
}

impl Upvalue {
    /// Whether the collector is done with this upvalue, and would miss the value.
    #[inline(always)]
    pub fn would_hide(self, value: Value) -> bool {
        self.marks() & flag::BLACK != 0
            && self.is_closed()
            && value.object().is_some_and(|object| object.marks() & flag::WHITE != 0)
    }
}
