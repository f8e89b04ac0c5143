//! Handles to LuaJIT's memory.
//!
//! A handle is a pointer that Rust cannot check. Its methods are safe to call because of what the rest of this crate
//! keeps to, and nothing outside the crate can get one:
//!
//! - It comes from a running `lua_State`, or from something that this state keeps alive.
//! - A [`Slot`] of the stack is read again after any call that may grow the stack or collect garbage.
//! - Operands are in range, since bytecode is trusted, as it is in LuaJIT.

mod cdata;
mod code;
mod frame;
mod object;
mod slot;
mod table;
mod thread;
mod value;

pub use cdata::Place;
pub use code::{Constants, Instruction, Pc};
pub use frame::{Frame, FrameData, Paused, Resumption};
pub use object::{Function, Object, Str, Upvalue};
pub use slot::{Link, Slot};
pub use table::Table;
pub use thread::{Global, Thread};
pub use value::Value;

/// Declares a handle to one of LuaJIT's structures, with methods that read and write its fields.
///
/// A reference takes 64 bits on every target. It is read as a pointer, which is its first part, and written as `u64`.
macro_rules! handle {
    (
        $(#[$doc:meta])* $name:ident;
        $(get $(#[$getter_doc:meta])* $getter:ident: $read:ty = $from:expr;)*
        $(set $setter:ident: $written:ty = $to:expr;)*
    ) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq)]
        pub struct $name(pub(super) std::ptr::NonNull<u8>);

        impl $name {
            $($(#[$getter_doc])* #[inline(always)]
            pub fn $getter(self) -> $read {
                super::read(self.0, $from)
            })*

            $(#[inline(always)]
            pub fn $setter(self, value: $written) {
                super::write(self.0, $to, value)
            })*
        }
    };
}
use handle;

#[inline(always)]
fn advance(structure: std::ptr::NonNull<u8>, offset: usize) -> std::ptr::NonNull<u8> {
    // SAFETY: the structure is alive (see the module), and the offset comes from its header.
    unsafe { structure.add(offset) }
}

#[inline(always)]
fn read<T>(structure: std::ptr::NonNull<u8>, offset: usize) -> T {
    // SAFETY: the structure is alive (see the module), and has a `T` there.
    unsafe { advance(structure, offset).cast().read() }
}

#[inline(always)]
fn write<T>(structure: std::ptr::NonNull<u8>, offset: usize, value: T) {
    // SAFETY: as for `read`, and Rust holds no reference into it.
    unsafe { advance(structure, offset).cast().write(value) }
}

#[inline(always)]
fn reference(structure: std::ptr::NonNull<u8>) -> u64 {
    structure.as_ptr().expose_provenance() as u64
}
