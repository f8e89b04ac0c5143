//! Where LuaJIT keeps things on a 64-bit system, and under the portable interpreter.
//!
//! `build/luajit.rs` reads this file too, and has the C compiler check each number against LuaJIT's headers.

// The build needs only the list, and the runtime only the constants.
#![allow(dead_code)]

macro_rules! claims {
    ($($(#[$doc:meta])* $name:ident = $value:literal is $expression:literal;)*) => {
        $($(#[$doc])* pub const $name: usize = $value;)*

        /// Each constant's name and value, and the expression in C that must have that value.
        pub const CLAIMS: &[(&str, usize, &str)] = &[$((stringify!($name), $value, $expression)),*];
    };
}

claims! {
    VALUE_SIZE = 8 is "sizeof(TValue)";
    REFERENCE_SIZE = 8 is "sizeof(MRef)";
    LENGTH_SIZE = 4 is "sizeof(MSize)";

    /// Every value but a double is a NaN, with a tag inverted above this bit and an address or an integer below it.
    TAG_SHIFT = 47 is "LJ_GCVMASK == (1ull << 47) - 1 ? 47 : 0";
    NIL_TAG = 0 is "~LJ_TNIL";
    FALSE_TAG = 1 is "~LJ_TFALSE";
    TRUE_TAG = 2 is "~LJ_TTRUE";
    POINTER_TAG = 3 is "~LJ_TLIGHTUD";
    STRING_TAG = 4 is "~LJ_TSTR";
    THREAD_TAG = 6 is "~LJ_TTHREAD";
    FUNCTION_TAG = 8 is "~LJ_TFUNC";
    CDATA_TAG = 10 is "~LJ_TCDATA";
    TABLE_TAG = 11 is "~LJ_TTAB";
    USERDATA_TAG = 12 is "~LJ_TUDATA";
    /// Whatever is above it is a double.
    INTEGER_TAG = 13 is "~LJ_TISNUM";

    /// The pointer to the top comes next.
    THREAD_BASE = 32 is "offsetof(lua_State, base)";
    THREAD_TOP_LESS_POINTER = 32 is "offsetof(lua_State, top) - sizeof(void *)";

    STRING_LENGTH = 20 is "offsetof(GCstr, len)";
    STRING_BYTES = 24 is "sizeof(GCstr)";

    USERDATA_LENGTH = 24 is "offsetof(GCudata, len)";
    USERDATA_CONTENTS = 48 is "sizeof(GCudata)";

    /// The entries from key 0 on.
    TABLE_LIST = 16 is "offsetof(GCtab, array)";
    TABLE_LIST_LENGTH = 48 is "offsetof(GCtab, asize)";
    TABLE_HASH_MASK = 52 is "offsetof(GCtab, hmask)";
}
