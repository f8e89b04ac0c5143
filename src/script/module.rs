//! Building a Lua module out of bindings, classes and embedded Lua code.

use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

use super::{Call, Chunk, Class, IntoLua, Table};

/// A module's table while it is being filled.
pub struct Module<'a>(Table<'a>);

impl<'a> Module<'a> {
    pub fn new(call: &'a Call) -> Result<Self> {
        call.new_table().map(Self)
    }

    pub fn call(&self) -> &'a Call {
        self.0.value().call()
    }

    /// Builds the classes' metatables now, since games extend them through the registry.
    pub fn classes(&self, classes: &[&'static Class]) -> Result<()> {
        classes.iter().try_for_each(|class| self.call().scope(|call| class.metatable(call).map(drop)))
    }

    /// Runs the part of the module that is written in Lua. It gets the module, then `arguments`.
    pub fn extend(&self, chunk: Chunk, arguments: impl IntoLua) -> Result<()> {
        chunk.load(self.call())?.run((self.0, arguments))
    }
}

impl<'a> Deref for Module<'a> {
    type Target = Table<'a>;

    fn deref(&self) -> &Table<'a> {
        &self.0
    }
}

/// Runs the body of an `extern "C"` function that Lua calls through the FFI. On `None` or a panic
/// the Lua wrapper falls back to the ordinary binding, which reports the error, so a body must
/// fail before it changes anything.
#[inline(always)]
pub fn guard_ffi<R>(body: impl FnOnce() -> Option<R>) -> Option<R> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(None)
}

/// A number on its way to Lua through the FFI, as a `double`. LuaJIT keeps its other types in the spare bits of NaNs and
/// does not check what the FFI reads, so a NaN from a file or a computation could pass for any object.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct FfiNumber(f64);

impl FfiNumber {
    #[inline(always)]
    pub fn new(number: impl Into<f64>) -> Self {
        let bits = number.into().to_bits();
        // Compared as bits, since the optimiser may take one NaN for another.
        Self(f64::from_bits(if bits << 1 > f64::INFINITY.to_bits() << 1 { f64::NAN.to_bits() } else { bits }))
    }
}

/// A string as the `const char *` parameter of a function that Lua calls through the FFI.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct FfiText<'a>(*const u8, PhantomData<&'a str>);

/// The `size_t` parameter after an [`FfiText`], in which the Lua wrapper passes its length.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct FfiLength(usize);

impl<'a> FfiText<'a> {
    /// The text, if it is UTF-8.
    #[inline]
    pub fn get(self, length: FfiLength) -> Option<&'a str> {
        // SAFETY: only a wrapper can make these two, from one string that its frame keeps alive.
        str::from_utf8(unsafe { std::slice::from_raw_parts(self.0, length.0) }).ok()
    }
}
